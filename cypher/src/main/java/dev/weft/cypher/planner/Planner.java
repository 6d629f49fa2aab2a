package dev.weft.cypher.planner;

import dev.weft.cypher.bound.Statement;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.plan.Chain;
import dev.weft.cypher.plan.Plan;
import dev.weft.engine.graph.Statistics;

import java.util.List;

/// The way in to this package.
public final class Planner {
    private Planner() {}

    /// Without `rewrites`, the plan follows the text: scans in written order, a barrier on both sides of every write,
    /// and one row at a time within it. That is slow and plainly right, so tests hold the usual plans against it.
    ///
    /// @param updatesInPlace for the analytical storage mode
    public static Plan plan(Statement.Query query, Statistics statistics, boolean rewrites, boolean updatesInPlace) {
        Planning planning = new Planning(query.slots(), new Estimates(statistics), rewrites, updatesInPlace);
        List<Variable> outputs = query.columns().stream().map(Statement.Output::variable).toList();
        Chain chain = ChainPlanner.planStatement(planning, query.steps(), outputs);
        return new Plan(chain, query.columns(), planning.slots(), planning.subqueries, planning.lineage);
    }
}
