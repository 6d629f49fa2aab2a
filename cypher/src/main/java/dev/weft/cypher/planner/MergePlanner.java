package dev.weft.cypher.planner;

import static java.util.Objects.requireNonNull;

import dev.weft.cypher.bound.Change;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.NewElement;
import dev.weft.cypher.bound.Pattern;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Steps;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.plan.Op;
import dev.weft.engine.value.Direction;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/// Plans MERGE.
final class MergePlanner {
    private final Planning planning;
    private final UpdatePlanner updates;

    MergePlanner(Planning planning) {
        this.planning = planning;
        this.updates = new UpdatePlanner(planning);
    }

    void add(Step.Merge merge, Draft draft, Predicate<Variable> neededLater) {
        MergeBatching batching = new MergeBatching(merge, planning);
        boolean inBatches = batching.takesBatches();
        Precomputation values = new Precomputation(planning, draft);
        List<NewElement> elements =
                merge.elements().stream().map(each -> values.of(each, inBatches && !each.hasFixedNames())).toList();
        List<Variable> identity = inBatches ? identity(elements) : null;
        boolean ordered = batching.needsOrder();
        boolean reorders = identity != null && !ordered;
        UnaryOperator<Change> prepare =
                change ->
                        reorders && merge.onCreate().contains(change) && merge.onMatch().contains(change)
                                ? values.of(change)
                                : change;
        List<Change> onCreate = merge.onCreate().stream().map(prepare).toList();
        List<Change> onMatch = merge.onMatch().stream().map(prepare).toList();
        Pattern pattern = values.in(merge.pattern());
        values.project();
        MergeSearches searches = MergeSearches.plan(merge, pattern, draft, planning);

        Set<Variable> replaced = Steps.mentioned(merge);
        replaced.removeAll(Steps.mentioned(new Step.Create(elements, concat(onCreate, onMatch))));
        replaced.removeIf(neededLater);
        List<Change> maps = reorders ? UpdatePlanner.asMaps(onCreate) : onCreate;
        List<Change> settings = maps.stream().takeWhile(change -> reorders && isSetting(change, batching)).toList();
        draft.addGrowing(
                new Op.Merge(
                        searches.match(),
                        searches.detour(),
                        elements,
                        identity,
                        pattern.edges().stream().anyMatch(edge -> edge.direction() == Direction.BOTH),
                        settings,
                        updates.mutations(maps.subList(settings.size(), maps.size())),
                        reorders ? updates.deferrable(onMatch) : updates.mutations(onMatch),
                        ordered,
                        reorders ? batching.suspectMaps() : List.of(),
                        identity != null && commutes(merge),
                        merge.variables().stream().anyMatch(neededLater),
                        draft.carried.stream().filter(variable -> !replaced.contains(variable)).toList()),
                1);
    }

    static List<Change> concat(List<Change> first, List<Change> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    /// A node with no label is claimed as such, so it can't be given one before it is created.
    private boolean isSetting(Change change, MergeBatching batching) {
        NewElement element = requireNonNull(batching.elementOf(change.target()));
        return UpdatePlanner.canPrecedeCreation(change, element, planning::isPlain)
                && !(change instanceof Change.SetLabels && element.names().isEmpty());
    }

    private boolean commutes(Step.Merge merge) {
        return merge.onCreate().isEmpty()
                && merge.onMatch().isEmpty()
                && merge.elements().size() == 1
                && merge.elements().getFirst() instanceof NewElement.NewNode node
                && ((Expr.MapOf) node.properties())
                        .values().stream().allMatch(value -> planning.haveOneType(value, value));
    }

    /// The variables that tell which rows would create the same thing, or null if a value has none.
    private static @Nullable List<Variable> identity(List<NewElement> elements) {
        List<Variable> identity = new ArrayList<>();
        List<Expr> values = new ArrayList<>();
        for (NewElement element : elements) {
            if (element instanceof NewElement.NewRelationship relationship) {
                Collections.addAll(identity, relationship.start(), relationship.end());
            }
            values.addAll(((Expr.MapOf) element.properties()).values());
            if (!element.hasFixedNames()) {
                values.addAll(element.names());
            }
        }
        elements.forEach(element -> identity.removeIf(element.variable()::equals));
        for (Expr value : values) {
            if (!(value instanceof Expr.Ref(Variable variable))) {
                return null;
            }
            identity.add(variable);
        }
        return identity;
    }
}
