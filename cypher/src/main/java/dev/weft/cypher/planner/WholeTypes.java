package dev.weft.cypher.planner;

import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Pattern;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.plan.Op;
import dev.weft.engine.value.Direction;

import java.util.List;
import java.util.stream.Stream;

/// Plans a count of all the relationships of some types, together or type by type, as a look at the store's census.
final class WholeTypes {
    private WholeTypes() {}

    /// Moves `type(r)` from the projection after a MATCH of one edge into its pattern, so that nothing after it needs
    /// `r`.
    static void readTypeInPattern(List<Step> steps, int at) {
        if (steps.get(at) instanceof Step.Match(Pattern pattern, boolean optional)
                && !optional
                && isOneHop(pattern)
                && pattern.paths().isEmpty()
                && at + 1 < steps.size()
                && steps.get(at + 1) instanceof Step.Project(List<Step.Assignment> assignments)
                && assignments.size() == 1
                && isTypeOf(pattern, assignments.getFirst())) {
            steps.set(
                    at,
                    new Step.Match(
                            new Pattern(pattern.nodes(), pattern.edges(), assignments, pattern.predicates()), false));
            steps.remove(at + 1);
        }
    }

    /// Adds the op if the pattern is one edge that is a [Leaf] at both ends, and all its types' relationships seem to
    /// match.
    ///
    /// @param search finds the same by reading the lists
    /// @return whether it did
    static boolean addCount(Pattern pattern, Demand demand, Draft search, Draft draft, Estimates estimates) {
        Variable weight = demand.weight();
        boolean byType =
                draft.once
                        && pattern.paths().size() == 1
                        && isOneHop(pattern)
                        && isTypeOf(pattern, pattern.paths().getFirst());
        if (weight == null || !isOneHop(pattern) || !(byType || pattern.paths().isEmpty())) {
            return false;
        }
        Pattern bare = new Pattern(pattern.nodes(), pattern.edges(), List.of(), pattern.predicates());
        List<Leaf> leaves =
                Leaf.choices(bare, new Conditions(pattern, draft.bound), draft.bound, demand).stream()
                        .flatMap(List::stream)
                        .toList();
        if (leaves.size() != 2
                || leaves.stream().mapToInt(leaf -> leaf.solves().size()).sum() != pattern.predicates().size()
                || leaves.stream().anyMatch(leaf -> estimates.labelledShare(leaf.heading()) < 1)) {
            return false;
        }
        Variable type = byType ? pattern.paths().getFirst().target() : null;
        Stream.ofNullable(type).forEach(draft.bound::add);
        draft.bound.add(weight);
        draft.addGrowing(
                new Op.TypeCount(
                        leaves.getFirst().heading(), leaves.getLast().heading(), type, weight, search.finish()),
                1);
        return true;
    }

    private static boolean isOneHop(Pattern pattern) {
        return pattern.nodes().size() == 2
                && pattern.edges().size() == 1
                && pattern.edges().getFirst().hops() == null
                && pattern.edges().getFirst().direction() != Direction.BOTH;
    }

    private static boolean isTypeOf(Pattern pattern, Step.Assignment assignment) {
        return assignment
                .value()
                .equals(new Expr.Call("type", List.of(new Expr.Ref(pattern.edges().getFirst().variable()))));
    }
}
