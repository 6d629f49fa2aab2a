package dev.weft.cypher.plan;

import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Variable;
import dev.weft.engine.graph.Statistics;
import dev.weft.engine.schema.EntityKind;

import org.jspecify.annotations.Nullable;

import java.util.Comparator;
import java.util.List;

/// Has the scan at the start of a chain follow an index, where that lets an ORDER BY with a LIMIT end it early.
///
/// The sort stays in the plan, and tells the scan how far it still has to go. So ties, later keys and whatever the ops
/// between do to the rows need no care here.
final class IndexOrder {
    /// If fewer of the scan's rows than this reach the sort, it would have to go far, and is better shared out.
    private static final double LEAST_SHARE_SORTED = 0.01;

    private IndexOrder() {}

    /// What should take the place of the first op, given the ops so far, which end in a page. Null if nothing.
    static Op.@Nullable ScanIndex of(List<Op> ops, List<Double> rows, Estimates estimates) {
        int sortAt = ops.size() - 2;
        if (sortAt < 1
                || !(ops.getLast() instanceof Op.Page page && page.step().limit() != null)
                || !(ops.get(sortAt) instanceof Op.Sort sort)
                || !ops.subList(0, sortAt).stream().allMatch(Op::isRowWise)
                || rows.get(sortAt) < LEAST_SHARE_SORTED * rows.getFirst()) {
            return null;
        }
        Step.SortKey first = sort.keys().getFirst();
        if (!(definition(first.variable(), ops) instanceof Expr.Property(Expr.Ref(Variable entity), String key))) {
            return null;
        }
        Op.ScanIndex.Order order = first.descending() ? Op.ScanIndex.Order.DESCENDING : Op.ScanIndex.Order.ASCENDING;
        if (ops.getFirst() instanceof Op.ScanIndex scan
                && scan.entity().equals(entity)
                && scan.index().keys().get(scan.leading().size()).equals(key)) {
            return new Op.ScanIndex(entity, scan.index(), scan.leading(), scan.limits(), order);
        }
        if (ops.getFirst() instanceof Op.ScanNodes(Variable node, String label)
                && node.equals(entity)
                && label != null) {
            List<Limit> limits =
                    requiresValue(ops, node, key)
                            ? List.of(new Limit(Relation.IS_NOT_NULL, new Expr.Literal(null)))
                            : List.of();
            return estimates.indexes(EntityKind.NODE, List.of(label)).stream()
                    .map(Statistics.IndexEstimate::subject)
                    .filter(index -> index.keys().getFirst().equals(key))
                    .min(Comparator.comparingInt(index -> index.keys().size()))
                    .map(index -> new Op.ScanIndex(node, index, List.of(), limits, order))
                    .orElse(null);
        }
        return null;
    }

    private static @Nullable Expr definition(Variable variable, List<Op> ops) {
        for (Op op : ops) {
            if (op instanceof Op.Project project) {
                for (Step.Assignment assignment : project.assignments()) {
                    if (assignment.target().equals(variable)) {
                        return assignment.value();
                    }
                }
            }
        }
        return null;
    }

    /// Whether the filter after the scan drops the nodes that lack the key, which would come first in descending order.
    private static boolean requiresValue(List<Op> ops, Variable node, String key) {
        Expr test = new Expr.Call(Relation.IS_NOT_NULL.operator, List.of(new Expr.Property(new Expr.Ref(node), key)));
        return ops.get(1) instanceof Op.Filter filter && filter.predicates().contains(test);
    }
}
