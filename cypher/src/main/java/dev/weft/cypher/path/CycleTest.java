package dev.weft.cypher.path;

/// Decides whether a node is on a short enough cycle of relationships that can be taken either way.
///
/// It searches breadth first, and remembers through which neighbour of the start each node was reached. A hop between
/// two such branches closes a cycle, so the search need go only half way round.
final class CycleTest {
    private static final int NONE = NodeTable.NONE;

    private final Wave wave;
    private final NodeTable branches;
    private final int max;
    private Frontier rim;
    private Frontier next;

    CycleTest(Course course, HopFilter filter) {
        branches = new NodeTable(filter);
        max = course.max();
        rim = new Frontier(filter.context.memory());
        next = new Frontier(filter.context.memory());
        wave = new Wave(course.segments().getFirst(), filter, rim);
    }

    /// For a node with no loop, and no two relationships to one neighbour.
    boolean isOnCycle(int start) {
        branches.clear();
        rim.clear(0);
        rim.add(start);
        // A cycle within the rim has 2 * depth + 1 hops, and one through the next rim has one more.
        for (long depth = 0; 2 * depth + 1 <= max && (depth == 0 || hasTwoBranches()); depth++) {
            next.clear(0);
            wave.open(rim, 0, rim.size());
            for (int count = wave.next(); count > 0; count = wave.next()) {
                if (joinsBranches(count, start, 2 * depth + 2 <= max)) {
                    return true;
                }
            }
            Frontier old = rim;
            rim = next;
            next = old;
        }
        return false;
    }

    private boolean joinsBranches(int count, int start, boolean grows) {
        for (int hop = 0; hop < count; hop++) {
            int from = rim.node(wave.parent(hop));
            int node = wave.node(hop);
            int branch = from == start ? node : branches.get(from);
            int known = node == start ? branch : branches.get(node);
            if (known == NONE && grows) {

                branches.put(node, branch);
                next.add(node);
            } else if (known != NONE && known != branch) {
                return true;
            }
        }
        return false;
    }

    /// Whatever can be reached from a single branch is that branch's.
    private boolean hasTwoBranches() {
        for (int i = 1; i < rim.size(); i++) {
            if (branches.get(rim.node(i)) != branches.get(rim.node(0))) {
                return true;
            }
        }
        return false;
    }
}
