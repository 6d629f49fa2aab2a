package dev.weft.server.console;

import dev.weft.api.Database;
import dev.weft.api.Result;
import dev.weft.api.Row;
import dev.weft.api.TransactionOptions;
import dev.weft.engine.value.ValueText;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/// What a graph holds, as its client may see it.
record Schema(
        long nodes,
        long relationships,
        Some<Counted> labels,
        Some<Counted> types,
        Some<Rule> indexes,
        Some<Rule> constraints) {
    private static final int MOST = 200;
    private static final String RULE = " YIELD name, type, labelsOrTypes AS owners, properties";

    /// The start of a list that may be too long to show.
    record Some<T>(List<T> first, long total) {}

    record Counted(String name, long count) {}

    /// An index or a constraint.
    record Rule(String name, String type, List<String> owners, List<String> properties) {}

    static Schema of(Database database, TransactionOptions options) {
        Function<String, Result> run = statement -> database.query(statement, Map.of(), options);
        return new Schema(
                count(run, "()"),
                count(run, "()-->()"),
                counted(run, "CALL db.labels() YIELD label AS name", "(:%s)"),
                counted(run, "CALL db.relationshipTypes() YIELD relationshipType AS name", "()-[:%s]->()"),
                some(run.apply("SHOW INDEXES" + RULE + " WHERE type <> 'LOOKUP'"), Schema::rule),
                some(run.apply("SHOW CONSTRAINTS" + RULE), Schema::rule));
    }

    private static Some<Counted> counted(Function<String, Result> run, String names, String pattern) {
        return some(
                run.apply(names + " RETURN name ORDER BY name"),
                row -> {
                    String name = row.getString("name");
                    return new Counted(name, count(run, pattern.formatted(ValueText.name(name))));
                });
    }

    private static long count(Function<String, Result> run, String pattern) {
        return run.apply("MATCH " + pattern + " RETURN count(*)").single(Long.class);
    }

    private static Rule rule(Row row) {
        return row.as(Rule.class);
    }

    private static <T> Some<T> some(Result result, Function<Row, T> describe) {
        List<Row> first = new ArrayList<>();
        long total = 0;
        for (Row row : result) {
            if (total++ < MOST) {
                first.add(row);
            }
        }
        return new Some<>(first.stream().map(describe).toList(), total);
    }
}
