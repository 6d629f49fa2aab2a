package dev.weft.cypher.plan;

import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Exprs;
import dev.weft.cypher.bound.Variable;
import dev.weft.engine.schema.EntityKind;

import org.jspecify.annotations.Nullable;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// The cheapest way to find the nodes for a variable without following an edge.
///
/// @param solves the conditions that the op makes true
/// @param setUp what it costs once
/// @param nodesPerRow how many nodes it gives for each row
record NodeAccess(Op op, List<Conditions.Condition> solves, double setUp, double nodesPerRow) {
    /// @param open the conditions that are still to be tested
    /// @param equations those of them whose values can be computed by now
    static NodeAccess best(
            Variable node,
            List<Conditions.Condition> open,
            List<Conditions.Equation> equations,
            boolean once,
            Estimates estimates) {
        Lookup byId = Lookup.byId(node, equations);
        if (byId != null) {
            Op seek = new Op.SeekById(node, byId.values().getFirst(), byId.isByElementId());
            return new NodeAccess(byId.around(seek), byId.solves(), 0, byId.count());
        }
        Map<String, Conditions.Condition> labels = new LinkedHashMap<>();
        for (Conditions.Condition condition : open) {
            if (condition.predicate instanceof Expr.HasLabel(Expr.Ref(Variable tested), String label)
                    && tested.equals(node)) {
                labels.put(label, condition);
            }
        }
        IndexAccess seek = IndexAccess.seek(node, EntityKind.NODE, labels.keySet(), equations, estimates);
        String label = labels.keySet().stream().min(Comparator.comparingDouble(estimates::nodes)).orElse(null);

        // A lookup that may be repeated never scans: that is what makes an import quadratic.
        List<Map<String, Conditions.Equation>> lookups = Conditions.lookups(node, equations);
        if (seek == null && !once && !lookups.isEmpty()) {
            Map<String, Conditions.Equation> byKey = lookups.getFirst();
            Lookup lookup = new Lookup(node, List.copyOf(byKey.values()));
            Op hashed = new Op.SeekNodes(node, label, List.copyOf(byKey.keySet()), lookup.values(), false);
            return new NodeAccess(
                    lookup.around(hashed),
                    with(lookup.solves(), labels.get(label)),
                    Estimates.HASHING * estimates.nodes(label),
                    lookup.count() * nodesPerKey(byKey, label, estimates));
        }
        // Opening a range costs far more than a probe does, so it is not done for row after row where a probe would
        // serve.
        IndexAccess index =
                (seek != null && !once)
                        ? seek
                        : IndexAccess.better(
                                seek, IndexAccess.range(node, EntityKind.NODE, labels.keySet(), equations, estimates));
        return index != null
                ? new NodeAccess(
                        index.op(), with(index.solves(), labels.get(index.index().label())), 0, index.entitiesPerRow())
                : new NodeAccess(
                        new Op.ScanNodes(node, label), with(List.of(), labels.get(label)), 0, estimates.nodes(label));
    }

    /// Whether it looks nodes up by their keys or ids, so that they are likely to be few.
    boolean isLookup() {
        return !(op instanceof Op.ScanNodes || op instanceof Op.ScanIndex);
    }

    /// A value that comes from the row is taken to be a key. One that is the same for every row is a mere filter.
    private static double nodesPerKey(
            Map<String, Conditions.Equation> byKey, @Nullable String label, Estimates estimates) {
        boolean constant = byKey.values().stream().allMatch(each -> Exprs.freeVariables(each.value()).isEmpty());
        return constant ? Math.max(1, estimates.nodes(label) * Math.pow(Estimates.EQUAL_SHARE, byKey.size())) : 1;
    }

    private static List<Conditions.Condition> with(
            List<Conditions.Condition> solves, Conditions.@Nullable Condition label) {
        return Stream.concat(solves.stream(), Stream.ofNullable(label)).toList();
    }
}
