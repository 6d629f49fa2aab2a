package dev.weft.cypher.session;

import dev.weft.cypher.bound.Statement;
import dev.weft.cypher.load.Lineage;
import dev.weft.cypher.plan.Plan;
import dev.weft.cypher.planner.RowExpansion;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/// Plans for queries that store a file's whole rows, each made for one header: see [RowExpansion].
final class WholeRowPlans {
    private static final int MOST_PLANS = 256;

    /// A general plan's lineage is its own, and is compared by identity.
    private record Key(Lineage general, List<String> header) {}

    private final Function<Statement.Query, Plan> planner;
    private final Map<Key, Plan> plans = new ConcurrentHashMap<>();

    WholeRowPlans(Function<Statement.Query, Plan> planner) {
        this.planner = planner;
    }

    Plan forHeader(Statement.Query query, Plan general, List<String> header) {
        if (plans.size() >= MOST_PLANS) {
            clear();
        }
        return plans.computeIfAbsent(
                new Key(general.lineage(), header), _ -> planner.apply(RowExpansion.expand(query, header)));
    }

    void clear() {
        plans.clear();
    }
}
