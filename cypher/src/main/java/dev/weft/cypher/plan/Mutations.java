package dev.weft.cypher.plan;

import dev.weft.cypher.bound.Change;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Variable;

import org.jspecify.annotations.Nullable;

import java.util.List;

/// The changes of one SET or REMOVE.
///
/// @param writes the changes, grouped by the new version that they make. In a group of several each is a map that is
///   written out, and those after the first are a `+=` that reads nothing that the group writes.
/// @param rowByRow whether one row's changes can affect what another's do, other than by having the same target
/// @param target the variable that all the changes are made to, if they read nothing else of the graph
public record Mutations(List<List<Change>> writes, boolean rowByRow, @Nullable Variable target) {
    /// Neo4j counts the nulls among several added properties even if they remove nothing, but not a lone one or a
    /// REMOVE.
    public static boolean countsEveryEntry(Change change) {
        return change instanceof Change.SetProperties set
                && !set.replace()
                && (!(set.map() instanceof Expr.MapOf map)
                        || (map.keys().size() > 1 && !map.values().stream().allMatch(new Expr.Literal(null)::equals)));
    }

    /// The variable that all the changes are made to, if there is one.
    static @Nullable Expr soleTarget(List<Change> changes) {
        Expr first = changes.isEmpty() ? null : changes.getFirst().target();
        return first instanceof Expr.Ref && changes.stream().allMatch(change -> change.target().equals(first))
                ? first
                : null;
    }

    List<Change> changes() {
        return writes.stream().flatMap(List::stream).toList();
    }

    /// Whether a key that equals `value` still does after each write, provided that `value` stays the same.
    boolean keep(String key, Expr value) {
        return writes.stream().allMatch(write -> keeps(write, key, value));
    }

    /// Whether a row must have had all its changes before a later row with the same target has any.
    public boolean finishesEachTarget() {
        return writes.size() > 1 && soleTarget(changes()) != null;
    }

    private static boolean keeps(List<Change> write, String key, Expr value) {
        for (Change change : write.reversed()) {
            if (change instanceof Change.SetProperties(_, Expr.MapOf map, boolean replace)) {
                int at = map.keys().indexOf(key);
                if (at >= 0 || replace) {
                    return at >= 0 && map.values().get(at).equals(value) && Planning.isDeterministic(value);
                }
            } else if (!(change instanceof Change.SetLabels)) {
                return false;
            }
        }
        return true;
    }
}
