package dev.weft.cypher.planner;

import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.plan.Chain;
import dev.weft.cypher.plan.Op;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/// A chain in the making, and what is known about the rows at its end.
final class Draft {
    final Set<Variable> bound;

    /// The bound variables that the step being planned, or a later one, needs.
    List<Variable> carried = List.of();

    double rows;

    /// Whether there is certainly one row at most, in the whole run of the statement.
    boolean once;

    /// Whether a search looks a node up only if it has no edge to follow.
    boolean onlyFollows;

    /// A node that a search may only reach by an edge.
    @Nullable Variable notSought;

    private final List<Op> ops = new ArrayList<>();
    private final List<Double> estimatedRows = new ArrayList<>();
    private final IdentityHashMap<@Nullable Op, List<Variable>> live = new IdentityHashMap<>();
    private boolean writes;

    Draft(Set<Variable> bound, double rows, boolean once) {
        this.bound = new LinkedHashSet<>(bound);
        this.rows = rows;
        this.once = once;
    }

    /// An empty chain that is fed this one's rows.
    Draft branch() {
        Draft branch = new Draft(bound, rows, once);
        branch.onlyFollows = onlyFollows;
        branch.notSought = notSought;
        return branch;
    }

    /// Adds an op that gives one row at most for each that it takes.
    void add(Op op) {
        live.put(op, carried);
        ops.add(op);
        estimatedRows.add(rows);
        writes |= op.writes();
    }

    /// Adds an op that may give any number of rows for each.
    void addGrowing(Op op, double growth) {
        rows *= growth;
        once = false;
        add(op);
    }

    /// Continues with a [#branch] of this.
    void append(Draft branch) {
        ops.addAll(branch.ops);
        live.putAll(branch.live);
        estimatedRows.addAll(branch.estimatedRows);
        bound.addAll(branch.bound);
        rows = branch.rows;
        once = branch.once;
    }

    /// Comes after a page has been added.
    void followIndexOrder(Estimates estimates) {
        IndexOrder order = IndexOrder.of(ops, estimatedRows, estimates);
        if (order != null) {
            live.put(order.scan(), live.get(ops.set(order.at(), order.scan())));
        }
    }

    /// Comes before an aggregation is added.
    void keepExtreme(Step.Aggregate aggregate, Planning planning) {
        IndexOrder.keepExtreme(aggregate, ops, this, planning);
    }

    /// If all that the chain does is scan nodes, and `aggregate` only counts them, makes one op of the two.
    boolean countAtOnce(Step.Aggregate aggregate) {
        if (ops.size() != 1 || !(ops.getFirst() instanceof Op.ScanNodes scan) || !aggregate.keys().isEmpty()) {
            return false;
        }
        for (Step.Aggregation each : aggregate.aggregations()) {
            if (!each.function().equalsIgnoreCase("count")
                    || !each.arguments().stream().allMatch(new Expr.Ref(scan.node())::equals)) {
                return false;
            }
        }
        ops.set(
                0,
                new Op.CountNodes(
                        scan.label(), aggregate.aggregations().stream().map(Step.Aggregation::target).toList()));
        estimatedRows.set(0, rows);
        return true;
    }

    boolean has(Predicate<Op> test) {
        return ops.stream().anyMatch(test);
    }

    boolean writes() {
        return writes;
    }

    /// The bound variables that are `needed`.
    List<Variable> live(Predicate<Variable> needed) {
        return bound.stream().filter(needed).toList();
    }

    Chain finish() {
        live.put(null, carried);
        return new Chain(List.copyOf(ops), List.copyOf(estimatedRows), new IdentityHashMap<>(live), writes);
    }
}
