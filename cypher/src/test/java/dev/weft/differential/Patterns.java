package dev.weft.differential;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/// Writes queries that are all pattern: chains, stars and cycles, ended in ways that ignore or only count their
/// repeats.
final class Patterns {
    private final SplittableRandom random;
    private final int size;
    private final List<String> nodes = new ArrayList<>();
    private final List<String> conditions = new ArrayList<>();
    private int names;

    /// One clause can't have both quantifiers and `*`.
    private final boolean quantifies;

    /// How many more hops the query may have.
    private int budget = 5;

    private Patterns(SplittableRandom random, int size) {
        this.random = random;
        this.size = size;
        quantifies = oneIn(4);
    }

    /// @param size the nodes' ids count up to this
    static String query(SplittableRandom random, int size) {
        return new Patterns(random, size).query();
    }

    private String query() {
        String start = node();
        String given = oneIn(3) ? "MATCH " + start + " " : "";
        String first = nodes.getFirst();
        String from = given.isEmpty() ? start : "(" + first + ")";
        return switch (random.nextInt(12)) {
            case 6 ->
                    "MATCH (%s)-[r%s]->(%s) RETURN %s"
                            .formatted(
                                    of(List.of("", ":N", ":L")),
                                    of(List.of("", ":A", ":A|B")),
                                    of(List.of("", ":N")),
                                    of(List.of("count(r)", "type(r), count(*)", "type(r), r.w, count(r)")));
            case 5 ->
                    "MATCH %s RETURN %s.id, size([(%2$s)%s(m) | m])"
                            .formatted(start, first, of(List.of("-->", "<-[:A]-", "--")));
            case 0 -> "MATCH %s RETURN %s.id, EXISTS { %s }".formatted(start, first, match("(" + first + ")"));
            case 1 -> "MATCH %s RETURN %s.id, COUNT { %s }".formatted(start, first, match("(" + first + ")"));
            case 2 ->
                    "MATCH %s, %s RETURN n0.id, n1.id, EXISTS { (n0)%s(n1) }"
                            .formatted(start, node(), edge(first, nodes.getLast()));
            case 3 -> "MATCH %s OPTIONAL %s %s".formatted(start, match("(" + first + ")"), ending());
            case 4 ->
                    "MATCH %s RETURN %s.id, COLLECT { %s RETURN DISTINCT %s.id AS id ORDER BY id }"
                            .formatted(start, first, match("(" + first + ")"), nodes.getLast());
            default -> given + match(from) + " " + ending();
        };
    }

    private String match(String start) {
        StringBuilder text = new StringBuilder("MATCH p = ").append(start);
        if (oneIn(4)) {
            conditions.add(
                    of(List.of("all", "none"))
                            + of(
                                    List.of(
                                            "(x IN nodes(p) WHERE x.v > 0)",
                                            "(x IN tail(nodes(p)) WHERE x.v < 3)",
                                            "(x IN nodes(p) WHERE x.odd)",
                                            "(x IN relationships(p) WHERE x.w = 1)")));
        }
        for (int edges = 1 + random.nextInt(4); edges > 0 && budget > 0; edges--) {
            String near = nodes.getLast();
            if (oneIn(5)) {
                near = of(nodes);
                text.append(oneIn(2) ? ", (" : " MATCH (").append(near).append(')');
            }
            if (oneIn(8)) {
                String far = of(nodes);
                text.append(edge(near, far)).append('(').append(far).append(')');
                nodes.add(far);
            } else {
                String far = node();
                text.append(edge(near, nodes.getLast())).append(far);
            }
        }
        if (oneIn(8)) {
            conditions.add(of(nodes) + ".v <> " + of(nodes) + ".id");
        }
        return text + (conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions));
    }

    private String ending() {
        String last = nodes.getLast();
        String any = of(nodes);
        return of(
                List.of(
                        "RETURN DISTINCT %s.id".formatted(last),
                        "RETURN DISTINCT %s.id".formatted(last),
                        "RETURN DISTINCT n0.id AS first, %s.id".formatted(last),
                        "RETURN DISTINCT %s.v".formatted(any),
                        "WITH DISTINCT %s LIMIT 1000 RETURN %1$s.id".formatted(last),
                        "WITH DISTINCT %s.id AS id RETURN count(*), sum(id)".formatted(last),
                        "RETURN n0.id, count(DISTINCT %s), max(%1$s.id)".formatted(last),
                        "RETURN count(*)",
                        "RETURN %s.id, count(*)".formatted(any),
                        "RETURN n0.v, count(%s), count(%s.odd), min(n0.id)".formatted(last, any),
                        "RETURN %s.v, count(*), sum(n0.id)".formatted(last)));
    }

    private String node() {
        String name = "n" + names++;
        nodes.add(name);
        String test =
                switch (random.nextInt(names == 1 ? 4 : 12)) {
                    case 0 -> " {id: " + random.nextInt(size) + "}";
                    case 1 -> " WHERE " + name + ".v > 0";
                    default -> "";
                };
        return "(" + name + of(List.of("", "", "", ":N", ":N", ":L")) + test + ")";
    }

    private String edge(String near, String far) {
        String types = of(List.of("", "", ":A", ":A", ":B", ":A|B"));
        String arrow = of(List.of("-[%s]->", "-[%s]->", "<-[%s]-", "-[%s]-", "-[%s]-"));
        String name = "r" + budget;
        if (oneIn(4)) {
            int min = random.nextInt(Math.min(budget, 3) + 1);
            int max = Math.max(1, min + random.nextInt(budget - min + 1));
            budget -= max;
            String bounds = min + ".." + (size <= 4 && budget + max == 5 && oneIn(2) ? "" : max);
            budget = bounds.endsWith(".") ? 0 : budget;
            return quantifies
                    ? " ((x%1$s)%2$s(y%1$s) WHERE %3$s){%4$s} "
                            .formatted(
                                    name,
                                    arrow.formatted(types),
                                    of(List.of("true", "x%1$s.v <= y%1$s.v", "y%s:L", "x%s.v > 0")).formatted(name),
                                    bounds.replace("..", ","))
                    : arrow.formatted(types + "*" + bounds + (oneIn(5) ? " {w: 1}" : ""));
        }
        budget--;
        if (oneIn(8)) {
            conditions.add(near + ".v <= " + far + ".v");
        }
        return arrow.formatted(oneIn(8) ? name + types + " WHERE " + name + ".w = 1" : types);
    }

    private boolean oneIn(int odds) {
        return random.nextInt(odds) == 0;
    }

    private String of(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
