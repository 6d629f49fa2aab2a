package dev.weft.cypher.planner;

import dev.weft.cypher.plan.Op;

import java.util.List;

/// A way to find the nodes or the relationships for a variable without following an edge.
///
/// @param solves the conditions that the op makes true
/// @param setUp what it costs once
/// @param perRow how many it gives for each row
record Access(Op op, List<Conditions.Condition> solves, double setUp, double perRow) {
    double cost(double rows) {
        return setUp + rows * perRow;
    }

    /// Whether it looks them up by their keys or ids, so that they are likely to be few.
    boolean isLookup() {
        return isLookup(op);
    }

    private static boolean isLookup(Op op) {
        return switch (op) {
            case Op.ScanNodes _, Op.ScanIndex _ -> false;
            case Op.FindNodes find -> find.repeated();
            case Op.Union union -> union.branches().stream().allMatch(branch -> isLookup(branch.ops().getFirst()));
            default -> true;
        };
    }
}
