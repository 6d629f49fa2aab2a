package dev.weft.cypher.planner;

import static java.util.Objects.requireNonNull;

import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Exprs;
import dev.weft.cypher.bound.Pattern;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.plan.Op;
import dev.weft.engine.adjacency.Heading;
import dev.weft.engine.value.Direction;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/// An edge at the rim of a pattern whose relationship and outer node nothing looks at, but for the node's labels. Where
/// repeated rows are only counted, or ignored, its matches need not be found: a degree says how many there are.
///
/// @param hub the edge's other node
/// @param solves the conditions on the labels
record Leaf(Pattern.Edge edge, Variable hub, Variable node, Heading heading, List<Conditions.Condition> solves) {
    /// Each subset of so many is planned.
    private static final int MOST_TRIED = 3;

    /// The sets of leaves that could be counted together, the empty one first.
    static List<List<Leaf>> choices(Pattern pattern, Conditions conditions, Set<Variable> bound, Demand demand) {
        List<List<Leaf>> choices = new ArrayList<>(List.of(List.of()));
        if (demand.repeats() == Demand.Repeats.KEPT) {
            return choices;
        }
        List<Leaf> leaves = new ArrayList<>();
        Predicate<Variable> unseen = variable -> !bound.contains(variable) && !demand.needs().test(variable);
        for (Pattern.Edge edge : pattern.edges()) {
            for (Variable node : List.of(edge.to(), edge.from())) {
                if (leaves.size() < MOST_TRIED
                        && unseen.test(node)
                        && unseen.test(edge.variable())
                        && isOnRim(edge, node, pattern, bound)) {
                    addIfOnlyLabelled(edge, node, conditions, leaves);
                }
            }
        }
        for (Leaf leaf : leaves) {
            choices.addAll(
                    choices.stream()
                            .filter(leaf::goesWith)
                            .map(others -> Stream.concat(others.stream(), Stream.of(leaf)).toList())
                            .toList());
        }
        return choices;
    }

    /// Adds the ops that count the ways to match all of `leaves`, and returns the variable that has the count.
    ///
    /// @param followed the pattern's other edges
    static Variable count(List<Leaf> leaves, List<Pattern.Edge> followed, Draft draft, Planning planning) {
        List<Leaf> left = new ArrayList<>(leaves);
        Expr product = null;
        while (!left.isEmpty()) {
            Leaf leaf = left.removeFirst();
            Expr ways = leaf.degree(leaf.heading, false, followed, draft, planning);
            Leaf rival = left.stream().filter(leaf::mayShareWith).findFirst().orElse(null);
            if (rival != null) {
                left.remove(rival);
                Expr pairs = call("*", ways, rival.degree(rival.heading, false, followed, draft, planning));
                ways = call("-", pairs, leaf.overlap(rival, followed, draft, planning));
            }
            product = product == null ? ways : call("*", product, ways);
        }
        if (product instanceof Expr.Ref(Variable degree)) {
            return degree;
        }
        Variable count = planning.newVariable();
        planning.project(draft, List.of(new Step.Assignment(count, requireNonNull(product))));
        return count;
    }

    private static boolean isOnRim(Pattern.Edge edge, Variable node, Pattern pattern, Set<Variable> bound) {
        List<Variable> hidden = List.of(node, edge.variable());
        for (Pattern.Edge other : pattern.edges()) {
            // A degree can leave out only the single relationships that this search finds.
            boolean hardToAvoid =
                    Edges.mayShare(edge, other) && (other.hops() != null || bound.contains(other.variable()));
            if (!other.equals(edge) && (hardToAvoid || !Collections.disjoint(Edges.variables(other), hidden))) {
                return false;
            }
        }
        return edge.hops() == null
                && !edge.from().equals(edge.to())
                && pattern.paths().stream()
                        .allMatch(path -> Collections.disjoint(Exprs.freeVariables(path.value()), hidden));
    }

    private static void addIfOnlyLabelled(Pattern.Edge edge, Variable node, Conditions conditions, List<Leaf> leaves) {
        List<Conditions.Condition> own =
                conditions.all.stream()
                        .filter(each -> each.needs.contains(node) || each.needs.contains(edge.variable()))
                        .toList();
        List<String> labels = Edges.labels(node, own);
        if (labels.size() == own.size()) {
            Variable hub = Edges.otherEnd(edge, node);
            leaves.add(new Leaf(edge, hub, node, new Heading(Edges.direction(edge, hub), edge.types(), labels), own));
        }
    }

    /// Two leaves that could take the same relationship can be told apart only at one hub, and no more than two.
    private boolean goesWith(List<Leaf> others) {
        List<Leaf> rivals = others.stream().filter(this::mayShareWith).toList();
        if (rivals.size() != 1) {
            return rivals.isEmpty();
        }
        Leaf rival = rivals.getFirst();
        return rival.hub.equals(hub) && others.stream().filter(rival::mayShareWith).count() == 1;
    }

    private boolean mayShareWith(Leaf other) {
        return Edges.mayShare(edge, other.edge);
    }

    /// How many relationships match both leaves.
    private Expr overlap(Leaf rival, List<Pattern.Edge> followed, Draft draft, Planning planning) {
        Direction own = heading.direction();
        Direction other = rival.heading.direction();
        List<String> types =
                heading.types().isEmpty() || rival.heading.types().isEmpty()
                        ? Stream.concat(heading.types().stream(), rival.heading.types().stream()).toList()
                        : heading.types().stream().filter(rival.heading.types()::contains).toList();
        List<String> labels = Stream.concat(heading.labels().stream(), rival.heading.labels().stream()).toList();
        Heading both = new Heading(own == Direction.BOTH ? other : own, types, labels);
        return degree(both, own != Direction.BOTH && other == own.reverse(), followed, draft, planning);
    }

    private Expr degree(Heading way, boolean onlyLoops, List<Pattern.Edge> followed, Draft draft, Planning planning) {
        List<Variable> taken =
                followed.stream().filter(other -> Edges.mayShare(edge, other)).map(Pattern.Edge::variable).toList();
        Variable degree = planning.newVariable();
        draft.add(new Op.Degree(hub, way, taken, onlyLoops, degree));
        return new Expr.Ref(degree);
    }

    private static Expr call(String function, Expr left, Expr right) {
        return new Expr.Call(function, List.of(left, right));
    }
}
