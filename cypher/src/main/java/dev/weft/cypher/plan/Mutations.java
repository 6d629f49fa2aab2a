package dev.weft.cypher.plan;

import dev.weft.cypher.bound.Change;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Variable;

import org.jspecify.annotations.Nullable;

import java.util.List;

/// The changes of one SET or REMOVE.
///
/// @param writes the changes, grouped by the new version that they make. In a group of several, those after the first
///   read nothing that the group writes. Either all have computed keys, or each is a map that is written out, and the
///   later ones are a `+=`.
/// @param rowByRow whether one row's changes can affect what another's do, in ways that no variable shows
/// @param contacts if there are any, only rows that they keep apart can be changed at once
/// @param blind whether the changes read nothing that they write
/// @param target the variable that all the changes are made to, if they read nothing else of the graph
/// @param recurrence the same changes, if they may be held back until the rows run out
public record Mutations(
        List<List<Change>> writes,
        boolean rowByRow,
        @Nullable Contacts contacts,
        boolean blind,
        @Nullable Variable target,
        @Nullable Recurrence recurrence) {
    /// The variables whose entities are changed, and the others that are read for what may be changed.
    public record Contacts(List<Variable> targets, List<Variable> sources) {}

    /// Neo4j counts the nulls among several added properties even if they remove nothing, but not a lone one or a
    /// REMOVE.
    public static boolean countsEveryEntry(Change change) {
        return change instanceof Change.SetProperties set
                && !set.replace()
                && (!(set.map() instanceof Expr.MapOf map)
                        || (map.keys().size() > 1 && !map.values().stream().allMatch(new Expr.Literal(null)::equals)));
    }

    /// The variable that all the changes are made to, if there is one.
    public static @Nullable Expr soleTarget(List<Change> changes) {
        Expr first = changes.isEmpty() ? null : changes.getFirst().target();
        return first instanceof Expr.Ref && changes.stream().allMatch(change -> change.target().equals(first))
                ? first
                : null;
    }

    public List<Change> changes() {
        return writes.stream().flatMap(List::stream).toList();
    }
}
