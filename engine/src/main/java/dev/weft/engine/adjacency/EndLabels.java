package dev.weft.engine.adjacency;

import dev.weft.engine.column.Column;
import dev.weft.engine.mvcc.View;
import dev.weft.engine.record.Header;
import dev.weft.engine.record.Records;
import dev.weft.engine.token.Interner;

import org.jspecify.annotations.Nullable;

import java.util.Arrays;
import java.util.List;

/// Tests the far ends of relationships for the labels of a [Heading], unless the [Census] vouches for them.
final class EndLabels {
    private final Adjacency adjacency;
    private final View view;
    private final ChosenLists lists;
    private final List<String> names;
    private final int[] tokens;
    private @Nullable Records records;

    EndLabels(Adjacency adjacency, View view, ChosenLists lists, List<String> names) {
        this.adjacency = adjacency;
        this.view = view;
        this.lists = lists;
        this.names = names;
        tokens = new int[names.size()];
        Arrays.fill(tokens, Interner.ABSENT);
    }

    /// Whether every far end passes. A writer may have deleted a node and not yet its relationships, so it must look.
    boolean areCertain() {
        boolean certain = tokens.length == 0 || !view.isWriting();
        for (int i = 0; i < tokens.length; i++) {
            if (tokens[i] == Interner.ABSENT) {
                tokens[i] = adjacency.tokens.labels().find(names.get(i));
            }
            certain =
                    certain
                            && (!lists.outgoing || lists.allHave(false, tokens[i]))
                            && (!lists.incoming || lists.allHave(true, tokens[i]));
        }
        return certain;
    }

    /// Puts in `passing` the rows of the nodes that have the labels, and returns how many. [#areCertain] comes first.
    int test(Column nodes, int[] passing) {
        if (records == null) {
            records = new Records();
        }
        adjacency.nodes.read(view, records.setIds(nodes));
        int count = 0;
        int passes = 0;
        for (int row = 0, lastSet = 0; row < records.size; row++) {
            int set = Header.labelSet(records.headers[row]);
            if (set != lastSet) {
                lastSet = set;
                passes = set != 0 && hasAll(set) ? 1 : 0;
            }
            passing[count] = row;
            count += passes;
        }
        return count;
    }

    private boolean hasAll(int set) {
        for (int label : tokens) {
            if (!adjacency.tokens.labelSets().contains(set, label)) {
                return false;
            }
        }
        return true;
    }
}
