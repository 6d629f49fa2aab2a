package dev.weft.cypher.plan;

import static java.util.Objects.requireNonNull;

import dev.weft.cypher.bound.Change;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Exprs;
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

    /// Whether rows that would create different things can't change what each other finds.
    boolean takesBatches(Step.Merge merge) {
        Footprint changed = updates.footprint(concat(merge.onCreate(), merge.onMatch()));
        Footprint searched = new Footprint(planning);
        merge.pattern().predicates().forEach(searched::read);
        boolean changesOnlyItsElement = merge.elements().size() == 1 && !needsOrder(merge);
        return planning.rewrites
                && (merge.elements().size() == 1 || isSelfContained(merge))
                && merge.elements().stream().allMatch(this::hasComparableNames)
                && !searched.searches()
                && !changed.searches()
                && !affectsOwnValues(merge)
                && (changesOnlyItsElement
                        ? keepsMatching(merge)
                        : (!changed.affects(searched) && hasFixedNames(merge)));
    }

    void add(Step.Merge merge, Draft draft, Predicate<Variable> neededLater) {
        boolean inBatches = takesBatches(merge);
        Precomputation values = new Precomputation(planning, draft);
        List<NewElement> elements =
                merge.elements().stream().map(each -> values.of(each, inBatches && !hasFixedNames(each))).toList();
        List<Variable> identity = inBatches ? identity(elements) : null;
        boolean ordered = needsOrder(merge);
        UnaryOperator<Change> prepare =
                change ->
                        identity != null && merge.onCreate().contains(change) && merge.onMatch().contains(change)
                                ? values.of(change)
                                : change;
        List<Change> onCreate = merge.onCreate().stream().map(prepare).toList();
        List<Change> onMatch = merge.onMatch().stream().map(prepare).toList();
        Pattern pattern = values.in(merge.pattern());
        values.project();
        boolean leadsOut = planning.rewrites && leadsOut(merge);
        Op.OptionalMatch detour =
                leadsOut ? PatternPlanner.planOptional(planning, draft.branch(), pattern, Demand.ALL) : null;
        // The statistics say nothing of the nodes that are yet to be made, whose keys may be far from unique.
        draft.onlyFollows = leadsOut;
        Op.OptionalMatch match = PatternPlanner.planOptional(planning, draft, pattern, Demand.ALL);
        draft.onlyFollows = false;

        Set<Variable> replaced = Steps.mentioned(merge);
        replaced.removeAll(Steps.mentioned(new Step.Create(elements, concat(onCreate, onMatch))));
        replaced.removeIf(neededLater);
        List<Change> maps = identity == null ? onCreate : UpdatePlanner.asMaps(onCreate);
        List<Change> settings =
                maps.stream().takeWhile(change -> identity != null && !ordered && isSetting(change, elements)).toList();
        draft.addGrowing(
                new Op.Merge(
                        match,
                        detour,
                        elements,
                        identity,
                        pattern.edges().stream().anyMatch(edge -> edge.direction() == Direction.BOTH),
                        settings,
                        updates.mutations(maps.subList(settings.size(), maps.size())),
                        updates.mutations(onMatch),
                        ordered,
                        identity != null && commutes(merge),
                        elements.stream().map(NewElement::variable).anyMatch(neededLater),
                        draft.carried.stream().filter(variable -> !replaced.contains(variable)).toList()),
                1);
    }

    static List<Change> concat(List<Change> first, List<Change> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    /// Whether it matters that ON CREATE and ON MATCH run in the order of the rows. It doesn't if each row changes one
    /// of its own elements, by what that alone holds, and no unique key can pass from one row to another.
    boolean needsOrder(Step.Merge merge) {
        List<Change> changes = concat(merge.onCreate(), merge.onMatch());
        NewElement own = changes.isEmpty() ? null : elementOf(Mutations.soleTarget(changes), merge.elements());
        return !changes.isEmpty()
                && (own == null
                        || updates.footprint(changes, changes.getFirst().target()::equals).affectsItself()
                        || UniqueKeys.mayPassToCreated(own, merge, planning.estimates.uniqueSubjects()));
    }

    /// Whether what a row creates of a path can be part of no match but the whole of it. That is so if each
    /// relationship can stand in only one place, and they hang together by new nodes.
    private static boolean isSelfContained(Step.Merge merge) {
        List<Variable> created = merge.elements().stream().map(NewElement::variable).toList();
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

    /// Whether the pattern has both a node from the row and a node of its own with properties to look up.
    private static boolean leadsOut(Step.Merge merge) {
        List<NewElement> nodes = merge.elements().stream().filter(NewElement.NewNode.class::isInstance).toList();
        return nodes.size() < merge.pattern().nodes().size()
                && nodes.stream().anyMatch(node -> !((Expr.MapOf) node.properties()).keys().isEmpty());
    }

    private boolean keepsMatching(Step.Merge merge) {
        NewElement element = merge.elements().getFirst();
        return keepMatching(element, updates.mutations(merge.onCreate()))
                && keepMatching(element, updates.mutations(merge.onMatch()));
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
    private boolean isSetting(Change change, List<NewElement> elements) {
        NewElement element = requireNonNull(elementOf(change.target(), elements));
        return UpdatePlanner.canPrecedeCreation(change, element, planning::isPlain)
                && !(change instanceof Change.SetLabels && element.names().isEmpty());
    }

    private static @Nullable NewElement elementOf(@Nullable Expr target, List<NewElement> elements) {
        return elements.stream().filter(each -> new Expr.Ref(each.variable()).equals(target)).findFirst().orElse(null);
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
            if (!hasFixedNames(element)) {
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

    private boolean hasComparableNames(NewElement element) {
        return hasFixedNames(element) || (element.names().size() == 1 && planning.isText(element.names().getFirst()));
    }

    private static boolean hasFixedNames(Step.Merge merge) {
        return merge.elements().stream().allMatch(MergePlanner::hasFixedNames);
    }

    private static boolean hasFixedNames(NewElement element) {
        return element.names().stream().allMatch(Expr.Literal.class::isInstance);
    }
}
