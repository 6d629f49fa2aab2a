package dev.weft.cypher.path;

import dev.weft.cypher.batch.RowNumbers;
import dev.weft.engine.heap.Holding;
import dev.weft.engine.value.RelationshipRef;
import dev.weft.engine.work.Cancellation;

import org.agrona.collections.IntHashSet;
import org.jspecify.annotations.Nullable;

import java.util.Arrays;
import java.util.PriorityQueue;

/// Gives the trails between two nodes in order of length, after the manner of Yen's algorithm.
///
/// The trails not yet given are divided into branches: those that share a beginning, and then avoid certain moves. A
/// [Sweep] finds the shortest way in a branch, and the rest of the branch is divided by where it leaves that way. A
/// branch that can't reach the end is dropped whole, so the search ends soon after the last trail, without trying all
/// the others that the graph has.
final class Detours {
    private static final int BRANCH_BYTES = 64;
    private static final int MOVE_BYTES = 40;

    /// The ways that start with the first `shared` of `moves`, and then make none of `banned`. None is shorter than
    /// `moves`; once the branch is `swept`, that is one of its own.
    @SuppressWarnings("ArrayRecordComponent") // Branches are ordered, and never tested for equality.
    private record Branch(RelationshipRef[] moves, int shared, int[] banned, boolean swept)
            implements Comparable<Branch> {
        @Override
        public int compareTo(Branch other) {
            int order = Integer.compare(moves.length, other.moves.length);
            if (order == 0) {
                order = Boolean.compare(other.swept, swept);
            }
            return order != 0 ? order : Integer.compare(other.shared, shared);
        }
    }

    private final Sweep sweep;
    private final Holding holding;
    private final Cancellation cancellation;
    private final PriorityQueue<Branch> branches = new PriorityQueue<>();
    private final IntHashSet scratch = new IntHashSet();
    private int start;
    private int end;

    /// @param mayTurnBack the legs don't all point one way, so the shortest ways would often go there and back
    Detours(Itinerary itinerary, boolean mayTurnBack) {
        sweep = new Sweep(itinerary, mayTurnBack ? Sweep.Keeping.TWO_APPROACHES : Sweep.Keeping.FIRST, 1);
        holding = new Holding(itinerary.filter.context.memory());
        cancellation = itinerary.filter.context.cancellation();
    }

    void restart(int newStart, int newEnd) {
        start = newStart;
        end = newEnd;
        branches.clear();
        holding.dropValues();
        add(new Branch(new RelationshipRef[0], 0, RowNumbers.none(), false));
    }

    /// The moves of the next trail, unless there are more than `mostMoves`.
    RelationshipRef @Nullable [] next(int mostMoves) {
        while (!branches.isEmpty() && branches.element().moves.length <= mostMoves) {
            cancellation.check();
            Branch branch = branches.remove();
            holding.addValueBytes(-bytesOf(branch));
            if (!branch.swept) {
                sweep(branch);
                continue;
            }
            int repeat = Itinerary.firstRepeat(branch.moves, scratch);
            divide(branch, Math.min(repeat, branch.moves.length - 1));
            if (repeat == branch.moves.length) {
                return branch.moves;
            }
        }
        return null;
    }

    private void sweep(Branch branch) {
        sweep.restart(start, end, Arrays.asList(branch.moves).subList(0, branch.shared), branch.banned);
        if (sweep.nextEnd() && sweep.routes().next()) {
            add(new Branch(sweep.routes().toArray(), branch.shared, branch.banned, true));
        }
    }

    private void divide(Branch branch, int lastFork) {
        for (int fork = branch.shared; fork <= lastFork; fork++) {
            int[] banned = fork == branch.shared ? Arrays.copyOf(branch.banned, branch.banned.length + 1) : new int[1];
            banned[banned.length - 1] = branch.moves[fork].id();
            add(new Branch(branch.moves, fork, banned, false));
        }
    }

    private void add(Branch branch) {
        holding.addValueBytes(bytesOf(branch));
        branches.add(branch);
    }

    /// The branches of one division share their moves, and are charged one each.
    private static long bytesOf(Branch branch) {
        long moves = branch.swept ? branch.moves.length : 1;
        return BRANCH_BYTES + moves * MOVE_BYTES + (long) branch.banned.length * Integer.BYTES;
    }
}
