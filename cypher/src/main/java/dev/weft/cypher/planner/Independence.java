package dev.weft.cypher.planner;

import dev.weft.cypher.bound.Change;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Pattern;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Steps;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.plan.Mutations;
import dev.weft.cypher.procedure.Procedure;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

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
        List<Step> earlier = new ArrayList<>();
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
                case Step.CallProcedure procedure -> planning.derive(procedure);
                default -> {}
            }
            Footprint footprint = Footprint.of(step, planning);
            if (!takesBatches(step, footprint, planning) || conflicts(earlier, step, planning)) {
                return false;
            }
            earlier.add(step);
        }
        return true;
    }

    private static boolean conflicts(List<Step> earlier, Step step, Planning planning) {
        Footprint footprint = Footprint.of(step, planning);
        boolean firstWrite = earlier.stream().noneMatch(Steps::writes);
        return earlier.stream()
                .map(each -> firstWrite ? withoutKeptKeys(each, step, planning) : each)
                .anyMatch(each -> footprint.conflictsWith(Footprint.of(each, planning)));
    }

    /// A MATCH without the equalities that a later SET leaves true, as `MATCH (n {k: row.k}) SET n += row` does.
    private static Step withoutKeptKeys(Step earlier, Step later, Planning planning) {
        if (!(earlier instanceof Step.Match(Pattern pattern, boolean optional)
                && later instanceof Step.Update update)) {
            return earlier;
        }
        Mutations mutations = new UpdatePlanner(planning).mutations(update.changes());
        List<Expr> predicates = new ArrayList<>(pattern.predicates());
        predicates.removeIf(
                predicate ->
                        predicate instanceof Expr.Call(String function, List<Expr> sides)
                                && function.equals("=")
                                && sides.getFirst() instanceof Expr.Property(Expr.Ref(Variable subject), String key)
                                && subject.equals(mutations.target())
                                && !optional
                                && planning.isStable(sides.getLast())
                                && KeptKeys.keep(mutations.writes(), key, sides.getLast()));
        return new Step.Match(new Pattern(pattern.nodes(), pattern.edges(), pattern.paths(), predicates), optional);
    }

    private static boolean takesBatches(Step step, Footprint footprint, Planning planning) {
        return switch (step) {
            case Step.Match _, Step.Filter _, Step.Project _, Step.Unwind _ -> true;
            // SET and MERGE keep the order of rows themselves, but MERGE computes a batch's keys beforehand.
            case Step.Update _ -> true;
            case Step.Merge merge -> !footprint.searches() && !MergeBatching.affectsOwnValues(merge, planning);
            case Step.CallProcedure call when call.procedure().implementation() instanceof Procedure.Merging ->
                    keepsArguments(call.arguments(), planning);
            case Step.Create _, Step.Delete _, Step.CallProcedure _ ->
                    !footprint.affects(reading(Steps.expressions(step), planning));
            case Step.Call inner -> planning.runsInBatches(inner);
            default -> false;
        };
    }

    /// Whether what a [Procedure.Merging] does for one row leaves the arguments of the others as they are.
    private static boolean keepsArguments(List<Expr> arguments, Planning planning) {
        Footprint read = reading(arguments, planning);
        Footprint changed = new Footprint(planning);
        Expr onMatch = arguments.getLast();
        if (!onMatch.equals(new Expr.Literal(Map.of()))) {
            changed.write(new Change.SetProperties(onMatch, onMatch, false));
        }
        return !read.searches() && !changed.affects(read);
    }

    private static Footprint reading(List<Expr> expressions, Planning planning) {
        Footprint footprint = new Footprint(planning);
        expressions.forEach(footprint::read);
        return footprint;
    }
}
