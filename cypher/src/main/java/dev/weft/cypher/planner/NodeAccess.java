package dev.weft.cypher.planner;

import static java.util.Objects.requireNonNull;

import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Exprs;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.function.entity.DynamicLabels;
import dev.weft.cypher.plan.Op;
import dev.weft.engine.schema.EntityKind;

import org.jspecify.annotations.Nullable;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// Chooses the cheapest way to find the nodes for a variable without following an edge.
final class NodeAccess {
    /// Of all nodes, for labels that only a row will name.
    private static final double SHARE_OF_A_LABEL = 0.2;

    /// Where looking at a node costs 1.
    private static final double OPENING_A_RANGE = 200;

    private final Variable node;
    private final Clues clues;
    private final Estimates estimates;
    private final Map<String, Conditions.Condition> labels = new LinkedHashMap<>();

    /// The rarest of the `labels`.
    private final @Nullable String label;

    private final Map<String, Conditions.Equation> equalities;

    private NodeAccess(Variable node, Clues clues) {
        this.node = node;
        this.clues = clues;
        this.estimates = clues.planning().estimates;
        for (Conditions.Condition condition : clues.open()) {
            String demanded = Edges.label(node, condition);
            if (demanded != null) {
                labels.put(demanded, condition);
            }
        }
        this.label = labels.keySet().stream().min(Comparator.comparingDouble(estimates::nodes)).orElse(null);
        this.equalities = Conditions.byKey(node, clues.equations());
    }

    static Access best(Variable node, Clues clues) {
        return requireNonNull(Disjunction.orSimple(node, clues, each -> new NodeAccess(node, each).choose()));
    }

    private Access choose() {
        Lookup byId = Lookup.byId(node, clues.equations());
        if (byId != null) {
            Op seek = new Op.SeekById(node, byId.values().getFirst(), byId.isByElementId());
            return new Access(byId.around(seek), byId.solves(), 0, byId.count());
        }
        IndexAccess seek = IndexAccess.seek(node, EntityKind.NODE, labels.keySet(), clues.equations(), estimates);
        List<Map<String, Conditions.Equation>> lookups = Conditions.lookups(node, clues.equations());
        boolean repeated = !clues.once() && !lookups.isEmpty();
        // Only a statement that does not write can build a table once it has started, for a label that a row names.
        boolean mayFindByName = label == null && (!repeated || (clues.planning().onlyReads && !equalities.isEmpty()));
        Access byName = mayFindByName && clues.planning().rewrites ? byDynamicLabels(repeated) : null;
        if (byName != null) {
            return byName;
        }
        // A lookup that may be repeated never scans: that is what makes an import quadratic. Nor does it open a range
        // where a probe would serve, which costs far less.
        if (repeated && seek != null) {
            return through(seek);
        }
        IndexAccess index = IndexAccess.better(seek, IndexAccess.range(node, EntityKind.NODE, labels.keySet(), clues));
        if (repeated && (index == null || !sparesTable(index))) {
            return hashed(lookups.getFirst());
        }
        if (index != null) {
            return through(index);
        }
        // Writers that keep coming with one row each are an import too, which a kept index will serve.
        boolean mayBeKept = label != null && !equalities.isEmpty() && !clues.planning().onlyReads;
        Op scan = mayBeKept ? find(new Expr.Literal(List.of(label)), false, false) : new Op.ScanNodes(node, label);
        return new Access(scan, with(List.of(), label), 0, estimates.nodes(label));
    }

    /// Whether a range finds no more than a table would, for too few rows to pay for one. A write between two ranges
    /// would have to be sorted in.
    private boolean sparesTable(IndexAccess range) {
        double rows = clues.draft().rows;
        // With no equality a table would be by an IN, and a range for each of an IN's values is planned as a union.
        boolean asNarrow =
                equalities.isEmpty()
                        ? range.op() instanceof Op.Union
                        : range.op() instanceof Op.ScanIndex scan && scan.leading().size() == equalities.size();
        return asNarrow
                && clues.planning().onlyReads
                && rows * OPENING_A_RANGE < Estimates.HASHING * estimates.nodes(label);
    }

    private Access through(IndexAccess index) {
        return new Access(index.op(), with(index.solves(), index.index().label()), 0, index.entitiesPerRow());
    }

    private Access hashed(Map<String, Conditions.Equation> byKey) {
        Lookup lookup = new Lookup(node, List.copyOf(byKey.values()));
        List<String> keys = List.copyOf(byKey.keySet());
        Op seek = new Op.SeekNodes(node, label, keys, lookup.values(), false);
        return new Access(
                lookup.around(seek),
                with(lookup.solves(), label),
                Estimates.HASHING * estimates.nodes(label),
                lookup.count() * (isWorthASample() ? estimates.nodesPerKey(label, keys) : nodesPerKey(byKey)));
    }

    /// A sample says nothing of what the statement is yet to create.
    private boolean isWorthASample() {
        return clues.hasEdgeTo(node) && !clues.planning().writes.addTo(clues.pattern());
    }

    private @Nullable Access byDynamicLabels(boolean repeated) {
        for (Conditions.Condition condition : clues.open()) {
            if (condition.predicate instanceof Expr.Call(String function, List<Expr> arguments)
                    && function.equals(DynamicLabels.HAS_LABELS)
                    && arguments.getFirst().equals(new Expr.Ref(node))
                    && arguments.getLast() instanceof Expr.Literal(Boolean any)
                    && clues.knows(arguments.get(1))
                    && Planning.isDeterministic(arguments.get(1))) {
                Expr names = new Expr.Call(DynamicLabels.NAMES, List.of(arguments.get(1)));

                double nodes =
                        equalities.isEmpty() ? SHARE_OF_A_LABEL * estimates.nodes(null) : nodesPerKey(equalities);
                return new Access(find(names, any, repeated), List.of(condition), 0, nodes);
            }
        }
        return null;
    }

    private Op find(Expr names, boolean any, boolean repeated) {
        List<Expr> values = equalities.values().stream().map(Conditions.Equation::value).toList();
        return new Op.FindNodes(node, names, any, List.copyOf(equalities.keySet()), values, repeated);
    }

    /// A value that comes from the row is taken to be a key. One that is the same for every row is a mere filter.
    private double nodesPerKey(Map<String, Conditions.Equation> byKey) {
        boolean constant = byKey.values().stream().allMatch(each -> Exprs.freeVariables(each.value()).isEmpty());
        return constant ? Math.max(1, estimates.nodes(label) * Math.pow(Estimates.EQUAL_SHARE, byKey.size())) : 1;
    }

    private List<Conditions.Condition> with(List<Conditions.Condition> solves, @Nullable String solvedLabel) {
        return Stream.concat(solves.stream(), Stream.ofNullable(labels.get(solvedLabel))).toList();
    }
}
