package dev.weft.cypher.plan;

import dev.weft.cypher.bound.Change;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.NewElement;
import dev.weft.cypher.bound.Pattern;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Steps;
import dev.weft.cypher.bound.Variable;
import dev.weft.engine.value.Direction;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Plans MERGE, and finds out whether it may take whole batches.
final class MergePlanner {
    private final Planning planning;
    private final UpdatePlanner updates;

    MergePlanner(Planning planning) {
        this.planning = planning;
        this.updates = new UpdatePlanner(planning);
    }

    /// The values that MERGE searches for must see what it did for earlier rows. If it can change them, it becomes a
    /// call.
    Step isolate(Step step) {
        return step instanceof Step.Merge merge && affectsOwnValues(merge)
                ? new Step.Call(List.of(merge), merge.elements().stream().map(NewElement::variable).toList(), false)
                : step;
    }

    boolean affectsOwnValues(Step.Merge merge) {
        Footprint values = new Footprint(planning);
        for (NewElement element : merge.elements()) {
            values.read(element.properties());
            element.names().forEach(values::read);
        }
        return Footprint.of(merge, planning).affects(values);
    }

    /// Whether rows that would create different things can't affect each other.
    boolean takesBatches(Step.Merge merge) {
        NewElement element = merge.elements().getFirst();
        Expr self = new Expr.Ref(element.variable());
        List<Change> changes = concat(merge.onCreate(), merge.onMatch());
        Footprint changed = updates.footprint(changes, self);
        Footprint searched = new Footprint(planning);
        merge.pattern().predicates().forEach(searched::read);
        return planning.rewrites
                && merge.elements().size() == 1
                && (hasFixedNames(element)
                        || (element.names().size() == 1 && planning.isText(element.names().getFirst())))
                && !searched.searches()
                && !affectsOwnValues(merge)
                && !changed.affects(changed)
                && changes.stream().allMatch(change -> change.target().equals(self))
                && keepMatching(element, updates.mutations(merge.onCreate()))
                && keepMatching(element, updates.mutations(merge.onMatch()))
                && !UniqueKeys.mayPassToCreated(merge, planning.estimates.uniqueSubjects());
    }

    void add(Step.Merge merge, Draft draft, Predicate<Variable> neededLater) {
        boolean inBatches = takesBatches(merge);
        Precomputation values = new Precomputation(planning, draft);
        List<NewElement> elements =
                merge.elements().stream().map(each -> values.of(each, inBatches && !hasFixedNames(each))).toList();
        NewElement first = elements.getFirst();
        List<Variable> identity = inBatches ? identity(first) : null;
        UnaryOperator<Change> prepare =
                change ->
                        identity != null && merge.onCreate().contains(change) && merge.onMatch().contains(change)
                                ? values.of(change)
                                : change;
        List<Change> onCreate = merge.onCreate().stream().map(prepare).toList();
        List<Change> onMatch = merge.onMatch().stream().map(prepare).toList();
        Pattern pattern = values.in(merge.pattern());
        values.project();
        Op.OptionalMatch match = PatternPlanner.planOptional(planning, draft, pattern, Demand.ALL);

        Set<Variable> replaced = Steps.mentioned(merge);
        replaced.removeAll(Steps.mentioned(new Step.Create(elements, concat(onCreate, onMatch))));
        replaced.removeIf(neededLater);
        List<Change> maps = identity == null ? onCreate : UpdatePlanner.asMaps(onCreate);
        List<Change> settings =
                maps.stream().takeWhile(change -> identity != null && isSetting(change, first)).toList();
        draft.addGrowing(
                new Op.Merge(
                        match,
                        elements,
                        identity,
                        pattern.edges().stream().anyMatch(edge -> edge.direction() == Direction.BOTH),
                        settings,
                        updates.mutations(maps.subList(settings.size(), maps.size())),
                        updates.mutations(onMatch),
                        identity != null && commutes(merge),
                        elements.stream().map(NewElement::variable).anyMatch(neededLater),
                        draft.carried.stream().filter(variable -> !replaced.contains(variable)).toList()),
                1);
    }

    static List<Change> concat(List<Change> first, List<Change> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    /// Whether an element that the pattern finds is still found, and by no other values, after each write to it.
    private static boolean keepMatching(NewElement element, Mutations mutations) {
        NameSet changed = new NameSet();
        NameSet sought = new NameSet();
        for (Change change : mutations.changes()) {
            if (change instanceof Change.SetLabels set) {
                set.labels().forEach(changed::add);
            }
        }
        element.names().forEach(sought::add);
        Expr.MapOf key = (Expr.MapOf) element.properties();
        return !changed.overlaps(sought)
                && IntStream.range(0, key.keys().size())
                        .allMatch(i -> mutations.keep(key.keys().get(i), key.values().get(i)));
    }

    /// A node with no label is claimed as such, so it can't be given one before it is created.
    private boolean isSetting(Change change, NewElement element) {
        return updates.canPrecedeCreation(change)
                && Fusion.suits(change, element)
                && !(change instanceof Change.SetLabels && element.names().isEmpty());
    }

    private boolean commutes(Step.Merge merge) {
        return merge.onCreate().isEmpty()
                && merge.onMatch().isEmpty()
                && merge.elements().getFirst() instanceof NewElement.NewNode node
                && ((Expr.MapOf) node.properties())
                        .values().stream().allMatch(value -> planning.haveOneType(value, value));
    }

    /// The variables that tell which rows would create the same thing, or null if a value has none.
    private static @Nullable List<Variable> identity(NewElement element) {
        List<Variable> identity = new ArrayList<>();
        if (element instanceof NewElement.NewRelationship relationship) {
            Collections.addAll(identity, relationship.start(), relationship.end());
        }
        List<Expr> values = new ArrayList<>(((Expr.MapOf) element.properties()).values());
        if (!hasFixedNames(element)) {
            values.addAll(element.names());
        }
        for (Expr value : values) {
            if (!(value instanceof Expr.Ref(Variable variable))) {
                return null;
            }
            identity.add(variable);
        }
        return identity;
    }

    private static boolean hasFixedNames(NewElement element) {
        return element.names().stream().allMatch(Expr.Literal.class::isInstance);
    }
}
