package dev.weft.engine.graph;

import dev.weft.engine.record.Header;
import dev.weft.engine.record.Records;
import dev.weft.engine.token.LabelSets;

import org.agrona.collections.Int2ObjectHashMap;

import java.util.function.ObjIntConsumer;

/// Deals a batch of nodes out by label, so that each label's index reads only its own. It belongs to one thread.
final class LabelGroups {
    private final LabelSets sets;
    private final Int2ObjectHashMap<Records> byLabel = new Int2ObjectHashMap<>();

    LabelGroups(LabelSets sets) {
        this.sets = sets;
    }

    /// Each group keeps the order of the batch.
    void forEach(Records nodes, ObjIntConsumer<Records> visitor) {
        if (Header.labelSet(nodes.differingBits()) == 0) {
            for (int label : labelsOf(nodes, 0)) {
                visitor.accept(nodes, label);
            }
            return;
        }
        for (int row = 0; row < nodes.size; row++) {
            for (int label : labelsOf(nodes, row)) {
                byLabel.computeIfAbsent(label, _ -> new Records()).add(nodes, row);
            }
        }
        byLabel.forEachInt((label, group) -> visitor.accept(group, label));
        byLabel.clear();
    }

    private int[] labelsOf(Records nodes, int row) {
        return sets.labels(Math.max(LabelSets.EMPTY, Header.labelSet(nodes.headers[row])));
    }
}
