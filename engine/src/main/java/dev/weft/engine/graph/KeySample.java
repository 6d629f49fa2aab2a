package dev.weft.engine.graph;

import dev.weft.engine.column.Column;
import dev.weft.engine.mvcc.View;
import dev.weft.engine.value.Equality;
import dev.weft.engine.value.NodeRef;
import dev.weft.engine.work.Cancellation;

import org.jspecify.annotations.Nullable;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Estimates how many nodes share a key that has no index, from nodes that are evenly spread over their label.
final class KeySample {
    private static final int SIZE = 512;

    private final GraphReader reader;
    private final List<String> keys;
    private final Map<Long, Integer> timesSeen = new HashMap<>();
    private int keyed;

    private KeySample(GraphReader reader, List<String> keys) {
        this.reader = reader;
        this.keys = keys;
    }

    static double nodesPerKey(Graph graph, View view, int label, List<String> keys) {
        KeySample sample = new KeySample(new ViewReader(graph, view), keys);
        NodeScan scan = new NodeScan(graph, view, label, new Cancellation());
        int stride = (int) (scan.count() / SIZE) + 1;
        Column nodes = new Column();
        int next = 0;
        for (NodeScan.Cursor cursor = scan.newCursor(); cursor.claim() != NodeScan.END; ) {
            for (; cursor.next(nodes); next -= nodes.size()) {
                for (; next < nodes.size(); next += stride) {
                    sample.add(new NodeRef((int) nodes.words()[next]));
                }
            }
        }
        return sample.estimate(stride);
    }

    private void add(NodeRef node) {
        List<@Nullable Object> values = keys.stream().<@Nullable Object>map(key -> reader.property(node, key)).toList();
        if (!values.contains(null)) {
            timesSeen.merge(Equality.hash(values), 1, Integer::sum);
            keyed++;
        }
    }

    /// By Haas and Stokes's first-order jackknife: only the keys that were seen once hint at others that were missed.
    private double estimate(int stride) {
        long seenOnce = timesSeen.values().stream().filter(times -> times == 1).count();
        return keyed == 0 ? 1 : ((double) (keyed - seenOnce) * stride + seenOnce) / timesSeen.size();
    }
}
