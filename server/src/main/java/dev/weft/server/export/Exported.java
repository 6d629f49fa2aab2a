package dev.weft.server.export;

/// How much an export wrote.
public record Exported(long nodes, long relationships) {
    Exported plus(Part part, long count) {
        return part.ofNodes() ? new Exported(nodes + count, relationships) : new Exported(nodes, relationships + count);
    }
}
