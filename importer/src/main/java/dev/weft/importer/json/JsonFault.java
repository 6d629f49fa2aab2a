package dev.weft.importer.json;

/// What is wrong with JSON that is well-formed so far. The [JsonScanner] adds the file and the line.
final class JsonFault extends RuntimeException {
    /// Whether to name the line where the object starts, rather than the one that the parser has reached.
    final boolean ofWholeObject;

    JsonFault(String problem) {
        this(problem, false);
    }

    JsonFault(String problem, boolean ofWholeObject) {
        super(problem);
        this.ofWholeObject = ofWholeObject;
    }
}
