package dev.weft.cypher.plan;

import dev.weft.cypher.bound.Change;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Exprs;
import dev.weft.cypher.bound.NewElement;
import dev.weft.cypher.bound.Pattern;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Variable;
import dev.weft.engine.value.Direction;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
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
        List<Change> changes = Stream.concat(merge.onCreate().stream(), merge.onMatch().stream()).toList();
        Footprint changed = updates.footprint(changes, self);
        Footprint searched = new Footprint(planning);
        merge.pattern().predicates().forEach(searched::read);
        return planning.rewrites
                && merge.elements().size() == 1
                && (hasFixedNames(element)
                        || (element.names().size() == 1 && planning.isText(element.names().getFirst())))
                && !searched.searches()
                && !changed.affects(changed)
                && changes.stream().allMatch(change -> change.target().equals(self))
                && Stream.of(merge.onCreate(), merge.onMatch())
                        .flatMap(actions -> updates.mutations(actions).writes().stream())
                        .allMatch(write -> keepsMatching(element, write));
    }

    void add(Step.Merge merge, Draft draft, Predicate<Variable> neededLater) {
        // A value is needed to search, to tell rows apart and to create, so it is computed once, beforehand.
        boolean inBatches = takesBatches(merge);
        IdentityHashMap<Expr, Expr> computed = new IdentityHashMap<>();
        List<NewElement> elements =
                merge.elements().stream().map(element -> precompute(element, inBatches, computed, draft)).toList();
        Pattern pattern = withComputed(merge.pattern(), computed);
        Op.OptionalMatch match = PatternPlanner.planOptional(planning, draft, pattern, _ -> true);

        NewElement first = elements.getFirst();
        List<Variable> identity = inBatches ? identity(first) : null;
        List<Change> onCreate = identity == null ? merge.onCreate() : updates.joinNeighbours(merge.onCreate());
        int settings = 0;
        while (identity != null && settings < onCreate.size() && isSetting(onCreate.get(settings), first)) {
            settings++;
        }
        draft.addGrowing(
                new Op.Merge(
                        match,
                        elements,
                        identity,
                        pattern.edges().stream().anyMatch(edge -> edge.direction() == Direction.BOTH),
                        onCreate.subList(0, settings),
                        updates.mutations(onCreate.subList(settings, onCreate.size())),
                        updates.mutations(merge.onMatch()),
                        identity != null && commutes(merge),
                        elements.stream().map(NewElement::variable).anyMatch(neededLater),
                        draft.carried),
                1);
    }

    /// Whether an element that the pattern finds is still found, and by no other values, after a write to it.
    private boolean keepsMatching(NewElement element, List<Change> write) {
        if (write.getFirst() instanceof Change.SetLabels set) {
            NameSet changed = new NameSet();
            NameSet sought = new NameSet();
            set.labels().forEach(changed::add);
            element.names().forEach(sought::add);
            return !changed.overlaps(sought);
        }
        Expr.MapOf sought = (Expr.MapOf) element.properties();
        if (!(write.getFirst() instanceof Change.SetProperties(_, Expr.MapOf _, boolean replace))) {
            return sought.keys().isEmpty();
        }
        Map<String, Expr> stored = new HashMap<>();
        for (Change change : write) {
            Expr.MapOf map = (Expr.MapOf) ((Change.SetProperties) change).map();
            IntStream.range(0, map.keys().size()).forEach(i -> stored.put(map.keys().get(i), map.values().get(i)));
        }
        for (int i = 0; i < sought.keys().size(); i++) {
            Expr value = stored.get(sought.keys().get(i));
            if (value == null ? replace : !value.equals(sought.values().get(i)) || !isStable(value)) {
                return false;
            }
        }
        return true;
    }

    private boolean isStable(Expr value) {
        return value instanceof Expr.Ref || (planning.isPlain(value) && Planning.isDeterministic(value));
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

    private NewElement precompute(
            NewElement element, boolean withNames, IdentityHashMap<Expr, Expr> computed, Draft draft) {
        List<Step.Assignment> assignments = new ArrayList<>();
        UnaryOperator<Expr> compute =
                value -> {
                    if (!(value instanceof Expr.Ref) && draft.bound.containsAll(Exprs.freeVariables(value))) {
                        assignments.add(new Step.Assignment(planning.newVariable(), value));
                        computed.put(value, new Expr.Ref(assignments.getLast().target()));
                    }
                    return computed.getOrDefault(value, value);
                };
        Expr.MapOf properties = (Expr.MapOf) element.properties();
        NewElement result =
                element.withProperties(
                        new Expr.MapOf(properties.keys(), properties.values().stream().map(compute).toList()));
        if (withNames && !hasFixedNames(element)) {
            result = result.withNames(element.names().stream().map(compute).toList());
        }
        planning.project(draft, assignments);
        draft.carried =
                Stream.concat(draft.carried.stream(), assignments.stream().map(Step.Assignment::target)).toList();
        return result;
    }

    private static Pattern withComputed(Pattern pattern, IdentityHashMap<Expr, Expr> computed) {
        List<Expr> predicates = new ArrayList<>();
        for (Expr predicate : pattern.predicates()) {
            predicates.add(
                    predicate instanceof Expr.Call(String equals, List<Expr> sides)
                            ? new Expr.Call(
                                    equals, sides.stream().map(side -> computed.getOrDefault(side, side)).toList())
                            : predicate);
        }
        return new Pattern(pattern.nodes(), pattern.edges(), List.of(), predicates);
    }
}
