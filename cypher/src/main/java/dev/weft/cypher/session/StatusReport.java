package dev.weft.cypher.session;

import dev.weft.api.Status;
import dev.weft.engine.graph.DiskFigures;
import dev.weft.engine.graph.Graph;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// Gathers a database's [Status], and lists it for SHOW STORAGE INFO.
final class StatusReport {
    private StatusReport() {}

    static Status of(Instance database) {
        Graph graph = database.graph;
        DiskFigures disk = graph.diskFigures();
        return new Status(
                graph.statistics().committedNodes(),
                graph.statistics().committedRelationships(),
                graph.isAnalytical(),
                new Status.Memory(graph.memoryLimit(), graph.memoryByUse()),
                database.transactions.running(),
                database.tallies.read(),
                disk == null
                        ? null
                        : new Status.Storage(
                                disk.logBytes(),
                                disk.snapshots(),
                                disk.failedSnapshots(),
                                disk.lastSnapshot(),
                                disk.fault()));
    }

    /// Under the names that Memgraph gives them, where it has them.
    static List<Map<String, Object>> storageInfo(Status status) {
        Map<String, Object> info = new LinkedHashMap<>();
        info.put("storage_mode", status.analytical() ? "IN_MEMORY_ANALYTICAL" : "IN_MEMORY_TRANSACTIONAL");
        info.put("vertex_count", status.nodes());
        info.put("edge_count", status.relationships());
        info.put("allocation_limit", status.memory().limit());
        info.put("memory_tracked", status.memory().used());
        status.memory().byUse().forEach((use, bytes) -> info.put("memory_" + use, bytes));
        Status.Storage storage = status.storage();
        if (storage != null) {
            info.put("log_bytes", storage.logBytes());
        }
        return info.entrySet().stream()
                .map(entry -> Map.of("storage info", entry.getKey(), "value", entry.getValue()))
                .toList();
    }
}
