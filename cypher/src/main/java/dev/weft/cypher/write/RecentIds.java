package dev.weft.cypher.write;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.Pair;
import dev.weft.engine.value.Equality;
import dev.weft.engine.value.NodeRef;
import dev.weft.engine.value.RelationshipRef;

import org.agrona.BitUtil;

import java.util.Arrays;

/// A set of a batch's worth of entities that is cleared in constant time, since one hot node clears it at every row.
final class RecentIds {
    static final long NO_ENTITY = Long.MAX_VALUE;

    /// Each slot is an id and the generation that put it there.
    private long[] slots = new long[2];

    private int generation;

    /// A node's id, a relationship's complement, which is negative, or [#NO_ENTITY] for any other value.
    static long of(Column values, int row) {
        if (values.isNull(row)) {
            return NO_ENTITY;
        }
        return switch (values.kind()) {
            case NODE -> Pair.low(values.words()[row]);
            case RELATIONSHIP -> ~Pair.low(values.words()[row]);
            case OBJECT ->
                    switch (values.get(row)) {
                        case NodeRef node -> node.id();
                        case RelationshipRef relationship -> ~relationship.id();
                        case null, default -> NO_ENTITY;
                    };
            default -> NO_ENTITY;
        };
    }

    /// Empties it, and makes room for so many.
    void start(int ids) {
        if (slots.length < 2 * ids) {
            slots = new long[BitUtil.findNextPositivePowerOfTwo(2 * ids)];
        }
        if (++generation == 0) {
            Arrays.fill(slots, 0);
            generation = 1;
        }
    }

    boolean contains(int id) {
        return Pair.high(slots[placeOf(id)]) == generation;
    }

    /// False if the id is there already.
    boolean add(int id) {
        int at = placeOf(id);
        boolean free = Pair.high(slots[at]) != generation;
        slots[at] = Pair.of(generation, id);
        return free;
    }

    private int placeOf(int id) {
        int mask = slots.length - 1;
        int at = (int) Equality.hash((long) id) & mask;
        while (Pair.high(slots[at]) == generation && Pair.low(slots[at]) != id) {
            at = (at + 1) & mask;
        }
        return at;
    }
}
