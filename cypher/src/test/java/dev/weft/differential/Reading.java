package dev.weft.differential;

import dev.weft.differential.Scope.Kind;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// Writes expressions, which never fail, and patterns.
final class Reading {
    private final Dice dice;
    private final int nodes;

    /// @param nodes the size of the graph
    Reading(Dice dice, int nodes) {
        this.dice = dice;
        this.nodes = nodes;
    }

    /// Makes 1 and 1.0 alike, since either may stand for their group.
    static String normal(String value) {
        return "coalesce(toFloatOrNull(%1$s), %1$s)".formatted(value);
    }

    String value(Scope scope) {
        List<String> entities = scope.entities();
        return switch (dice.below(14)) {
            case 0 -> "(" + atom(scope) + " + 1)";
            case 1 -> "coalesce(" + atom(scope) + ", " + atom(scope) + ")";
            case 2 -> "CASE WHEN %s THEN %s ELSE %s END".formatted(predicate(scope), atom(scope), atom(scope));
            case 3 -> "COUNT { " + subquery(scope) + " }";
            case 4 -> entities.isEmpty() ? dice.value() : "size(keys(" + dice.of(entities) + "))";
            case 5 -> walk(scope);
            default -> atom(scope);
        };
    }

    /// A value that reads nothing from the graph.
    String plain(Scope scope) {
        List<String> values = scope.names(Kind.VALUE);
        return values.isEmpty() || dice.oneIn(5) ? dice.valueOrNull() : dice.of(values);
    }

    String predicate(Scope scope) {
        List<String> bound = scope.names(Kind.NODE);
        return switch (dice.below(12)) {
            case 0 -> "(" + predicate(scope) + dice.of(" AND ", " OR ", " XOR ") + predicate(scope) + ")";
            case 1 -> "(NOT " + predicate(scope) + ")";
            case 2 -> atom(scope) + dice.of(" IS NULL", " IS NOT NULL");
            case 3 -> atom(scope) + " IN [" + dice.several(4, ", ", dice::valueOrNull) + "]";
            case 4 -> dice.of("", "NOT ") + "EXISTS { " + subquery(scope) + " }";
            case 5, 6 ->
                    bound.isEmpty() ? "true" : dice.of(bound) + dice.of(":" + dice.label(), " <> " + dice.of(bound));
            default -> atom(scope) + dice.of(" = ", " = ", " <> ", " <> ", " < ", " >= ") + atom(scope);
        };
    }

    String match(Scope scope, boolean optional) {
        String keyword = optional ? "OPTIONAL MATCH " : "MATCH ";
        if (dice.oneIn(3)) {
            // It finds one node at most, so the rows keep their order.
            String id = plain(scope);
            return keyword + "(%s:N {id: %s})".formatted(scope.bind(dice.newName("n"), Kind.NODE, optional), id);
        }
        scope.ordered = false;
        Scope before = scope.only(_ -> true);
        Set<String> relationships = new HashSet<>();
        String patterns = dice.several(dice.oneIn(3) ? 2 : 1, ", ", () -> path(scope, before, relationships, optional));
        return keyword + patterns + (dice.oneIn(3) ? " WHERE " + predicate(scope) : "");
    }

    /// Whether the query may still multiply its rows by this much.
    boolean affords(Scope scope, double growth) {
        return scope.rows * growth <= Math.max(400, 3 * nodes);
    }

    /// About how many nodes share a label and a value.
    int nodesPerKey() {
        return Math.max(3, nodes / 8);
    }

    private String atom(Scope scope) {
        List<String> entities = scope.entities();
        return entities.isEmpty() || dice.oneIn(3)
                ? plain(scope)
                : dice.of(entities) + "." + (dice.oneIn(5) ? "id" : dice.key());
    }

    /// A number that is computed from the paths that start at a node.
    private String walk(Scope scope) {
        List<String> bound = scope.certainNodes();
        if (bound.isEmpty()) {
            return dice.value();
        }
        String path = dice.newName("p");
        String term =
                dice.of(
                                "length(%s)",
                                "size([n IN nodes(%s) WHERE n:A])", "size([r IN relationships(%s) WHERE r.k = 1])")
                        .formatted(path);
        String edge = dice.of("-[%s]->", "<-[%s]-", "-[%s]-").formatted(dice.of("", ":R", "*0..2", ":S*1..2"));
        return "reduce(sum = 0, term IN [%s = (%s)%s() | %s] | sum + term)".formatted(path, dice.of(bound), edge, term);
    }

    private String subquery(Scope scope) {
        return match(scope.inner(), false);
    }

    private String path(Scope scope, Scope before, Set<String> relationships, boolean optional) {
        List<String> bound = scope.names(Kind.NODE);
        StringBuilder path = new StringBuilder();
        if (!bound.isEmpty() && !dice.oneIn(4)) {
            path.append("(" + dice.of(bound) + ")");
        } else if (affords(scope, nodes)) {
            scope.rows *= nodes;
            path.append(newNode(scope, before, optional));
        } else {
            path.append("(%s:N {id: %s})".formatted(scope.bind(dice.newName("n"), Kind.NODE, optional), plain(before)));
        }
        for (int hops = dice.below(3); hops > 0 && affords(scope, 2); hops--) {
            scope.rows *= 2;
            String edge = edge(scope, before, relationships, optional);
            path.append(dice.of("-%s->", "<-%s-", "-%s-").formatted(edge));
            path.append(dice.oneIn(4) ? "(" + dice.of(scope.names(Kind.NODE)) + ")" : newNode(scope, before, optional));
        }
        return path.toString();
    }

    private String newNode(Scope scope, Scope before, boolean optional) {
        String labels = dice.oneIn(2) ? "" : ":" + dice.label() + dice.of("", "", "", ":N", "|B");
        if (!labels.isEmpty() && dice.oneIn(6)) {
            labels = dice.of(":$(['%s'])", ":$(['N', '%s'])", ":$any(['B', '%s'])").formatted(dice.label());
        }
        return "(" + scope.bind(dice.newName("n"), Kind.NODE, optional) + labels + properties(before, 4) + ")";
    }

    private String edge(Scope scope, Scope before, Set<String> used, boolean optional) {
        String types = dice.of("", "", ":R", ":S", ":R|S");
        if (dice.oneIn(5) && affords(scope, 4)) {
            scope.rows *= 4;
            return "[" + types + dice.of("*0..1", "*1..2", "*2", "*0..2") + properties(before, 10) + "]";
        }
        List<String> bound = before.names(Kind.RELATIONSHIP);
        String name = !bound.isEmpty() && dice.oneIn(4) ? dice.of(bound) : "";
        if (name.isEmpty() || !used.add(name)) {
            name = dice.oneIn(3) ? "" : scope.bind(dice.newName("r"), Kind.RELATIONSHIP, optional);
        }
        return "[" + name + types + properties(before, 10) + "]";
    }

    private String properties(Scope scope, int odds) {
        return dice.oneIn(odds) ? " {" + dice.of("k", "k", "v") + ": " + atom(scope) + "}" : "";
    }
}
