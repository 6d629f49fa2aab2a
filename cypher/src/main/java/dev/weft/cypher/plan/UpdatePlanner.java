package dev.weft.cypher.plan;

import dev.weft.cypher.bound.Change;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Steps;
import dev.weft.cypher.bound.Variable;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;

/// Plans the changes of SET and REMOVE: groups those that can share one buffer, and finds out whether rows can affect
/// each other.
final class UpdatePlanner {
    private final Planning planning;

    UpdatePlanner(Planning planning) {
        this.planning = planning;
    }

    Mutations mutations(List<Change> written) {
        if (!planning.rewrites) {
            return new Mutations(written.stream().map(List::of).toList(), true, null);
        }
        List<Change> changes = asMaps(written);
        List<List<Change>> writes = new ArrayList<>();
        for (Change change : changes) {
            if (writes.isEmpty() || !overlays(writes.getLast(), change)) {
                writes.add(new ArrayList<>());
            }
            writes.getLast().add(change);
        }
        Variable target =
                Mutations.soleTarget(changes) instanceof Expr.Ref sole && !footprint(changes, sole).reads()
                        ? sole.variable()
                        : null;
        return new Mutations(writes, rowsInterfere(changes), target);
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
    boolean canPrecedeCreation(Change change) {
        return switch (change) {
            case Change.SetProperties set -> set.map() instanceof Expr.MapOf && planning.isPlain(set.map());
            case Change.SetLabels set -> set.add() && set.labels().stream().allMatch(planning::isPlain);
            case Change.SetProperty _ -> false;
        };
    }

    /// What the changes write, and what they read other than the properties of `except`.
    Footprint footprint(List<Change> changes, @Nullable Expr except) {
        Footprint footprint = new Footprint(planning);
        Steps.expressions(new Step.Update(changes)).forEach(expr -> footprint.read(expr, except));
        changes.forEach(footprint::write);
        return footprint;
    }

    private boolean rowsInterfere(List<Change> changes) {
        Expr soleTarget = Mutations.soleTarget(changes);
        if (soleTarget != null) {
            Footprint all = footprint(changes, soleTarget);
            return all.affects(all);
        }
        boolean interfere = false;
        for (int i = 0; i < changes.size(); i++) {
            Footprint own = footprint(List.of(changes.get(i)), changes.get(i).target());
            interfere |= own.affects(own);
            for (int j = 0; j < i; j++) {
                interfere |=
                        footprint(List.of(changes.get(i)), null)
                                .conflictsWith(footprint(List.of(changes.get(j)), null));
            }
        }
        return interfere;
    }

    /// Whether `later` can go into the version that `write` makes. Its values are then computed before that is stored.
    private boolean overlays(List<Change> write, Change later) {
        if (!(write.getFirst() instanceof Change.SetProperties(Expr.Ref target, Expr.MapOf _, _)
                && later instanceof Change.SetProperties(Expr laterTarget, Expr.MapOf added, boolean replace))) {
            return false;
        }
        Footprint reader = new Footprint(planning);
        reader.read(added);
        return target.equals(laterTarget) && !replace && !footprint(write, null).affects(reader);
    }
}
