package dev.weft.cypher.planner;

import dev.weft.cypher.bound.Change;
import dev.weft.cypher.bound.Expr;

import java.util.List;

/// Tells which keys a SET leaves as they were.
final class KeptKeys {
    private KeptKeys() {}

    /// Whether a key that equals `value` still does after each write, provided that `value` stays the same.
    static boolean keep(List<List<Change>> writes, String key, Expr value) {
        return writes.stream().allMatch(write -> keeps(write, key, value));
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
