package dev.weft.cypher.planner;

import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Exprs;
import dev.weft.cypher.bound.Pattern;
import dev.weft.cypher.bound.Variable;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/// How far a [Search] has got with its pattern.
final class Progress {
    final Pattern pattern;
    final Conditions conditions;
    final Demand demand;
    final Draft draft;

    /// They are counted at the end, and are not among the `unfollowed`.
    final List<Leaf> leaves;

    final List<Conditions.Condition> open;
    final List<Pattern.Edge> unfollowed;

    /// Those whose variables are bound.
    final List<Pattern.Edge> followed = new ArrayList<>();

    /// The variables that will never be bound, as no one needs them.
    final Set<Variable> hidden = new HashSet<>();

    /// The nodes that were scanned or sought, not reached by an edge.
    final Set<Variable> lookedUp = new HashSet<>();

    Progress(Pattern pattern, Conditions conditions, Demand demand, List<Leaf> leaves, Draft draft) {
        this.pattern = pattern;
        this.conditions = conditions;
        this.demand = demand;
        this.leaves = leaves;
        this.draft = draft;
        open = new ArrayList<>(conditions.all);
        unfollowed = new ArrayList<>(pattern.edges());
        for (Leaf leaf : leaves) {
            open.removeAll(leaf.solves());
            unfollowed.remove(leaf.edge());
            hidden.add(leaf.node());
        }
    }

    boolean isBound(Variable variable) {
        return draft.bound.contains(variable);
    }

    boolean hasBothEnds(Pattern.Edge edge) {
        return isBound(edge.from()) && isBound(edge.to());
    }

    /// Whether those of the variables that the pattern binds are bound by now.
    boolean knows(Set<Variable> variables) {
        return Conditions.variablesOf(pattern).stream().filter(variables::contains).allMatch(this::isBound);
    }

    /// The edges already followed whose relationships an edge must avoid.
    List<Pattern.Edge> rivals(Pattern.Edge edge) {
        return followed.stream().filter(other -> Edges.mayShare(edge, other)).toList();
    }

    /// Whether no edge that is to come after these must avoid their relationships.
    boolean leavesRivalsAlone(List<Pattern.Edge> edges) {
        return edgesAfter(edges).noneMatch(other -> edges.stream().anyMatch(edge -> Edges.mayShare(edge, other)));
    }

    /// What the rest of the pattern reads, binds or must avoid, once some edges have been followed and some conditions
    /// tested.
    Set<Variable> readApartFrom(List<Pattern.Edge> edges, List<Conditions.Condition> tested) {
        Set<Variable> read = new HashSet<>();
        for (Pattern.Edge edge : edgesAfter(edges).toList()) {
            read.addAll(Edges.variables(edge));
            rivals(edge).forEach(rival -> read.add(rival.variable()));
        }
        pattern.paths().forEach(path -> read.addAll(Exprs.freeVariables(path.value())));
        for (Conditions.Condition condition : open) {
            if (!tested.contains(condition)) {
                read.addAll(condition.needs);
                read.addAll(Exprs.freeVariables(condition.predicate));
            }
        }
        return read;
    }

    /// Takes the conditions that wait for nothing but the variables that are `known`.
    List<Expr> takeConditions(Set<Variable> known) {
        List<Conditions.Condition> ready =
                open.stream().filter(condition -> known.containsAll(condition.needs)).toList();
        open.removeAll(ready);
        return ready.stream().map(condition -> condition.predicate).toList();
    }

    /// The labels that the pattern demands of a node.
    List<String> labels(Variable node) {
        return Edges.labels(node, conditions.all);
    }

    private Stream<Pattern.Edge> edgesAfter(List<Pattern.Edge> edges) {
        return Stream.concat(unfollowed.stream(), leaves.stream().map(Leaf::edge))
                .filter(edge -> !edges.contains(edge));
    }
}
