package dev.weft.cypher.bind;

import dev.weft.cypher.ast.Expression;
import dev.weft.cypher.ast.Name;
import dev.weft.cypher.ast.PathPattern;
import dev.weft.cypher.ast.PathPattern.Algorithm;
import dev.weft.cypher.ast.PathPattern.Link;
import dev.weft.cypher.ast.PathPattern.Traversal;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Pattern;
import dev.weft.cypher.bound.Pattern.Selection;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Variable;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/// Flattens the paths of one MATCH into a [Pattern], declaring their new variables.
final class MatchBinder {
    /// A path with a variable for each of its nodes and links.
    record Path(PathPattern written, List<Variable> nodes, List<Variable> links, List<Symbol> names) {}

    private final Scope scope;
    private final Binding binding;
    private final int firstNewSlot;
    private final Set<Variable> nodes = new LinkedHashSet<>();
    private final Set<String> relationships = new HashSet<>();
    private final List<Pattern.Edge> edges = new ArrayList<>();
    private final List<Expr> predicates = new ArrayList<>();
    private final NamedPaths namedPaths = new NamedPaths();

    /// The repeated links of which every path is wanted.
    private final List<Stretch> stretches = new ArrayList<>();

    private final List<ShortestPathFilters> shortestPaths = new ArrayList<>();

    MatchBinder(Scope scope) {
        this.scope = scope;
        this.binding = scope.binding;
        this.firstNewSlot = binding.slots();
    }

    /// The step is to be built once it is known which of the named paths are used.
    Supplier<Step> bind(List<PathPattern> written, @Nullable Expression where, boolean optional) {
        // A condition on one element may name a later one, so all are declared first.
        List<Path> paths = new ArrayList<>();
        for (PathPattern path : written) {
            paths.add(declare(path));
        }
        for (Path path : paths) {
            constrain(path);
        }
        for (Stretch stretch : stretches) {
            stretch.defer(namedPaths.usedVariables(), predicates);
        }
        if (where != null) {
            require(where);
        }
        for (ShortestPathFilters filters : shortestPaths) {
            filters.absorb(predicates);
        }
        return () ->
                new Step.Match(new Pattern(List.copyOf(nodes), edges, namedPaths.assignments(), predicates), optional);
    }

    private Path declare(PathPattern path) {
        List<Variable> pathNodes = new ArrayList<>();
        List<Variable> links = new ArrayList<>();
        for (int i = 0; i < path.nodes().size(); i++) {
            if (i > 0) {
                links.add(declare(path.links().get(i - 1), path.search()));
            }
            pathNodes.add(variable(path.nodes().get(i).name(), Type.NODE));
        }
        if (path.search().isSelector()) {
            Collections.addAll(nodes, pathNodes.getFirst(), pathNodes.getLast());
            separateWaypoints(pathNodes);
        } else {
            nodes.addAll(pathNodes);
        }
        List<Symbol> names = new ArrayList<>();
        if (path.name() != null) {
            names.add(scope.declare(path.name(), Type.PATH));
        }
        for (Name subpath : path.subpaths()) {
            names.add(scope.declare(subpath, Type.PATH));
        }
        return new Path(path, pathNodes, links, names);
    }

    /// The search gives each node between the ends its value, so none of them may have one already.
    private void separateWaypoints(List<Variable> pathNodes) {
        for (int i = 1; i < pathNodes.size() - 1; i++) {
            Variable node = pathNodes.get(i);
            if (node.slot() < firstNewSlot || nodes.contains(node) || pathNodes.indexOf(node) < i) {
                pathNodes.set(i, PatternElements.copy(node, binding, predicates));
            }
        }
    }

    private Variable declare(Link link, PathPattern.Search search) {
        if (link.body() != null) {
            relationships.addAll(SegmentBinder.declareGroups(link.body(), scope));
        }
        if (link.traversal() != null && link.traversal().total() != null) {
            scope.declare(link.traversal().total(), Type.ANY);
        }
        boolean many = link.length() != null;
        Name name = link.relationship().name();
        Variable named = variable(name, many ? Type.listOf(Type.RELATIONSHIP) : Type.RELATIONSHIP);
        boolean repeated = name != null && !relationships.add(name.text());
        boolean searched = many || search != PathPattern.Search.ALL;
        // The edge gets a variable of its own, so the planner never searches for what is bound, or for one edge twice.
        return repeated || (searched && named.slot() < firstNewSlot)
                ? PatternElements.copy(named, binding, predicates)
                : named;
    }

    private Variable variable(@Nullable Name name, Type type) {
        if (name == null) {
            return PatternElements.anonymous(binding);
        }
        Symbol symbol = scope.find(name.text(), name.span());
        return symbol == null
                ? scope.define(name.text(), type).use()
                : PatternElements.reuse(symbol, name, type.kind(), binding);
    }

    private void constrain(Path path) {
        PathPattern written = path.written();
        boolean selected = written.search().isSelector() && !written.links().isEmpty();
        boolean function = written.search() != PathPattern.Search.ALL && !written.search().isSelector();
        List<Variable> hops = function ? List.of(addShortest(path)) : path.links();
        for (int i = 0; i < written.nodes().size(); i++) {
            if (i > 0 && written.search() == PathPattern.Search.ALL) {
                edges.add(edge(path, i - 1));
            }
            PatternElements.constrain(written.nodes().get(i), path.nodes().get(i), Type.NODE, scope, predicates);
        }
        for (Expression condition : written.conditions()) {
            require(condition);
        }
        if (selected) {
            edges.add(new SelectorBinder(scope, path, namedPaths).bind(predicates));
        } else {
            for (Symbol name : path.names()) {
                namedPaths.add(name, path.nodes().getFirst(), hops);
            }
        }
    }

    private void require(Expression condition) {
        Build.addConjuncts(new ExpressionBinder(scope).predicate(condition), predicates);
    }

    /// Returns the list of the path's relationships.
    private Variable addShortest(Path path) {
        PathPattern written = path.written();
        if (written.links().size() != 1 || written.links().getFirst().traversal() != null) {
            throw binding.error(written.span(), "A shortest path needs a pattern with a single, plain relationship");
        }
        Link link = written.links().getFirst();
        PathPattern.Length length = link.length();
        if (length != null && length.min() > 1) {
            throw binding.error(written.span(), "A shortest path cannot have a minimal length other than 0 or 1");
        }
        SegmentBinder binder = new SegmentBinder(scope, link);
        Pattern.Segment segment = length == null ? binder.segment(1, 1) : binder.segment(length.min(), length.max());
        Variable named = path.links().getFirst();
        Variable list = length == null ? PatternElements.anonymous(binding) : named;
        if (length == null) {
            namedPaths.add(named, Build.call("head", new Expr.Ref(list)));
        }
        Selection selection =
                written.search() == PathPattern.Search.SHORTEST_PATH ? Selection.ANY_SHORTEST : Selection.ALL_SHORTEST;
        Pattern.Hops hops = new Pattern.Hops(segment, selection);
        edges.add(Pattern.Edge.of(list, path.nodes().getFirst(), path.nodes().getLast(), hops));
        Symbol name = path.names().isEmpty() ? null : path.names().getFirst();
        shortestPaths.add(new ShortestPathFilters(edges.getLast(), named, name));
        return list;
    }

    private Pattern.Edge edge(Path path, int index) {
        Link link = path.written().links().get(index);
        Variable variable = path.links().get(index);
        Variable from = path.nodes().get(index);
        Variable to = path.nodes().get(index + 1);
        PathPattern.Length length = link.length();
        if (length == null) {
            PatternElements.constrain(link.relationship(), variable, Type.RELATIONSHIP, scope, predicates);
            List<String> types = LabelBinder.alternatives(link.relationship().labels());
            return new Pattern.Edge(variable, from, to, link.direction(), types, null);
        }
        SegmentBinder binder = new SegmentBinder(scope, link);
        Traversal traversal = link.traversal();
        if (traversal != null && traversal.algorithm() == Algorithm.BFS) {
            // The start is its own nearest node, and a lower bound only leaves out those that are too near.
            predicates.add(Build.call("<>", new Expr.Ref(from), new Expr.Ref(to)));
            if (length.min() > 1) {
                Expr size = Build.call("size", new Expr.Ref(variable));
                predicates.add(Build.call(">=", size, Stretch.number(length.min())));
            }
            Pattern.Hops nearest = new Pattern.Hops(binder.segment(0, length.max()), Selection.SHORTEST);
            return Pattern.Edge.of(variable, from, to, nearest);
        }
        Pattern.Segment segment = binder.segment(length.min(), length.max());
        if (traversal != null && traversal.weight() != null) {
            return Pattern.Edge.of(variable, from, to, lightest(segment, binder.weight(traversal.weight()), traversal));
        }
        stretches.add(new Stretch(binding, segment, from, variable));
        binder.addGroups(stretches.getLast(), namedPaths);
        binder.constrainNeighbours(from, to, predicates);
        return Pattern.Edge.of(variable, from, to, new Pattern.Hops(segment, Selection.ALL));
    }

    private Pattern.Hops lightest(Pattern.Segment segment, Typed weight, Traversal traversal) {
        Name total = traversal.total();
        return new Pattern.Hops(
                List.of(segment),
                List.of(),
                traversal.algorithm() == Algorithm.WSHORTEST ? Selection.ANY_LIGHTEST : Selection.ALL_LIGHTEST,
                1,
                List.of(),
                weight.expr(),
                total == null ? null : scope.resolve(total.text(), total.span()).use());
    }
}
