package dev.weft.cypher.path;

import org.agrona.collections.Int2ObjectHashMap;
import org.agrona.collections.IntArrayList;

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

    /// Set in a table beside the step, once its place has room for no other.
    private static final int FULL = 1 << 30;

    final Keeping keeping;

    private final int most;
    private final StepTree steps;
    private final HopFilter filter;

    /// For a step that is not the first to be kept at its place, the one before.
    private final IntArrayList earlier = new IntArrayList();

    /// For each state and node, the last step that was kept there, other than a tie.
    private final Int2ObjectHashMap<NodeTable> latest = new Int2ObjectHashMap<>();

    Visits(Keeping keeping, int most, StepTree steps, HopFilter filter) {
        this.filter = filter;
        this.keeping = keeping;
        this.most = most;
        this.steps = steps;
    }

    void clear() {
        latest.values().forEach(NodeTable::clear);
        earlier.clear();
    }

    /// Keeps the step that is added next and returns [StepTree#NONE], or else returns the last that was kept there.
    ///
    /// @param approach the id of the last relationship on its way; that of [Itinerary#ONWARD] if it is to go no further
    /// @param firstAsLong the steps from this one on are as long as it is
    int claim(int state, int node, int approach, int firstAsLong) {
        NodeTable table = latest.get(state);
        if (table == null) {
            table = new NodeTable(filter);
            latest.put(state, table);
        }
        int entry = table.get(node);
        int rival = entry == NodeTable.NONE ? StepTree.NONE : entry & ~FULL;
        if (rival != entry || (keeping == Keeping.TIES && rival >= firstAsLong)) {
            return rival;
        }
        boolean byApproach = keeping == Keeping.APPROACHES && approach != Itinerary.ONWARD.id();
        int all = 0;
        int alike = 0;
        for (int step = rival; step != StepTree.NONE; step = before(step)) {
            all++;
            alike += byApproach && approach(step) == approach ? 1 : 0;
        }
        if (alike == most) {
            return rival;
        }
        // Of twice the number, with no more than the number by one relationship, enough are left whichever is ruled
        // out.
        table.put(node, steps.size() | (all + 1 == (byApproach ? 2 * most : most) ? FULL : 0));
        if (rival != StepTree.NONE) {
            while (earlier.size() < steps.size()) {
                earlier.addInt(StepTree.NONE);
            }
            earlier.addInt(rival);
        }
        return StepTree.NONE;
    }

    /// The step that was kept at the same place before this one, if any.
    int before(int step) {
        return step < earlier.size() ? earlier.getInt(step) : StepTree.NONE;
    }

    /// For a step that goes no further, whether no other is kept after it.
    boolean isLast(int step) {
        int rank = 1;
        for (int at = before(step); at != StepTree.NONE; at = before(at)) {
            rank++;
        }
        return rank == most;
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
}
