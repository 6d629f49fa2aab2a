package dev.weft.cypher.planner;

import static java.util.Objects.requireNonNull;

import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.plan.Limit;
import dev.weft.cypher.plan.Op;
import dev.weft.cypher.plan.Relation;
import dev.weft.engine.graph.IndexScans;
import dev.weft.engine.graph.Statistics;
import dev.weft.engine.schema.EntityKind;
import dev.weft.engine.schema.Subject;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/// A way to find a node or a relationship through an index, by the conditions on its properties.
///
/// @param solves the conditions that the op makes true, besides the index's label or type
record IndexAccess(Op op, Subject index, List<Conditions.Condition> solves, double entitiesPerRow) {
    // Plans know no values, so these are guesses. A scan of nodes looks at the real share when it starts.
    private static final double SHARE_OF_A_VALUE = 0.02;
    private static final double SHARE_BETWEEN_LIMITS = 0.02;
    private static final double SHARE_BEYOND_A_LIMIT = 0.3;

    /// The best lookup of whole keys, or null. One of the keys may have alternatives.
    ///
    /// @param equations those whose values can be computed by now
    static @Nullable IndexAccess seek(
            Variable entity,
            EntityKind kind,
            Collection<String> labels,
            List<Conditions.Equation> equations,
            Estimates estimates) {
        IndexAccess best = null;
        for (Map<String, Conditions.Equation> byKey : Conditions.lookups(entity, equations)) {
            Statistics.IndexEstimate index = estimates.bestIndex(kind, labels, byKey.keySet());
            if (index != null) {
                Subject subject = index.subject();
                Lookup lookup =
                        new Lookup(entity, subject.keys().stream().map(key -> requireNonNull(byKey.get(key))).toList());
                Op seek =
                        kind == EntityKind.NODE
                                ? new Op.SeekNodes(entity, subject.label(), subject.keys(), lookup.values(), true)
                                : new Op.SeekRelationships(entity, subject, lookup.values());
                best =
                        better(
                                best,
                                new IndexAccess(
                                        lookup.around(seek),
                                        subject,
                                        lookup.solves(),
                                        lookup.count() * index.entitiesPerKey()));
            }
        }
        return best;
    }

    /// The best scan of a range of keys, or of the texts with some parts, or null.
    static @Nullable IndexAccess range(Variable entity, EntityKind kind, Collection<String> labels, Clues clues) {
        List<Map<String, Conditions.Equation>> lookups = new ArrayList<>(List.of(Map.of()));
        lookups.addAll(Conditions.lookups(entity, clues.equations()));
        IndexAccess best = null;
        for (Statistics.IndexEstimate index : clues.planning().estimates.indexes(kind, labels)) {
            for (Map<String, Conditions.Equation> byKey : lookups.reversed()) {
                List<Conditions.Equation> leading =
                        index.subject().keys().stream()
                                .takeWhile(byKey::containsKey)
                                .map(key -> requireNonNull(byKey.get(key)))
                                .toList();
                if (leading.size() < index.subject().keys().size()) {
                    best = better(best, range(new Lookup(entity, leading), index, clues));
                }
            }
            best =
                    better(
                            better(integers(entity, index, clues.equations()), best),
                            parts(entity, index, clues.equations()));
        }
        return best;
    }

    static @Nullable IndexAccess better(@Nullable IndexAccess a, @Nullable IndexAccess b) {
        return a == null || (b != null && b.entitiesPerRow < a.entitiesPerRow) ? b : a;
    }

    private static @Nullable IndexAccess integers(
            Variable entity, Statistics.IndexEstimate index, List<Conditions.Equation> equations) {
        boolean oneKey = index.subject().keys().size() == 1;
        return byFirstKey(entity, index, equations, relation -> oneKey && relation == Relation.IN_RANGE);
    }

    private static @Nullable IndexAccess parts(
            Variable entity, Statistics.IndexEstimate index, List<Conditions.Equation> equations) {
        return byFirstKey(entity, index, equations, relation -> index.text() && relation.isOfPart());
    }

    private static @Nullable IndexAccess byFirstKey(
            Variable entity,
            Statistics.IndexEstimate index,
            List<Conditions.Equation> equations,
            Predicate<Relation> served) {
        List<Limit> limits =
                Conditions.onKey(entity, index.subject().keys().getFirst(), equations).stream()
                        .filter(each -> served.test(each.relation()))
                        .map(each -> new Limit(each.relation(), each.value()))
                        .toList();
        Op scan = new Op.ScanIndex(entity, index.subject(), List.of(), limits, Op.ScanIndex.Order.ANY);
        return limits.isEmpty()
                ? null
                : new IndexAccess(
                        scan, index.subject(), List.of(), Math.max(1, index.entries() * SHARE_BETWEEN_LIMITS));
    }

    /// Of the keys that start with those of a lookup, which may have none.
    private static @Nullable IndexAccess range(Lookup leading, Statistics.IndexEstimate index, Clues clues) {
        Variable entity = leading.entity();
        Subject subject = index.subject();
        int depth = leading.equations().size();
        List<Limit> limits =
                Conditions.onKey(entity, subject.keys().get(depth), clues.equations()).stream()
                        .map(each -> Limit.inOrder(each.relation(), each.value()))
                        .toList();
        boolean below = limits.stream().anyMatch(limit -> limit.relation().limitsFromBelow());
        boolean above = limits.stream().anyMatch(limit -> limit.relation().limitsFromAbove());
        boolean rare =
                !limits.isEmpty()
                        && index.entries()
                                < IndexScans.LARGEST_SHARE * clues.planning().estimates.nodes(subject.label());
        // An index of relationships lacks those that lack one of its keys.
        boolean serves =
                subject.entity() == EntityKind.NODE
                        ? below || above || rare || depth > 0
                        : subject.keys().stream()
                                .noneMatch(key -> Conditions.onKey(entity, key, clues.equations()).isEmpty());
        if (!serves) {
            return null;
        }
        double share = (below && above) ? SHARE_BETWEEN_LIMITS : (below || above) ? SHARE_BEYOND_A_LIMIT : 1;
        double entities = Math.max(index.entitiesPerKey(), index.entries() * share * Math.pow(SHARE_OF_A_VALUE, depth));
        Op scan =
                leading.aroundScan(
                        values -> new Op.ScanIndex(entity, subject, values, limits, Op.ScanIndex.Order.ANY),
                        entities,
                        clues);
        return new IndexAccess(scan, subject, List.of(), leading.count() * entities);
    }
}
