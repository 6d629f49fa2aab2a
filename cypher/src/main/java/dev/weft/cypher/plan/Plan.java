package dev.weft.cypher.plan;

import dev.weft.api.PlanDescription;
import dev.weft.api.PlanDescription.Measurement;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Statement;
import dev.weft.cypher.load.Lineage;

import org.jspecify.annotations.Nullable;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;

/// How to run a query.
///
/// @param slots the width of its batches
/// @param subqueries the plan of each subquery expression
public record Plan(
        Chain chain,
        List<Statement.Output> columns,
        int slots,
        IdentityHashMap<Expr.Subquery, Subplan> subqueries,
        Lineage lineage) {

    /// Whether it begins transactions of its own, for IN TRANSACTIONS.
    public boolean runsBatches() {
        for (Op op : chain.ops()) {
            if (op.commits()) {
                return true;
            }
        }
        return false;
    }

    public PlanDescription describe() {
        return describe(_ -> null, null);
    }

    /// With what was `measured` of each op, and of the `results` as they were handed out.
    public PlanDescription describe(Function<Op, @Nullable Measurement> measured, @Nullable Measurement results) {
        return Explanation.describe(this, measured, results);
    }
}
