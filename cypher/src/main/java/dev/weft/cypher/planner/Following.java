package dev.weft.cypher.planner;

import static java.util.Objects.requireNonNull;

import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Exprs;
import dev.weft.cypher.bound.Pattern;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Steps;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.path.Course;
import dev.weft.cypher.path.Walk;
import dev.weft.cypher.plan.Op;
import dev.weft.engine.adjacency.Heading;
import dev.weft.engine.column.Column;
import dev.weft.engine.value.Direction;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// The moves of a [Search] that follow an edge: which op does it, and at what cost.
final class Following {
    /// It settles ties, which would otherwise go by the way that the pattern was written.
    private static final double AGAINST_DIRECTION = 1.01;

    /// Scaled by the batch, so that tests with tiny ones meet these choices in tiny graphs.
    private static final double SHORTEST_INTERSECTION = Column.BATCH_ROWS / 256.0;

    private static final double MANY = Column.BATCH_ROWS / 16.0;

    private final Planning planning;
    private final Estimates estimates;
    final EdgeSizes sizes;
    private final Progress progress;
    private final Draft draft;

    /// The relationships that an [Op.Expand] has bound, and a later one can avoid by itself.
    private final Set<Variable> expanded = new HashSet<>();

    Following(Planning planning, Progress progress) {
        this.planning = planning;
        this.progress = progress;
        estimates = planning.estimates;
        sizes = new EdgeSizes(estimates, progress);
        draft = progress.draft;
    }

    boolean isPossible(Pattern.Edge edge) {
        Pattern.Hops hops = edge.hops();
        // Weights are added from left to right: with floats, the order shows.
        boolean placed =
                Edges.selection(edge).isFunction()
                        ? progress.hasBothEnds(edge)
                        : progress.isBound(edge.from()) || (progress.isBound(edge.to()) && !Edges.isWeighted(edge));
        if (!placed || hops == null) {
            return placed;
        }
        Set<Variable> needs = progress.conditions.needs(new Expr.And(hops.pathPredicates()));
        Arrays.asList(edge.from(), edge.variable(), edge.to(), hops.measure()).forEach(needs::remove);
        pathsTestedBy(edge).forEach(path -> needs.remove(path.target()));
        Set<Variable> onTheWay = progress.conditions.needs(new Expr.And(hops.localExpressions()));
        onTheWay.removeAll(hops.locals());
        return draft.bound.containsAll(needs) && draft.bound.containsAll(onTheWay);
    }

    Search.Move move(Pattern.Edge edge) {
        boolean into = progress.hasBothEnds(edge);
        Variable near = progress.isBound(edge.from()) ? edge.from() : edge.to();
        Run run = ignoresRepeats() && !into ? Run.from(edge, progress) : null;
        if (run != null && pays(run)) {
            return reach(run);
        }
        double cost =
                Estimates.LIST
                        + (into
                                ? Math.min(sizes.fanOut(edge, edge.from()), sizes.fanOut(edge, edge.to())) / 2
                                : sizes.fanOut(edge, near));
        if (Edges.selection(edge) != Pattern.Selection.ALL) {
            cost = costOfSelecting(edge, near, into);
        } else if (!into && Edges.direction(edge, near) == Direction.INCOMING) {
            cost *= AGAINST_DIRECTION;
        }
        Pattern.Edge closing = planning.rewrites && !into ? closing(edge, near) : null;
        if (closing != null) {
            return intersect(edge, near, closing, cost);
        }
        return new Search.Move(
                draft.rows * cost,
                edge.hops() == null
                        ? () -> expand(edge, near, planning.rewrites && !into)
                        : () -> traverse(edge, near));
    }

    /// Follows an edge whose relationship is bound.
    void resolve(Pattern.Edge edge) {
        BoundEdges.resolve(edge, draft, planning);
        arrive(edge, progress.rivals(edge));
    }

    /// A single hop that joins the far end of another to a node that is bound, where the first finds enough to
    /// intersect.
    private Pattern.@Nullable Edge closing(Pattern.Edge edge, Variable near) {
        Variable far = Edges.otherEnd(edge, near);
        return edge.hops() != null || sizes.fanOut(edge, near) < SHORTEST_INTERSECTION
                ? null
                : progress.unfollowed.stream()
                        .filter(
                                other ->
                                        other.hops() == null
                                                && !other.equals(edge)
                                                && (other.from().equals(far) || other.to().equals(far))
                                                && progress.isBound(Edges.otherEnd(other, far)))
                        .findFirst()
                        .orElse(null);
    }

    /// Closing a cycle costs less than any test of the node, so it comes first, even before labels that must be read.
    private Search.Move intersect(Pattern.Edge edge, Variable near, Pattern.Edge closing, double costOfHop) {
        Variable far = Edges.otherEnd(edge, near);
        Variable anchor = Edges.otherEnd(closing, far);
        double hops = sizes.fanOut(edge, near);
        double sieved = Estimates.LIST + sizes.fanOut(closing, anchor) + hops / 2;
        double probed = hops * (Estimates.LIST + sizes.fanOut(closing, far) / 2);
        Heading heading = new Heading(Edges.direction(edge, near), edge.types(), progress.labels(far));
        return new Search.Move(
                draft.rows * (costOfHop + Math.min(sieved, probed)),
                () -> {
                    expand(edge, near, estimates.labelledShare(heading) >= 1);
                    expand(closing, far, false);
                });
    }

    private void expand(Pattern.Edge edge, Variable near, boolean testsLabels) {
        boolean into = progress.hasBothEnds(edge);
        Variable far = Edges.otherEnd(edge, near);
        List<String> labels = testsLabels ? takeLabels(far) : List.of();
        Heading heading = new Heading(Edges.direction(edge, near), edge.types(), labels);
        List<Pattern.Edge> rivals = new ArrayList<>(progress.rivals(edge));
        List<Variable> taken = rivals.stream().map(Pattern.Edge::variable).filter(expanded::contains).toList();
        rivals.removeIf(rival -> taken.contains(rival.variable()));

        draft.addGrowing(
                new Op.Expand(near, edge.variable(), far, heading, taken, into),
                into ? sizes.chanceOfMatch(edge, near) : sizes.fanOut(edge, near) * estimates.labelledShare(heading));
        if (planning.rewrites) {
            expanded.add(edge.variable());
        }
        arrive(edge, rivals);
    }

    private void traverse(Pattern.Edge edge, Variable near) {
        boolean into = progress.hasBothEnds(edge);
        boolean findsAll = Edges.selection(edge) == Pattern.Selection.ALL;
        // A search for all paths avoids its rivals. One that selects must not, as it would then select others.
        List<Pattern.Edge> rivals = progress.rivals(edge);
        List<Variable> excluded = findsAll ? rivals.stream().map(Pattern.Edge::variable).toList() : List.of();
        List<Expr> endPredicates =
                Edges.selection(edge).isSelector() && !into ? takeConditionsOn(Edges.otherEnd(edge, near)) : List.of();
        boolean listed = isListNeeded(edge);
        Pattern.Edge sought = into && !listed && ignoresRepeats() ? anyOne(edge) : edge;
        boolean deterministic = Planning.isDeterministic(new Expr.And(requireNonNull(edge.hops()).localExpressions()));
        Walk walk = new Walk(sought, !near.equals(edge.from()), into, listed, excluded, deterministic);
        draft.addGrowing(
                new Op.Traverse(walk, pathsTestedBy(edge), endPredicates),
                findsAll
                        ? (into ? sizes.chanceOfMatch(edge, near) : sizes.fanOut(edge, near))
                        : into ? 1 : sizes.endsInReach(edge, near));
        arrive(edge, findsAll ? List.of() : rivals);
    }

    /// If any trail between two nodes will do, the shortest is the quickest to find.
    private static Pattern.Edge anyOne(Pattern.Edge edge) {
        Pattern.Hops hops = requireNonNull(edge.hops());
        if (!Edges.isSimpleRepetition(edge) || hops.min() > 1 || hops.max() < 1) {
            return edge;
        }
        Pattern.Hops shortest = new Pattern.Hops(hops.segments().getFirst(), Pattern.Selection.SHORTEST);
        return edge.with(shortest);
    }

    /// A frontier serves one row at a time, so many rows with few trails each are better expanded in batches.
    private boolean pays(Run run) {
        double trails = 1;
        Variable near = run.course().start();
        for (Pattern.Edge edge : run.edges()) {
            trails *= edge.hops() == null ? sizes.fanOut(edge, near) : MANY;
            near = Edges.otherEnd(edge, near);
        }
        return run.course().pooled() || draft.rows < MANY || trails >= MANY;
    }

    /// No length has more nodes than the graph does.
    private Search.Move reach(Run run) {
        Course course = run.course();
        double most = estimates.nodes(null) * (course.pooled() ? 1 : draft.rows);
        double cost = 0;
        double rows = draft.rows;
        Variable near = course.start();
        for (Pattern.Edge edge : run.edges()) {
            double hops = rows * sizes.fanOut(edge, near);
            cost += rows * Estimates.LIST + hops;
            near = Edges.otherEnd(edge, near);
            rows = Math.min(most, hops);
            for (Conditions.Condition condition : run.solves()) {
                boolean onThisHop = condition.needs.contains(near) || condition.needs.contains(edge.variable());
                rows *=
                        onThisHop && Edges.label(near, condition) == null
                                ? estimates.selectivity(condition.predicate)
                                : 1;
            }
        }
        double growth = rows / draft.rows;
        return new Search.Move(
                cost,
                () -> {
                    draft.carried = List.of(course.start());
                    draft.addGrowing(new Op.Reach(course), growth);
                    draft.bound.add(course.end());
                    progress.open.removeAll(run.solves());
                    progress.unfollowed.removeAll(run.edges());
                    progress.hidden.addAll(run.hidden());
                });
    }

    /// Binds an edge's variables, and keeps it from using a relationship that one of `rivals` has.
    private void arrive(Pattern.Edge edge, List<Pattern.Edge> rivals) {
        if (!rivals.isEmpty()) {
            draft.add(new Op.Filter(rivals.stream().map(other -> Edges.differ(edge, other, planning)).toList()));
        }
        if (edge.hops() != null && edge.hops().measure() != null) {
            draft.bound.add(edge.hops().measure());
        }
        Collections.addAll(draft.bound, edge.from(), edge.variable(), edge.to());
        progress.unfollowed.remove(edge);
        progress.followed.add(edge);
    }

    /// A sweep follows the relationships of every node in reach, and on average half of them to find a given end. Only
    /// the plainest search meets in the middle.
    private double costOfSelecting(Pattern.Edge edge, Variable near, boolean into) {
        double sweep = sizes.endsInReach(edge, near) * (Estimates.LIST + sizes.degree(edge, near));
        boolean meets = !Edges.isWeighted(edge) && requireNonNull(edge.hops()).count() == 1;
        return !into ? sweep : meets ? Math.sqrt(sweep) : sweep / 2;
    }

    private boolean ignoresRepeats() {
        return progress.demand.repeats() == Demand.Repeats.IGNORED;
    }

    private List<String> takeLabels(Variable node) {
        List<String> labels = Edges.labels(node, progress.open);
        progress.open.removeIf(condition -> Edges.label(node, condition) != null);
        return labels;
    }

    /// The conditions that wait for nothing but this node.
    private List<Expr> takeConditionsOn(Variable node) {
        Set<Variable> known = new HashSet<>(draft.bound);
        known.add(node);
        return progress.takeConditions(known);
    }

    private List<Step.Assignment> pathsTestedBy(Pattern.Edge edge) {
        Set<Variable> tested = progress.conditions.needs(new Expr.And(requireNonNull(edge.hops()).pathPredicates()));
        return progress.pattern.paths().stream()
                .filter(path -> tested.contains(path.target()))
                .filter(path -> Exprs.freeVariables(path.value()).contains(edge.variable()))
                .toList();
    }

    private boolean isListNeeded(Pattern.Edge edge) {
        Variable list = edge.variable();
        return progress.demand.needs().test(list)
                || (Edges.selection(edge) != Pattern.Selection.ALL && !progress.rivals(edge).isEmpty())
                || Steps.expressions(new Step.Match(progress.pattern, false)).stream()
                        .anyMatch(expr -> Exprs.freeVariables(expr).contains(list))
                || !progress.leavesRivalsAlone(List.of(edge));
    }
}
