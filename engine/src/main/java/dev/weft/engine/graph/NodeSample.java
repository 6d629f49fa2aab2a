package dev.weft.engine.graph;

import dev.weft.engine.column.Column;
import dev.weft.engine.mvcc.View;
import dev.weft.engine.value.Equality;
import dev.weft.engine.value.Lists;
import dev.weft.engine.value.NodeRef;
import dev.weft.engine.work.Cancellation;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Nodes that are evenly spread over their label, for the estimates that no index gives.
final class NodeSample {
    private static final int SIZE = 512;
    private static final int CHARACTERS_PER_PIECE = 4;

    private final GraphReader reader;
    private final List<NodeRef> nodes = new ArrayList<>();

    /// How many nodes each stands for.
    private final int stride;

    NodeSample(Graph graph, View view, int label) {
        reader = new ViewReader(graph, view);
        NodeScan scan = new NodeScan(graph, view, label, new Cancellation());
        stride = (int) (scan.count() / SIZE) + 1;
        Column batch = new Column();
        int next = 0;
        for (NodeScan.Cursor cursor = scan.newCursor(); cursor.claim() != NodeScan.END; ) {
            for (; cursor.next(batch); next -= batch.size()) {
                for (; next < batch.size(); next += stride) {
                    nodes.add(new NodeRef((int) batch.words()[next]));
                }
            }
        }
    }

    /// By Haas and Stokes's first-order jackknife: only the keys that were seen once hint at others that were missed.
    double nodesPerKey(List<String> keys) {
        Map<Long, Integer> timesSeen = new HashMap<>();
        int keyed = 0;
        for (NodeRef node : nodes) {
            var values = keys.stream().<@Nullable Object>map(key -> reader.property(node, key)).toList();
            if (!values.contains(null)) {
                timesSeen.merge(Equality.hash(values), 1, Integer::sum);
                keyed++;
            }
        }
        long seenOnce = timesSeen.values().stream().filter(times -> times == 1).count();
        return keyed == 0 ? 1 : ((double) (keyed - seenOnce) * stride + seenOnce) / timesSeen.size();
    }

    double elementsPerNode(String key) {
        return nodes.stream().mapToInt(node -> elementsOf(reader.property(node, key))).average().orElse(0);
    }

    private static int elementsOf(@Nullable Object value) {
        return switch (value) {
            case null -> 0;
            case String text -> 1 + text.length() / CHARACTERS_PER_PIECE;
            default -> Lists.isList(value) ? Lists.elements(value).size() : 1;
        };
    }
}
