package dev.weft.cypher.plan;

import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Steps;

import java.util.ArrayList;
import java.util.List;

/// Finds the calls whose body gives the same result a batch at a time as it does row by row.
///
/// That takes two things. Each step must treat a batch as it would its rows in turn, and no two steps may conflict,
/// since the first now runs for later rows before the second has run for earlier ones.
final class Independence {
    private Independence() {}

    static boolean ofRows(Step.Call call, Planning planning) {
        if (!Steps.writes(call) || (call.optional() && !call.returned().isEmpty())) {
            return false;
        }
        List<Footprint> earlier = new ArrayList<>();
        List<Step> body = call.body();
        for (int i = 0; i < body.size(); i++) {
            Step step = body.get(i);
            for (Step fused;
                    i + 1 < body.size() && (fused = new Fusion(planning).fuse(step, body.get(i + 1))) != null;
                    i++) {
                step = fused;
            }
            switch (step) {
                case Step.Unwind unwind -> planning.derive(unwind.target(), unwind.list());
                case Step.Project project ->
                        project.assignments().forEach(each -> planning.derive(each.target(), each.value()));
                default -> {}
            }
            Footprint footprint = Footprint.of(step, planning);
            if (!takesBatches(step, footprint, planning) || earlier.stream().anyMatch(footprint::conflictsWith)) {
                return false;
            }
            earlier.add(footprint);
        }
        return true;
    }

    private static boolean takesBatches(Step step, Footprint footprint, Planning planning) {
        return switch (step) {
            case Step.Match _, Step.Filter _, Step.Project _, Step.Unwind _ -> true;
            // SET and MERGE keep the order of rows themselves, but MERGE computes a batch's keys beforehand.
            case Step.Update _ -> true;
            case Step.Merge merge -> !footprint.searches() && !new MergePlanner(planning).affectsOwnValues(merge);
            case Step.Create _, Step.Delete _ -> !footprint.affects(reading(Steps.expressions(step), planning));
            case Step.Call inner -> planning.runsInBatches(inner);
            default -> false;
        };
    }

    private static Footprint reading(List<Expr> expressions, Planning planning) {
        Footprint footprint = new Footprint(planning);
        expressions.forEach(footprint::read);
        return footprint;
    }
}
