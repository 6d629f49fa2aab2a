package dev.weft.cypher.bind;

import dev.weft.cypher.ast.PathPattern;
import dev.weft.cypher.ast.PathPattern.Link;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Exprs;
import dev.weft.cypher.bound.Pattern;
import dev.weft.cypher.bound.Variable;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/// Turns a path that has a selector into a single edge between its two ends, with a segment for each link.
///
/// Whatever is written within the path applies before the selection, so each such predicate goes to the earliest place
/// in the search that can test it: a waypoint, a segment or the whole path. One that reads only the ends stays outside,
/// since paths are selected for each pair of ends.
final class SelectorBinder {
    private final Scope scope;
    private final MatchBinder.Path path;
    private final NamedPaths paths;
    private final Variable list;
    private final @Nullable Variable offsets;
    private final List<Stretch> stretches = new ArrayList<>();
    private final List<Pattern.Waypoint> waypoints = new ArrayList<>();
    private final List<Expr> pathPredicates = new ArrayList<>();

    /// The segments of the links that don't repeat. Their variables are the path's own.
    private final List<Pattern.Segment> fixed = new ArrayList<>();

    /// The nodes and relationships between the ends.
    private final Map<Variable, Supplier<Expr>> interior = new LinkedHashMap<>();

    SelectorBinder(Scope scope, MatchBinder.Path path, NamedPaths paths) {
        this.scope = scope;
        this.path = path;
        this.paths = paths;
        List<Link> links = path.written().links();
        boolean single = links.size() == 1;
        list =
                single && links.getFirst().length() != null
                        ? path.links().getFirst()
                        : PatternElements.anonymous(scope.binding);
        offsets = single ? null : PatternElements.anonymous(scope.binding);
    }

    /// Takes from `predicates` those that the search must test.
    Pattern.Edge bind(List<Expr> predicates) {
        PathPattern written = path.written();
        for (int i = 0; i < written.links().size(); i++) {
            addLink(i, predicates);
        }
        Variable from = path.nodes().getFirst();
        path.names().forEach(name -> paths.add(name, from, List.of(list)));

        Set<Variable> late = new HashSet<>(interior.keySet());
        late.add(list);
        late.addAll(paths.usedVariables());
        stretches.forEach(stretch -> stretch.defer(late, pathPredicates));
        predicates.removeIf(predicate -> place(predicate, late));
        deriveInterior();

        Pattern.Selection selection =
                written.search() == PathPattern.Search.SHORTEST
                        ? Pattern.Selection.SHORTEST
                        : Pattern.Selection.SHORTEST_GROUPS;
        List<Pattern.Segment> segments = stretches.stream().map(Stretch::segment).toList();
        return Pattern.Edge.of(
                list,
                from,
                path.nodes().getLast(),
                new Pattern.Hops(segments, waypoints, selection, written.count(), pathPredicates, null, offsets));
    }

    private void addLink(int index, List<Expr> predicates) {
        Link link = path.written().links().get(index);
        if (link.traversal() != null && link.traversal().algorithm() != PathPattern.Algorithm.DFS) {
            throw scope.binding.error(
                    link.relationship().span(), "*" + link.traversal().algorithm() + " cannot be used with a selector");
        }
        Variable variable = path.links().get(index);
        Variable left = path.nodes().get(index);
        PathPattern.Length length = link.length();
        Stretch stretch;
        if (length == null) {
            PatternElements.constrain(link.relationship(), variable, Type.RELATIONSHIP, scope, predicates);
            List<Variable> nodes = List.of(localNode(index), localNode(index + 1));
            fixed.add(new Pattern.Segment(1, 1, nodes, List.of(SegmentBinder.leg(link, variable)), new ArrayList<>()));
            stretch = stretch(fixed.getLast(), index);
            interior.put(variable, () -> stretch.first(variable));
        } else {
            SegmentBinder binder = new SegmentBinder(scope, link);
            stretch = stretch(binder.segment(length.min(), length.max()), index);
            binder.addGroups(stretch, paths);
            binder.constrainNeighbours(left, path.nodes().get(index + 1), predicates);
            if (!variable.equals(list)) {
                interior.put(variable, () -> stretch.all(stretch.segment().legs().getFirst().relationship()));
            }
        }
        stretches.add(stretch);
        if (index > 0) {
            waypoints.add(new Pattern.Waypoint(left, new ArrayList<>()));
            interior.put(left, () -> stretch.first(stretch.segment().nodes().getFirst()));
        }
    }

    /// The ends belong to the pattern around the search.
    private Variable localNode(int index) {
        return index == 0 || index == path.links().size()
                ? PatternElements.anonymous(scope.binding)
                : path.nodes().get(index);
    }

    private Stretch stretch(Pattern.Segment segment, int index) {
        Variable from = path.nodes().getFirst();
        if (offsets == null) {
            return new Stretch(scope.binding, segment, from, list);
        }
        Expr start = Build.call("[]", new Expr.Ref(offsets), Stretch.number(index));
        Expr end = Build.call("[]", new Expr.Ref(offsets), Stretch.number(index + 1));
        return new Stretch(scope.binding, segment, from, list, start, end);
    }

    private boolean place(Expr predicate, Set<Variable> late) {
        Set<Variable> read = Exprs.freeVariables(predicate);
        read.retainAll(late);
        return !read.isEmpty() && placeFor(read).add(predicate);
    }

    private List<Expr> placeFor(Set<Variable> read) {
        for (Pattern.Waypoint waypoint : waypoints) {
            if (read.equals(Set.of(waypoint.node()))) {
                return waypoint.predicates();
            }
        }
        for (Pattern.Segment segment : fixed) {
            if (segment.locals().containsAll(read)) {
                return segment.predicates();
            }
        }
        return pathPredicates;
    }

    private void deriveInterior() {
        Set<Variable> tested = Exprs.freeVariables(new Expr.And(pathPredicates));
        interior.forEach(
                (variable, value) -> {
                    if (tested.contains(variable) || scope.own().containsKey(variable.name())) {
                        paths.add(variable, value.get());
                    }
                });
    }
}
