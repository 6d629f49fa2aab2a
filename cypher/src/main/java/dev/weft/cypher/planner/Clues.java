package dev.weft.cypher.planner;

import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Pattern;
import dev.weft.cypher.bound.Variable;

import java.util.List;
import java.util.stream.Stream;

/// What a search can go by at one point, to find a node or a relationship.
///
/// @param open the conditions that are still to be tested
/// @param equations those of them whose values can be computed by now
/// @param draft the chain so far
/// @param once whether the finding is done once at most
record Clues(
        Planning planning,
        Pattern pattern,
        Conditions conditions,
        List<Conditions.Condition> open,
        List<Conditions.Equation> equations,
        Draft draft,
        boolean once) {
    static Clues of(Planning planning, Progress progress) {
        return new Clues(
                planning,
                progress.pattern,
                progress.conditions,
                progress.open,
                usable(progress.conditions, progress.open, progress.draft).filter(_ -> planning.rewrites).toList(),
                progress.draft,
                progress.draft.once);
    }

    Clues repeated() {
        return new Clues(planning, pattern, conditions, open, equations, draft, false);
    }

    /// The same, with the conditions of one operand in the place of an OR.
    Clues assuming(Conditions.Condition or, Conditions operand) {
        return new Clues(
                planning,
                pattern,
                conditions,
                Stream.concat(operand.all.stream(), open.stream().filter(each -> !each.equals(or))).toList(),
                Stream.concat(
                                usable(operand, operand.all, draft),
                                equations.stream().filter(each -> !each.condition().equals(or)))
                        .toList(),
                draft,
                once);
    }

    /// Whether an expression can be computed by now.
    boolean knows(Expr value) {
        return draft.bound.containsAll(conditions.needs(value));
    }

    /// Whether the search may get to a node from another instead, so that it matters how many a lookup finds.
    boolean hasEdgeTo(Variable node) {
        return pattern.edges().stream().anyMatch(edge -> Edges.variables(edge).contains(node));
    }

    private static Stream<Conditions.Equation> usable(
            Conditions conditions, List<Conditions.Condition> open, Draft draft) {
        return conditions.equations.stream()
                .filter(each -> open.contains(each.condition()) && draft.bound.containsAll(each.valueNeeds()));
    }
}
