package dev.weft.cypher.planner;

import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Exprs;
import dev.weft.cypher.bound.Pattern;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.path.Course;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// A chain of edges that one [Course] can follow, because nothing outside it looks at its relationships or inner nodes.
///
/// @param solves the conditions that its hops test
/// @param hidden the variables that it never binds
record Run(Course course, List<Pattern.Edge> edges, List<Conditions.Condition> solves, Set<Variable> hidden) {
    /// The longest run that starts with an edge that has one end bound, if there is one worth having.
    static @Nullable Run from(Pattern.Edge first, Progress progress) {
        Variable start = progress.isBound(first.from()) ? first.from() : first.to();
        List<Pattern.Edge> edges = new ArrayList<>();
        Variable end = start;
        for (Pattern.Edge edge = first;
                edge != null && edges.size() < Course.MOST_LEVELS;
                edge = onward(end, edges, progress)) {
            end = Edges.otherEnd(edge, end);
            if (progress.isBound(end) || (edge.hops() != null && !Edges.isSimpleRepetition(edge))) {
                break;
            }
            edges.add(edge);
        }
        Run run = null;
        for (int length = edges.size(); run == null && length >= (first.hops() == null ? 2 : 1); length--) {
            List<Pattern.Edge> some = List.copyOf(edges.subList(0, length));
            run = progress.leavesRivalsAlone(some) ? of(start, some, progress) : null;
        }
        return run;
    }

    private static Pattern.@Nullable Edge onward(Variable node, List<Pattern.Edge> edges, Progress progress) {
        List<Pattern.Edge> onward =
                progress.unfollowed.stream()
                        .filter(edge -> !edges.contains(edge) && (edge.from().equals(node) || edge.to().equals(node)))
                        .toList();
        boolean goesOn =
                edges.getLast().hops() == null
                        && onward.size() == 1
                        && onward.getFirst().clause() == edges.getLast().clause()
                        && !onward.getFirst().from().equals(onward.getFirst().to());
        return goesOn ? onward.getFirst() : null;
    }

    private static @Nullable Run of(Variable start, List<Pattern.Edge> edges, Progress progress) {
        Set<Variable> hidden = new HashSet<>();
        List<Conditions.Condition> solves = new ArrayList<>();
        List<Pattern.Segment> segments = new ArrayList<>();
        Variable end = start;
        for (Pattern.Edge edge : edges) {
            if (!end.equals(start)) {
                hidden.add(end);
            }
            hidden.add(edge.variable());
            Pattern.Segment segment = segment(edge, end, edge.equals(edges.getLast()), solves, progress);
            if (segment == null) {
                return null;
            }
            segments.add(segment);
            end = Edges.otherEnd(edge, end);
        }
        Set<Variable> read = progress.readApartFrom(edges, solves);
        if (hidden.stream().anyMatch(progress.demand.needs().or(read::contains))) {
            return null;
        }
        List<Variable> excluded =
                edges.stream()
                        .flatMap(edge -> progress.rivals(edge).stream())
                        .map(Pattern.Edge::variable)
                        .distinct()
                        .toList();
        segments.forEach(segment -> read.addAll(outerVariables(segment)));
        Demand demand = progress.demand;
        boolean pooled =
                demand.inAnyOrder()
                        && !demand.stopsEarly()
                        && progress.draft.rows >= 2
                        && excluded.isEmpty()
                        && progress.draft.live(demand.needs().or(read::contains)).isEmpty();
        Course course = new Course(start, end, segments, excluded, pooled, demand.stopsEarly());
        if (pooled && !course.isFeasible()) {
            course = new Course(start, end, segments, excluded, false, false);
        }
        return course.isFeasible() ? new Run(course, edges, solves, hidden) : null;
    }

    /// An edge as it is met from `near`. A single hop takes over the conditions that look no further than it.
    private static Pattern.@Nullable Segment segment(
            Pattern.Edge edge, Variable near, boolean isLast, List<Conditions.Condition> solves, Progress progress) {
        if (edge.hops() != null) {
            Pattern.Segment segment = edge.hops().segments().getFirst();
            boolean ready = progress.knows(outerVariables(segment));
            return !ready ? null : near.equals(edge.from()) ? segment : segment.reversed();
        }
        Variable far = Edges.otherEnd(edge, near);
        List<Expr> predicates = new ArrayList<>();
        for (Conditions.Condition condition : progress.open) {
            Set<Variable> waitsFor = new HashSet<>(condition.needs);
            waitsFor.removeIf(progress::isBound);
            // The last node's own conditions are better tested afterwards, once for each end.
            boolean onlyOnEnd = isLast && waitsFor.equals(Set.of(far)) && Edges.label(far, condition) == null;
            if (Set.of(near, edge.variable(), far).containsAll(waitsFor)
                    && !onlyOnEnd
                    && !solves.contains(condition)
                    && Planning.isDeterministic(condition.predicate)
                    && !Planning.contains(condition.predicate, Expr.Subquery.class::isInstance)) {
                solves.add(condition);
                predicates.add(condition.predicate);
            }
        }
        Pattern.Leg leg = new Pattern.Leg(edge.variable(), Edges.direction(edge, near), edge.types());
        return new Pattern.Segment(1, 1, List.of(near, far), List.of(leg), predicates);
    }

    private static Set<Variable> outerVariables(Pattern.Segment segment) {
        Set<Variable> variables = Exprs.freeVariables(new Expr.And(segment.predicates()));
        segment.locals().forEach(variables::remove);
        return variables;
    }
}
