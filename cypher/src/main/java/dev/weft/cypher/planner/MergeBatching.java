package dev.weft.cypher.planner;

import dev.weft.cypher.bound.Change;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Exprs;
import dev.weft.cypher.bound.NewElement;
import dev.weft.cypher.bound.Pattern;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.plan.Mutations;
import dev.weft.engine.value.Direction;

import org.jspecify.annotations.Nullable;

import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Finds out whether a MERGE may take whole batches, which it may if rows that would create different things can't
/// change what each other finds.
final class MergeBatching {
    private final Step.Merge merge;
    private final Planning planning;
    private final UpdatePlanner updates;
    private final List<Change> changes;

    MergeBatching(Step.Merge merge, Planning planning) {
        this.merge = merge;
        this.planning = planning;
        this.updates = new UpdatePlanner(planning);
        this.changes = Stream.concat(merge.onCreate().stream(), merge.onMatch().stream()).toList();
    }

    /// The values that MERGE searches for must see what it did for earlier rows. If it can change them, it becomes a
    /// call.
    static Step isolate(Step step, Planning planning) {
        return step instanceof Step.Merge merge && affectsOwnValues(merge, planning)
                ? new Step.Call(List.of(merge), merge.variables(), false)
                : step;
    }

    static boolean affectsOwnValues(Step.Merge merge, Planning planning) {
        Footprint values = new Footprint(planning);
        for (NewElement element : merge.elements()) {
            values.read(element.properties());
            element.names().forEach(values::read);
        }
        return Footprint.of(merge, planning).affects(values);
    }

    /// Whether it may, but for the rows that its [#suspectMaps] give other keys.
    boolean takesBatches() {
        Footprint changed = updates.footprint(changes);
        Footprint searched = new Footprint(planning);
        merge.pattern().predicates().forEach(searched::read);
        if (!planning.rewrites
                || (merge.elements().size() > 1 && !isSelfContained())
                || searched.searches()
                || changed.searches()
                || affectsOwnValues(merge, planning)) {
            return false;
        }
        if (merge.elements().size() > 1 || needsOrder()) {
            return !changed.affects(searched) && merge.elements().stream().allMatch(NewElement::hasFixedNames);
        }
        NewElement element = merge.elements().getFirst();
        return (element.hasFixedNames() || (element.names().size() == 1 && planning.isText(element.names().getFirst())))
                && keepMatching(element, merge.onCreate())
                && keepMatching(element, merge.onMatch());
    }

    /// Whether it matters that ON CREATE and ON MATCH run in the order of the rows. It doesn't if each row changes one
    /// of its own elements, by what that alone holds, and no unique key can pass from one row to another.
    boolean needsOrder() {
        NewElement own = changes.isEmpty() ? null : elementOf(Mutations.soleTarget(changes));
        return !changes.isEmpty()
                && (own == null
                        || updates.footprint(changes, changes.getFirst().target()::equals).affectsItself()
                        || UniqueKeys.mayPassToCreated(own, merge, planning.estimates.uniqueSubjects()));
    }

    /// The maps from the rows, as in `ON MATCH SET n += row.properties`, that a merged node is given. They seldom
    /// change the keys that it is sought by, but only a look at each can tell.
    List<Change.SetProperties> suspectMaps() {
        if (merge.elements().size() > 1
                || !(merge.elements().getFirst() instanceof NewElement.NewNode(_, _, Expr.MapOf key))
                || key.keys().isEmpty()) {
            return List.of();
        }
        return changes.stream()
                .filter(Change.SetProperties.class::isInstance)
                .map(Change.SetProperties.class::cast)
                .filter(set -> isAtHand(set.map()) && planning.isPlain(set.map()))
                .distinct()
                .toList();
    }

    @Nullable NewElement elementOf(@Nullable Expr target) {
        return merge.elements().stream()
                .filter(each -> new Expr.Ref(each.variable()).equals(target))
                .findFirst()
                .orElse(null);
    }

    /// Whether it needs no computing, which might fail for a row that was never to use it.
    private static boolean isAtHand(Expr map) {
        return map instanceof Expr.Ref
                || map instanceof Expr.Parameter
                || (map instanceof Expr.Property part && isAtHand(part.target()));
    }

    /// Whether what a row creates of a path can be part of no match but the whole of it. That is so if each
    /// relationship can stand in only one place, and they hang together by new nodes.
    private boolean isSelfContained() {
        List<Variable> created = merge.variables();
        List<Pattern.Edge> edges = merge.pattern().edges();
        List<Variable> reached = List.of();
        for (Pattern.Edge edge : edges) {
            List<Variable> ends = Stream.of(edge.from(), edge.to()).filter(created::contains).toList();
            boolean oneWay = edge.direction() != Direction.BOTH || (edges.size() == 1 && ends.size() == 1);
            if (!oneWay || ends.isEmpty() || (!reached.isEmpty() && Collections.disjoint(reached, ends))) {
                return false;
            }
            reached = ends;
        }
        return edges.stream().map(Pattern.Edge::types).distinct().count() == edges.size()
                && merge.elements().stream()
                        .allMatch(each -> Collections.disjoint(created, Exprs.freeVariables(each.properties())));
    }

    /// Whether an element that the pattern finds is still found, and by no other values, after each write to it.
    private boolean keepMatching(NewElement element, List<Change> actions) {
        NameSet changed = new NameSet();
        NameSet sought = new NameSet();
        for (Change change : actions) {
            if (change instanceof Change.SetLabels set) {
                set.labels().forEach(changed::add);
            }
        }
        element.names().forEach(sought::add);
        List<Change.SetProperties> suspect = suspectMaps();
        List<List<Change>> writes =
                updates.mutations(actions).writes().stream()
                        .filter(
                                write ->
                                        !(write.getFirst() instanceof Change.SetProperties set
                                                && suspect.contains(set)))
                        .toList();
        Expr.MapOf key = (Expr.MapOf) element.properties();
        return !changed.overlaps(sought)
                && IntStream.range(0, key.keys().size())
                        .allMatch(i -> KeptKeys.keep(writes, key.keys().get(i), key.values().get(i)));
    }
}
