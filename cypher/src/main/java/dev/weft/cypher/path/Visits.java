package dev.weft.cypher.path;

import dev.weft.engine.column.Pair;

import org.agrona.collections.IntArrayList;
import org.agrona.collections.Long2LongHashMap;

/// Which steps of a [Sweep] have reached each pair of a state and a node, and whether another may.
final class Visits {
    /// Which of the ways to one state and node are kept, up to some number.
    enum Keeping {
        /// The first so many.
        FIRST,

        /// All those of so many of the least lengths.
        TIES,

        /// The first so many that could go on by any one relationship without turning straight back, which none does.
        APPROACHES
    }

    /// A larger table is dropped between searches, as wiping it would cost each small search as much as a large one.
    private static final int REUSED_ENTRIES = 256;

    final Keeping keeping;

    private final int most;
    private final StepTree steps;

    /// For a step that is not the first to be kept at its place, the one before.
    private final IntArrayList earlier = new IntArrayList();

    /// For each place, the last step that was kept there, other than a tie.
    private Long2LongHashMap latest = new Long2LongHashMap(StepTree.NONE);

    Visits(Keeping keeping, int most, StepTree steps) {
        this.keeping = keeping;
        this.most = most;
        this.steps = steps;
    }

    void clear() {
        if (latest.size() > REUSED_ENTRIES) {
            latest = new Long2LongHashMap(StepTree.NONE);
        }
        latest.clear();
        earlier.clear();
    }

    /// Keeps the step that is added next and returns [StepTree#NONE], or else returns the last that was kept there.
    ///
    /// @param approach the id of the last relationship on its way; that of [Itinerary#ONWARD] if it is to go no further
    /// @param firstAsLong the steps from this one on are as long as it is
    int claim(int state, int node, int approach, int firstAsLong) {
        long place = Pair.of(state, node);
        int rival = (int) latest.putIfAbsent(place, steps.size());
        if (rival == StepTree.NONE || (keeping == Keeping.TIES && rival >= firstAsLong) || !hasRoom(rival, approach)) {
            return rival;
        }
        latest.put(place, steps.size());
        while (earlier.size() < steps.size()) {
            earlier.addInt(StepTree.NONE);
        }
        earlier.addInt(rival);
        return StepTree.NONE;
    }

    /// The step that was kept at the same place before this one, if any.
    int before(int step) {
        return step < earlier.size() ? earlier.getInt(step) : StepTree.NONE;
    }

    /// Whether no way that goes no further is kept after this step.
    boolean isLast(int step) {
        return !hasRoom(step, Itinerary.ONWARD.id());
    }

    /// The id of the last relationship on the way to a step.
    int approach(int step) {
        for (int at = step; steps.parent(at) != StepTree.NONE; at = steps.parent(at)) {
            if (steps.relationshipId(at) != Itinerary.ONWARD.id()) {
                return steps.relationshipId(at);
            }
        }
        return Itinerary.ONWARD.id();
    }

    /// Of twice the number, with no more than the number by one relationship, enough are left whichever is ruled out.
    private boolean hasRoom(int last, int approach) {
        boolean byApproach = keeping == Keeping.APPROACHES && approach != Itinerary.ONWARD.id();
        int all = 0;
        int alike = 0;
        for (int step = last; step != StepTree.NONE; step = before(step)) {
            all++;
            alike += !byApproach || approach(step) == approach ? 1 : 0;
        }
        return alike < most && all < 2 * most;
    }
}
