package dev.weft.cypher.path;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Pair;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.heap.Holding;
import dev.weft.engine.heap.WorkingMemory;
import dev.weft.engine.value.RelationshipRef;

import java.util.Arrays;

/// Paths that share their beginnings. A step is a number: a relationship, the node that it leads to and the step
/// before.
final class StepTree {
    static final int NONE = -1;

    /// The [Pair] (parent, node).
    private static final int PLACE = 0;

    // The two words of a relationship, as a column holds them.
    private static final int IDENTITY = 1;
    private static final int ENDS = 2;
    private static final int WORDS = 3;

    private static final int MOST_STEPS = 1 << 29;

    /// Its words, and as much again for what a search keeps beside them.
    private static final int STEP_BYTES = 2 * WORDS * Long.BYTES;

    private final Holding holding;
    private long[] words = new long[4 * WORDS];
    private int size;

    StepTree(WorkingMemory memory) {
        holding = new Holding(memory);
    }

    int size() {
        return size;
    }

    void truncate(int steps) {
        size = steps;
    }

    /// Adds the path of no length at `node`.
    int addRoot(int node) {
        return add(NONE, node, 0, 0);
    }

    /// @param node [#NONE] for a step that is not to be followed further
    int add(int parent, int node, long identity, long ends) {
        int at = size * WORDS;
        if (at == words.length) {
            grow();
        }
        words[at + PLACE] = Pair.of(parent, node);
        words[at + IDENTITY] = identity;
        words[at + ENDS] = ends;
        return size++;
    }

    int add(int parent, int node, RelationshipRef relationship) {
        return add(
                parent,
                node,
                Pair.of(relationship.type(), relationship.id()),
                Pair.of(relationship.start(), relationship.end()));
    }

    int parent(int step) {
        return Pair.high(words[step * WORDS + PLACE]);
    }

    int node(int step) {
        return Pair.low(words[step * WORDS + PLACE]);
    }

    int relationshipId(int step) {
        return Pair.low(words[step * WORDS + IDENTITY]);
    }

    RelationshipRef relationship(int step) {
        return relationship(words[step * WORDS + IDENTITY], words[step * WORDS + ENDS]);
    }

    void appendRelationship(int step, Column column) {
        column.appendWords(ColumnKind.RELATIONSHIP, words[step * WORDS + IDENTITY], words[step * WORDS + ENDS]);
    }

    static RelationshipRef relationship(long identity, long ends) {
        return new RelationshipRef(Pair.low(identity), Pair.high(identity), Pair.high(ends), Pair.low(ends));
    }

    static WeftException tooMany(int steps) {
        return new WeftException(
                ErrorCode.MEMORY_LIMIT,
                "A search for paths needs over %d steps in memory. Give the pattern an upper bound, such as *..6."
                        .formatted(steps));
    }

    private void grow() {
        if (size == MOST_STEPS) {
            throw tooMany(size);
        }
        holding.grow((long) size * STEP_BYTES);
        words = Arrays.copyOf(words, 2 * words.length);
    }
}
