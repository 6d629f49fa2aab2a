package dev.weft.cypher.planner;

import dev.weft.cypher.bound.Change;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Exprs;
import dev.weft.cypher.bound.NewElement;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Steps;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.plan.Mutations;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/// Plans the changes of SET and REMOVE: groups those that can share one buffer, and finds out whether rows can affect
/// each other.
final class UpdatePlanner {
    private final Planning planning;

    UpdatePlanner(Planning planning) {
        this.planning = planning;
    }

    Mutations mutations(List<Change> written) {
        if (!planning.rewrites) {
            return new Mutations(written.stream().map(List::of).toList(), true, null, false, null, null);
        }
        List<Change> changes = asMaps(written);
        List<List<Change>> writes = new ArrayList<>();
        for (Change change : changes) {
            if (writes.isEmpty() || !overlays(writes.getLast(), change)) {
                writes.add(new ArrayList<>());
            }
            writes.getLast().add(change);
        }
        Expr sole = Mutations.soleTarget(changes);
        Variable target =
                sole instanceof Expr.Ref ref && !footprint(changes, sole::equals).reads() ? ref.variable() : null;
        boolean entangled = (sole != null && writes.size() > 1) || rowsInterfere(changes);
        Mutations.Contacts contacts = entangled ? contacts(changes) : null;
        return new Mutations(
                writes, entangled && contacts == null, contacts, !footprint(changes).affectsItself(), target, null);
    }

    /// Like [#mutations], for an op that need not have written a batch before it takes the next.
    Mutations deferrable(List<Change> written) {
        Mutations plain = mutations(written);
        return new Mutations(
                plain.writes(),
                plain.rowByRow(),
                plain.contacts(),
                plain.blind(),
                plain.target(),
                Recurrences.of(plain, planning));
    }

    /// The same changes, with each property whose key is known as a `+=`.
    static List<Change> asMaps(List<Change> written) {
        return written.stream()
                .map(
                        change ->
                                change instanceof Change.SetProperty(Expr target, Expr.Literal(String key), Expr value)
                                        ? new Change.SetProperties(
                                                target, new Expr.MapOf(List.of(key), List.of(value)), false)
                                        : change)
                .toList();
    }

    /// Whether a change, of those that [#asMaps] gives, can be made before its target is first stored.
    ///
    /// @param computable whether an expression has its value by then
    static boolean canPrecedeCreation(Change change, NewElement element, Predicate<Expr> computable) {
        return switch (change) {
            case Change.SetProperties set -> set.map() instanceof Expr.MapOf && computable.test(set.map());
            // A label on a relationship is an error, which SET reports.
            case Change.SetLabels set ->
                    element instanceof NewElement.NewNode && set.add() && set.labels().stream().allMatch(computable);
            case Change.SetProperty _ -> false;
        };
    }

    Footprint footprint(List<Change> changes) {
        return footprint(changes, _ -> false);
    }

    /// What the changes write, and what they read other than straight from the entities that are `excepted`.
    Footprint footprint(List<Change> changes, Predicate<Expr> excepted) {
        Footprint footprint = new Footprint(planning);
        Steps.expressions(new Step.Update(changes)).forEach(expr -> footprint.read(expr, excepted));
        changes.forEach(change -> footprint.write(change, excepted));
        return footprint;
    }

    /// Null unless every entity that the changes write, or read to any effect, is the value of a variable.
    private Mutations.@Nullable Contacts contacts(List<Change> changes) {
        Expr all = new Expr.ListOf(Steps.expressions(new Step.Update(changes)));
        // One that only a subquery names may be its own.
        List<Variable> variables =
                Exprs.freeVariables(all).stream()
                        .filter(each -> Planning.contains(all, new Expr.Ref(each)::equals))
                        .toList();
        Predicate<Expr> inRow = expr -> expr instanceof Expr.Ref ref && variables.contains(ref.variable());
        if (!changes.stream().map(Change::target).allMatch(inRow) || footprint(changes, inRow).affectsItself()) {
            return null;
        }
        List<Variable> targets =
                changes.stream().map(change -> ((Expr.Ref) change.target()).variable()).distinct().toList();
        List<Variable> sources =
                variables.stream()
                        .filter(each -> !targets.contains(each) && !planning.isPlain(new Expr.Ref(each)))
                        .toList();
        return new Mutations.Contacts(targets, sources);
    }

    private boolean rowsInterfere(List<Change> changes) {
        Expr soleTarget = Mutations.soleTarget(changes);
        if (soleTarget != null) {
            return footprint(changes, soleTarget::equals).affectsItself();
        }
        boolean interfere = false;
        for (int i = 0; i < changes.size(); i++) {
            interfere |= footprint(List.of(changes.get(i)), changes.get(i).target()::equals).affectsItself();
            for (int j = 0; j < i; j++) {
                interfere |= footprint(List.of(changes.get(i))).conflictsWith(footprint(List.of(changes.get(j))));
            }
        }
        return interfere;
    }

    /// Whether `later` can go into the version that `write` makes. Its values are then computed before that is stored.
    private boolean overlays(List<Change> write, Change later) {
        boolean alike =
                switch (write.getFirst()) {
                    case Change.SetProperty _ -> later instanceof Change.SetProperty;
                    case Change.SetProperties(_, Expr.MapOf _, _) ->
                            later instanceof Change.SetProperties(_, Expr.MapOf _, boolean replace) && !replace;
                    default -> false;
                };
        if (!alike || !(later.target() instanceof Expr.Ref) || !later.target().equals(write.getFirst().target())) {
            return false;
        }
        Footprint reader = new Footprint(planning);
        Steps.expressions(new Step.Update(List.of(later))).forEach(reader::read);
        return !footprint(write).affects(reader);
    }
}
