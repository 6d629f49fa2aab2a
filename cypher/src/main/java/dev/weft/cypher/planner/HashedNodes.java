package dev.weft.cypher.planner;

import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Exprs;
import dev.weft.cypher.bound.Pattern;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.plan.Op;
import dev.weft.cypher.plan.Relation;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/// Finds nodes by a value that is computed from them, as in `toLower(n.name) = name`, where a scan would be repeated
/// for each row. Unlike a [ValueJoin] it holds only nodes, so it suits a pattern of any shape.
final class HashedNodes {
    private HashedNodes() {}

    /// The way through a table if there is one, and otherwise `found`.
    static Access insteadOf(Access found, Variable node, Clues clues) {
        Planning planning = clues.planning();
        if (!(found.op() instanceof Op.ScanNodes) || clues.once()) {
            return found;
        }
        List<Conditions.Equation> ties =
                clues.equations().stream()
                        .filter(each -> each.relation() == Relation.EQUALS && isOf(node, each.subject()))
                        .filter(each -> !Exprs.freeVariables(each.value()).isEmpty())
                        .toList();
        if (ties.isEmpty()) {
            return found;
        }
        List<Conditions.Condition> own = clues.open().stream().filter(each -> isOf(node, each.predicate)).toList();
        boolean staysTrue =
                planning.onlyReads
                        || planning.precedesWrites
                        || (!planning.writes.deletes() && planning.writes.spare(nodeWith(node, clues.open())));
        if (!staysTrue) {
            return found;
        }
        Draft build = new Draft(Set.of(), 1, true);
        double cost =
                PatternPlanner.plan(planning, build, nodeWith(node, own), Demand.ALL) + Estimates.HASHING * build.rows;
        return new Access(
                ValueJoin.join(planning, build, ties, List.of(node)),
                Stream.concat(own.stream(), ties.stream().map(Conditions.Equation::condition)).toList(),
                cost,
                1);
    }

    private static Pattern nodeWith(Variable node, List<Conditions.Condition> conditions) {
        return new Pattern(
                List.of(node), List.of(), List.of(), conditions.stream().map(each -> each.predicate).toList());
    }

    private static boolean isOf(Variable node, Expr expr) {
        return Exprs.freeVariables(expr).equals(Set.of(node)) && Planning.isDeterministic(expr);
    }
}
