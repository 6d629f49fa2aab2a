package dev.weft.differential;

import dev.weft.differential.Scope.Kind;
import dev.weft.differential.Scope.Variable;

import java.util.List;
import java.util.function.Supplier;

/// Writes the clauses that change the graph. Where the rows' order is open, it keeps to changes that commute.
final class Writing {
    private final Dice dice;
    private final Reading reading;

    Writing(Dice dice, Reading reading) {
        this.dice = dice;
        this.reading = reading;
    }

    String clause(Scope scope) {
        return switch (dice.below(scope.entities().isEmpty() ? 6 : 13)) {
            case 0, 1 -> create(scope);
            case 2 -> mergeById(scope);
            case 3, 4 -> merge(scope);
            case 5 -> scope.ordered ? forEach(scope) : create(scope);
            case 6 -> remove(scope);
            case 7 -> merge(scope);
            default -> "SET " + changes(scope, scope.entities());
        };
    }

    /// Any variable may hold what is deleted, and reading that is an error, so they all go out of use.
    String delete(Scope scope) {
        if (scope.entities().isEmpty()) {
            return create(scope);
        }
        String targets = dice.several(2, ", ", () -> dice.of(scope.entities()));
        scope.variables.removeIf(variable -> variable.kind() != Kind.VALUE);
        return "DETACH DELETE " + targets;
    }

    private String create(Scope scope) {
        Scope before = scope.only(_ -> true);
        scope.sortable = false;
        Supplier<String> properties =
                () ->
                        dice.oneIn(3)
                                ? ""
                                : " {k: %s, %s: %s}"
                                        .formatted(reading.plain(before), dice.of("v", "w"), reading.value(before));
        Supplier<String> newNode =
                () ->
                        "(%s:%s%s)"
                                .formatted(
                                        scope.bind(dice.newName("n"), Kind.NODE, false),
                                        dice.label(),
                                        properties.get());
        if (dice.oneIn(3)) {
            String created = "CREATE " + newNode.get();
            return before.certainNodes().isEmpty() || dice.oneIn(2)
                    ? created
                    : "%1$s SET %2$s = %3$s, %2$s.id = null"
                            .formatted(
                                    created,
                                    scope.variables.getLast().name(),
                                    dice.of("%s", "properties(%s)").formatted(dice.of(before.certainNodes())));
        }
        String start = end(scope, newNode);
        String relationship = scope.bind(dice.newName("r"), Kind.RELATIONSHIP, false);
        return "CREATE %s-[%s:%s%s]->%s"
                .formatted(start, relationship, dice.type(), properties.get(), end(scope, newNode));
    }

    /// It gives one row for each, and so keeps their order.
    private String mergeById(Scope scope) {
        String id = mergeKey(scope);
        String node = scope.bind(dice.newName("n"), Kind.NODE, false);
        return "MERGE (%s:N {id: %s})%s".formatted(node, id, actions(scope, node));
    }

    private String merge(Scope scope) {
        if (!reading.affords(scope, reading.nodesPerKey())) {
            return mergeById(scope);
        }
        Scope before = scope.only(_ -> true);
        before.ordered = scope.ordered;
        scope.sortable = false;
        scope.ordered = false;
        scope.rows *= reading.nodesPerKey();
        Supplier<String> newNode =
                () ->
                        "(%s:%s {k: %s})"
                                .formatted(
                                        scope.bind(dice.newName("n"), Kind.NODE, false),
                                        dice.label(),
                                        mergeKey(before));
        String pattern;
        if (dice.oneIn(2)) {
            pattern = newNode.get();
        } else {
            String start = end(before, newNode);
            if (dice.oneIn(4)) {
                start += dice.of("-[:%s]->", "<-[:%s]-").formatted(dice.type()) + newNode.get();
            }
            String end = end(before, newNode);
            pattern =
                    "%s-[%s:%s%s]-%s%s"
                            .formatted(
                                    start,
                                    scope.bind(dice.newName("r"), Kind.RELATIONSHIP, false),
                                    dice.type(),
                                    dice.oneIn(2) ? "" : " {k: " + mergeKey(before) + "}",
                                    before.ordered && dice.oneIn(3) ? "" : ">",
                                    end);
        }
        return "MERGE " + pattern + actions(scope, scope.variables.getLast().name());
    }

    private String actions(Scope scope, String target) {
        if (scope.ordered) {
            List<String> targets = dice.oneIn(4) ? scope.entities() : List.of(target);
            return (dice.oneIn(2) ? "" : " ON CREATE SET " + changes(scope, targets))
                    + (dice.oneIn(2) ? "" : " ON MATCH SET " + changes(scope, targets));
        }
        Scope ordered = scope.only(Variable::ordered);
        return (dice.oneIn(2)
                        ? ""
                        : " ON CREATE SET %s.%s = %s".formatted(target, dice.of("v", "w"), reading.plain(ordered)))
                + dice.of(
                        "",
                        " ON MATCH SET %1$s.w = %1$s.w + 1".formatted(target),
                        " ON MATCH SET %s.w = %s".formatted(target, reading.plain(ordered)));
    }

    private String changes(Scope scope, List<String> targets) {
        if (scope.ordered) {
            return dice.several(3, ", ", () -> change(scope, dice.of(targets), reading.value(scope)));
        }
        String target = dice.of(targets);
        Scope ordered = scope.only(Variable::ordered);
        return switch (dice.below(4)) {
            case 0 -> "%1$s.%2$s = coalesce(%1$s.%2$s, 0) + 1".formatted(target, dice.key());
            case 1 ->
                    "%s.k = %s, %s.v = %s.w"
                            .formatted(
                                    target,
                                    reading.plain(ordered),
                                    target,
                                    ordered.entities().isEmpty() ? target : dice.of(ordered.entities()));
            default -> change(scope, target, reading.plain(ordered));
        };
    }

    private String change(Scope scope, String target, String value) {
        return switch (dice.below(11)) {
            case 3, 4 -> "%s[toLower('%s')] = %s".formatted(target, dice.key(), value);
            case 5 -> "%1$s += CASE WHEN %2$s > 1 THEN {k: %2$s} ELSE {v: %2$s, w: null} END".formatted(target, value);
            case 0 -> "%s += {%s: %s}".formatted(target, dice.key(), value);
            case 1 -> "%1$s = {id: %1$s.id, %2$s: %3$s}".formatted(target, dice.key(), value);
            case 2 -> scope.names(Kind.NODE).contains(target) ? target + ":" + dice.label() : target + ".k = null";
            default -> "%s.%s = %s".formatted(target, dice.key(), value);
        };
    }

    private String remove(Scope scope) {
        String target = dice.of(scope.entities());
        return "REMOVE "
                + target
                + (scope.names(Kind.NODE).contains(target) && dice.oneIn(2) ? ":" + dice.label() : "." + dice.key());
    }

    private String forEach(Scope scope) {
        Scope inner = scope.inner();
        inner.rows *= 3;
        String list = dice.several(3, ", ", () -> reading.plain(scope));
        String element = inner.bind(dice.newName("x"), Kind.VALUE, true);
        String body = dice.several(2, " ", () -> clause(inner));
        scope.sortable &= inner.sortable;
        return "FOREACH (%s IN [%s] | %s)".formatted(element, list, body);
    }

    private String end(Scope scope, Supplier<String> newNode) {
        List<String> bound = scope.certainNodes();
        return bound.isEmpty() || dice.oneIn(4) ? newNode.get() : "(" + dice.of(bound) + ")";
    }

    /// The first row to bring 1 or 1.0 decides which is stored, so the key comes from what is ordered.
    private String mergeKey(Scope scope) {
        Scope ordered = scope.only(Variable::ordered);
        return "coalesce("
                + (scope.ordered && dice.oneIn(3) ? reading.value(ordered) : reading.plain(ordered))
                + ", 0)";
    }
}
