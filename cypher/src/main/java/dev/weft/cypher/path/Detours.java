package dev.weft.cypher.path;

import dev.weft.cypher.batch.RowNumbers;
import dev.weft.engine.heap.Holding;
import dev.weft.engine.value.RelationshipRef;
import dev.weft.engine.work.Cancellation;

import org.agrona.collections.IntHashSet;
import org.jspecify.annotations.Nullable;

import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;

/// Gives the trails between two nodes in order of length, after the manner of Yen's algorithm.
///
/// The trails not yet given are divided into branches: those that share a beginning, and then avoid certain moves. A
/// [Sweep] finds the shortest way in a branch, and the rest of the branch is divided by where it leaves that way. A
/// branch that can't reach the end is dropped whole, so the search ends soon after the last trail, without trying all
/// the others that the graph has.
final class Detours {
    private static final int BRANCH_BYTES = 64;
    private static final int MOVE_BYTES = 72;

    /// The ways that start with the first `shared` of `moves`, and then make none of `banned`. None has fewer hops than
    /// `least`. Once the branch is `swept`, which may take several `tries`, `moves` is its shortest.
    @SuppressWarnings("ArrayRecordComponent") // Branches are ordered, and never tested for equality.
    private record Branch(List<RelationshipRef> moves, int shared, int[] banned, int least, int tries, boolean swept)
            implements Comparable<Branch> {
        @Override
        public int compareTo(Branch other) {
            int order = Integer.compare(least, other.least);
            if (order == 0) {
                order = Boolean.compare(other.swept, swept);
            }
            return order != 0 ? order : Integer.compare(other.shared, shared);
        }
    }

    private final Itinerary itinerary;
    private final Sweep sweep;
    private final Holding holding;
    private final Cancellation cancellation;
    private final PriorityQueue<Branch> branches = new PriorityQueue<>();
    private final IntHashSet scratch = new IntHashSet();
    private int start;
    private int end;

    /// The `beacon` must stand at the end of each search.
    Detours(Itinerary itinerary, Beacon beacon) {
        this.itinerary = itinerary;
        sweep =
                new Sweep(
                        itinerary, beacon, itinerary.mayTurnBack ? Visits.Keeping.APPROACHES : Visits.Keeping.FIRST, 1);
        holding = new Holding(itinerary.filter.context.memory());
        cancellation = itinerary.filter.context.cancellation();
    }

    void restart(int newStart, int newEnd) {
        start = newStart;
        end = newEnd;
        branches.clear();
        holding.dropValues();
        add(new Branch(List.of(), 0, RowNumbers.none(), itinerary.minLength, 0, false));
    }

    /// The moves of the next trail, unless there are more than `mostMoves`.
    @Nullable List<RelationshipRef> next(int mostMoves) {
        while (!branches.isEmpty() && branches.element().least <= mostMoves - itinerary.parts.length) {
            cancellation.check();
            Branch branch = branches.remove();
            holding.addValueBytes(-bytesOf(branch));
            if (!branch.swept) {
                sweep(branch);
                continue;
            }
            int repeat = Itinerary.firstRepeat(branch.moves, scratch);
            divide(branch, Math.min(repeat, branch.moves.size() - 1));
            if (repeat == branch.moves.size()) {
                return branch.moves;
            }
        }
        return null;
    }

    private void sweep(Branch branch) {
        int further =
                sweep.attempt(
                        start, end, branch.moves.subList(0, branch.shared), branch.banned, branch.least, branch.tries);
        if (sweep.nextEnd() && sweep.routes().next()) {
            List<RelationshipRef> moves = sweep.routes().current();
            add(new Branch(moves, branch.shared, branch.banned, moves.size() - itinerary.parts.length, 0, true));
        } else if (further != Beacon.NONE) {
            add(new Branch(branch.moves, branch.shared, branch.banned, further, branch.tries + 1, false));
        }
    }

    private void divide(Branch branch, int lastFork) {
        for (int fork = branch.shared; fork <= lastFork; fork++) {
            int[] banned = fork == branch.shared ? Arrays.copyOf(branch.banned, branch.banned.length + 1) : new int[1];
            banned[banned.length - 1] = branch.moves.get(fork).id();
            add(new Branch(branch.moves, fork, banned, branch.least, 0, false));
        }
    }

    private void add(Branch branch) {
        holding.addValueBytes(bytesOf(branch));
        branches.add(branch);
    }

    /// The branches of one division share their moves, and are charged one each.
    private static long bytesOf(Branch branch) {
        long moves = branch.swept ? branch.moves.size() : 1;
        return BRANCH_BYTES + moves * MOVE_BYTES + (long) branch.banned.length * Integer.BYTES;
    }
}
