package dev.weft.cypher.planner;

import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Exprs;
import dev.weft.cypher.bound.Pattern;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.plan.Op;
import dev.weft.cypher.plan.Relation;

import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/// Finds nodes by a value that is computed from them, as in `toLower(n.name) = name`, or by an element of their list,
/// as in `name IN n.aliases`, where a scan would be repeated for each row. Unlike a [ValueJoin] it holds only nodes, so
/// it suits a pattern of any shape.
final class HashedNodes {
    private HashedNodes() {}

    /// The way through a table if there is one, and otherwise `found`.
    static Access insteadOf(Access found, Variable node, Clues clues) {
        Planning planning = clues.planning();
        if (!(found.op() instanceof Op.ScanNodes scan) || clues.once()) {
            return found;
        }
        List<Conditions.Equation> ties =
                clues.equations().stream()
                        .filter(each -> each.relation() == Relation.EQUALS && isOf(node, each.subject()))
                        .filter(each -> !Exprs.freeVariables(each.value()).isEmpty())
                        .toList();
        Conditions.Equation membership = ties.isEmpty() ? membership(node, clues) : null;
        if ((ties.isEmpty() && membership == null) || !staysTrue(node, clues)) {
            return found;
        }
        Estimates estimates = planning.estimates;
        double elements = membership == null ? 1 : estimates.elementsPerNode(scan.label(), keysIn(membership.value()));
        if (membership != null && !estimates.hasRoomToHash(elements * estimates.nodes(scan.label()))) {
            return found;
        }
        List<Conditions.Condition> own = clues.open().stream().filter(each -> isOf(node, each.predicate)).toList();
        Draft build = new Draft(Set.of(), 1, true);
        double cost = PatternPlanner.plan(planning, build, nodeWith(node, own), Demand.ALL);
        // Many nodes may share a tag or a year. Following an edge is never quadratic, so it gets the benefit of the
        // doubt.
        double nodesPerRow = clues.hasEdgeTo(node) ? Math.max(1, Estimates.EQUAL_SHARE * build.rows) : 1;
        if (membership != null) {
            ties = List.of(unwind(membership, elements, node, build, planning));
        }
        return new Access(
                ValueJoin.join(planning, build, ties, List.of(node)),
                Stream.concat(own.stream(), ties.stream().map(Conditions.Equation::condition)).toList(),
                cost + Estimates.HASHING * build.rows,
                nodesPerRow);
    }

    /// An open `value IN list`, whose value comes from the row and whose list from the node.
    private static Conditions.@Nullable Equation membership(Variable node, Clues clues) {
        return clues.conditions().equations.stream()
                .filter(each -> clues.planning().rewrites && clues.open().contains(each.condition()))
                .filter(each -> each.relation() == Relation.IN && isOf(node, each.value()))
                .filter(each -> clues.knows(each.subject()) && !Exprs.freeVariables(each.subject()).isEmpty())
                .findFirst()
                .orElse(null);
    }

    /// Gives `build` a row for each distinct element of a node's list, and returns the equality that finds it.
    private static Conditions.Equation unwind(
            Conditions.Equation membership, double elements, Variable node, Draft build, Planning planning) {
        Variable element = planning.newVariable();
        build.bound.add(element);
        build.addGrowing(new Op.Unwind(new Step.Unwind(membership.value(), element)), elements);
        build.add(new Op.Distinct(List.of(node, element)));
        return new Conditions.Equation(
                membership.condition(), new Expr.Ref(element), Relation.EQUALS, membership.subject(), Set.of());
    }

    private static List<String> keysIn(Expr list) {
        return list instanceof Expr.Property property
                ? Stream.concat(Stream.of(property.key()), keysIn(property.target()).stream()).toList()
                : Exprs.children(list).stream().flatMap(child -> keysIn(child).stream()).distinct().toList();
    }

    private static boolean staysTrue(Variable node, Clues clues) {
        Planning planning = clues.planning();
        return planning.onlyReads
                || planning.precedesWrites
                || (!planning.writes.deletes() && planning.writes.spare(nodeWith(node, clues.open())));
    }

    private static Pattern nodeWith(Variable node, List<Conditions.Condition> conditions) {
        return new Pattern(
                List.of(node), List.of(), List.of(), conditions.stream().map(each -> each.predicate).toList());
    }

    private static boolean isOf(Variable node, Expr expr) {
        return Exprs.freeVariables(expr).equals(Set.of(node)) && Planning.isDeterministic(expr);
    }
}
