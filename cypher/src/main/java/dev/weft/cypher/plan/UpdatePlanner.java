package dev.weft.cypher.plan;

import dev.weft.cypher.bound.Change;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Steps;
import dev.weft.cypher.bound.Variable;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/// Plans the changes of SET and REMOVE: joins those that can share one buffer, and finds out whether rows can affect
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
        List<Change> changes = joinNeighbours(written);
        List<List<Change>> writes = new ArrayList<>();
        for (Change change : changes) {
            if (writes.isEmpty() || !overlays(writes.getLast().getFirst(), change)) {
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

    /// The same changes, with neighbouring properties of one target as one `+=`.
    List<Change> joinNeighbours(List<Change> written) {
        List<Change> changes = new ArrayList<>();
        for (Change change : written) {
            Expr.MapOf added = asEntries(change);
            Change joined = added == null || changes.isEmpty() ? null : join(changes.getLast(), change.target(), added);
            if (joined != null) {
                changes.set(changes.size() - 1, joined);
            } else {
                changes.add(added == null ? change : new Change.SetProperties(change.target(), added, false));
            }
        }
        return changes;
    }

    /// Whether a change, of those that [#joinNeighbours] gives, can be made before its target is first stored.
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

    /// Whether `later` can go into the version that `first` makes, and both still be counted as if it had not.
    private boolean overlays(Change first, Change later) {
        return first instanceof Change.SetProperties(Expr.Ref target, Expr.MapOf given, boolean replace)
                && later instanceof Change.SetProperties(Expr laterTarget, Expr.MapOf added, boolean replacesAgain)
                && target.equals(laterTarget)
                && !replacesAgain
                && planning.isPlain(added)
                && (replace
                        || (Mutations.countsEveryEntry(first)
                                && (Mutations.countsEveryEntry(later) || given.keys().containsAll(added.keys()))));
    }

    private @Nullable Change join(Change last, Expr target, Expr.MapOf added) {
        Expr.MapOf earlier = last.target().equals(target) && target instanceof Expr.Ref ? asEntries(last) : null;
        Footprint reader = new Footprint(planning);
        reader.read(added);
        Expr.MapOf both =
                earlier == null || footprint(List.of(last), null).affects(reader) ? null : concat(earlier, added);
        return both == null ? null : new Change.SetProperties(target, both, false);
    }

    /// The entries that a change adds, if it does nothing else and their keys are known.
    private static Expr.@Nullable MapOf asEntries(Change change) {
        return switch (change) {
            case Change.SetProperty(_, Expr.Literal(String key), Expr value) ->
                    new Expr.MapOf(List.of(key), List.of(value));
            case Change.SetProperties(_, Expr.MapOf map, boolean replace) when !replace -> map;
            default -> null;
        };
    }

    /// Null if they share a key, which would be set, and counted, twice.
    private static Expr.@Nullable MapOf concat(Expr.MapOf first, Expr.MapOf second) {
        if (!Collections.disjoint(first.keys(), second.keys())) {
            return null;
        }
        return new Expr.MapOf(
                Stream.concat(first.keys().stream(), second.keys().stream()).toList(),
                Stream.concat(first.values().stream(), second.values().stream()).toList());
    }
}
