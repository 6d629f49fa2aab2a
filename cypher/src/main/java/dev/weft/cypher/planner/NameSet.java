package dev.weft.cypher.planner;

import dev.weft.cypher.bound.Expr;

import java.util.Collections;
import java.util.HashSet;
import java.util.Set;

/// Some keys or labels, or all of them where the names are only known at run time.
final class NameSet {
    private final Set<String> names = new HashSet<>();
    private boolean all;

    void add(String name) {
        names.add(name);
    }

    /// Adds the name if `name` is a literal, and otherwise every name.
    void add(Expr name) {
        if (name instanceof Expr.Literal(String text)) {
            names.add(text);
        } else {
            all = true;
        }
    }

    /// Adds the keys of a map.
    void addKeysOf(Expr map) {
        if (map instanceof Expr.MapOf literal) {
            names.addAll(literal.keys());
        } else {
            all = true;
        }
    }

    void addEverything() {
        all = true;
    }

    boolean isEmpty() {
        return !all && names.isEmpty();
    }

    boolean mayContain(String name) {
        return all || names.contains(name);
    }

    boolean overlaps(NameSet other) {
        return !isEmpty() && !other.isEmpty() && (all || other.all || !Collections.disjoint(names, other.names));
    }

    /// Whether these could include all of `other`, whose unknown names could be none.
    boolean mayInclude(NameSet other) {
        return all || names.containsAll(other.names);
    }

    boolean isExactly(NameSet other) {
        return !all && !other.all && names.equals(other.names);
    }
}
