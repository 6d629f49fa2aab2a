package dev.weft.cypher.path;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Pair;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.heap.Holding;
import dev.weft.engine.heap.WorkingMemory;
import dev.weft.engine.value.RelationshipRef;
import dev.weft.engine.value.Trail;

import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;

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

    private static final int TRAIL_BYTES = 72;
    private static final @Nullable Trail[] NO_TRAILS = {};

    private final Holding holding;
    private final IntArrayList unlisted = new IntArrayList();

    /// The paths that have been asked for, and those that lead to them.
    private @Nullable Trail[] trails = NO_TRAILS;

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
        if (size < trails.length && trails[size] != null) {
            trails[size] = null;
            holding.addValueBytes(-TRAIL_BYTES);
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

    /// The path from the root to a step.
    Trail trail(int step) {
        if (trails.length <= step) {
            trails = Arrays.copyOf(trails, words.length / WORDS);
        }
        int known = step;
        for (; known != NONE && trails[known] == null; known = parent(known)) {
            unlisted.addInt(known);
        }
        holding.addValueBytes((long) TRAIL_BYTES * unlisted.size());
        Trail trail = known == NONE ? null : trails[known];
        while (!unlisted.isEmpty()) {
            int next = unlisted.popInt();
            trail = trail == null ? new Trail(node(next)) : new Trail(trail, relationship(next), node(next));
            trails[next] = trail;
        }
        return requireNonNull(trail);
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
