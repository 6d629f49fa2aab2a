package dev.weft.cypher.planner;

import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.plan.Limit;
import dev.weft.cypher.plan.Op;
import dev.weft.cypher.plan.Relation;
import dev.weft.engine.graph.Statistics;
import dev.weft.engine.schema.EntityKind;

import org.jspecify.annotations.Nullable;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/// Has a scan follow an index, where that lets an ORDER BY with a LIMIT end it early.
///
/// The sort stays in the plan, and tells the scan how far it still has to go. So ties, later keys and whatever the ops
/// between do to the rows need no care here.
///
/// @param at the place in the chain of the op that `scan` replaces
record IndexOrder(int at, Op.ScanIndex scan) {
    /// If fewer of the scan's rows than this reach the sort, it would have to go far, and is better shared out.
    private static final double LEAST_SHARE_SORTED = 0.01;

    /// Likewise if it is run for more rows than this.
    private static final double MOST_ROWS_BEFORE = 10;

    /// Given the ops so far, if they end in a sort and a page. Null if no index helps.
    static @Nullable IndexOrder of(List<Op> ops, List<Double> rows, Estimates estimates) {
        int sortAt = ops.size() - 2;
        if (sortAt < 1
                || !(ops.getLast() instanceof Op.Page page && page.step().limit() != null)
                || !(ops.get(sortAt) instanceof Op.Sort sort)) {
            return null;
        }
        Step.SortKey first = sort.keys().getFirst();
        if (!(definition(new Expr.Ref(first.variable()), ops)
                instanceof Expr.Property(Expr.Ref(Variable entity), String key))) {
            return null;
        }
        Op.ScanIndex.Order order = first.descending() ? Op.ScanIndex.Order.DESCENDING : Op.ScanIndex.Order.ASCENDING;
        boolean requiresValue = false;
        for (int at = sortAt - 1; at >= 0 && ops.get(at).isRowWise(); at--) {
            // The nodes that lack the key would come first in descending order.
            requiresValue |=
                    ops.get(at) instanceof Op.Filter filter && filter.predicates().contains(hasValue(entity, key));
            Op.ScanIndex scan = inOrder(ops.get(at), entity, key, order, requiresValue, estimates);
            if (scan != null) {
                boolean endsEarly =
                        rows.get(sortAt) >= LEAST_SHARE_SORTED * rows.get(at)
                                && (at == 0 || rows.get(at - 1) <= MOST_ROWS_BEFORE);
                return endsEarly ? new IndexOrder(at, scan) : null;
            }
        }
        return null;
    }

    /// If all that a chain does is scan, and `aggregate` only wants the least or the greatest of an indexed key, has it
    /// pass on just the first row in that order.
    static void keepExtreme(Step.Aggregate aggregate, List<Op> ops, Draft draft, Planning planning) {
        Step.Aggregation only =
                aggregate.keys().isEmpty() && aggregate.aggregations().size() == 1
                        ? aggregate.aggregations().getFirst()
                        : null;
        boolean greatest = only != null && only.function().equalsIgnoreCase("max");
        if (only == null
                || !(greatest || only.function().equalsIgnoreCase("min"))
                || !(definition(only.arguments().getFirst(), ops) instanceof Expr.Property property)
                || !(property.target() instanceof Expr.Ref(Variable entity))
                || ops.isEmpty()
                || inOrder(ops.getFirst(), entity, property.key(), Op.ScanIndex.Order.ANY, true, planning.estimates)
                        == null
                || !ops.stream().skip(1).allMatch(op -> op instanceof Op.Project || isOnlyOf(property, op))) {
            return;
        }
        draft.add(new Op.Filter(List.of(hasValue(entity, property.key()))));
        Variable value = planning.newVariable();
        planning.project(draft, List.of(new Step.Assignment(value, property)));
        List<Variable> needed = draft.carried;
        draft.carried = Stream.concat(needed.stream(), Stream.of(value)).toList();
        draft.add(new Op.Sort(List.of(new Step.SortKey(value, greatest)), needed));
        draft.carried = needed;
        draft.add(new Op.Page(new Step.Page(null, new Expr.Literal(1L)), false, true));
        draft.followIndexOrder(planning.estimates);
    }

    /// The same as an op that finds `entity`, but in the order of a key, if an index allows that.
    private static Op.@Nullable ScanIndex inOrder(
            Op op, Variable entity, String key, Op.ScanIndex.Order order, boolean requiresValue, Estimates estimates) {
        if (op instanceof Op.ScanIndex scan) {
            boolean fits =
                    scan.entity().equals(entity)
                            && scan.index().keys().get(scan.leading().size()).equals(key)
                            && scan.limits().stream().allMatch(limit -> limit.relation().isOfOrder());
            return fits ? new Op.ScanIndex(entity, scan.index(), scan.leading(), scan.limits(), order) : null;
        }
        String label =
                switch (op) {
                    case Op.ScanNodes scan when scan.node().equals(entity) -> scan.label();
                    case Op.FindNodes find when find.node().equals(entity) -> find.fixedLabel();
                    default -> null;
                };
        List<Limit> limits = requiresValue ? List.of(Limit.HAS_VALUE) : List.of();
        return estimates.indexes(EntityKind.NODE, Collections.singletonList(label)).stream()
                .map(Statistics.IndexEstimate::subject)
                .filter(index -> index.keys().getFirst().equals(key))
                .min(Comparator.comparingInt(index -> index.keys().size()))
                .map(index -> new Op.ScanIndex(entity, index, List.of(), limits, order))
                .orElse(null);
    }

    /// What a projection has given a variable, or else the expression itself.
    private static Expr definition(Expr value, List<Op> ops) {
        for (Op op : ops) {
            if (op instanceof Op.Project project) {
                for (Step.Assignment assignment : project.assignments()) {
                    if (value.equals(new Expr.Ref(assignment.target()))) {
                        return assignment.value();
                    }
                }
            }
        }
        return value;
    }

    /// Whether it is a filter that only compares the property. Any other may pass so few that a scan is quicker.
    private static boolean isOnlyOf(Expr property, Op op) {
        return op instanceof Op.Filter filter
                && filter.predicates().stream()
                        .allMatch(
                                each ->
                                        each instanceof Expr.Call call
                                                && call.arguments().contains(property)
                                                && Relation.of(call.function()) != null);
    }

    private static Expr hasValue(Variable node, String key) {
        return new Expr.Call(Relation.IS_NOT_NULL.operator, List.of(new Expr.Property(new Expr.Ref(node), key)));
    }
}
