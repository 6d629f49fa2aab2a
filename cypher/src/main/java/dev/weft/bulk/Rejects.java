package dev.weft.bulk;

import static java.util.Objects.requireNonNull;

import dev.weft.api.Result;
import dev.weft.api.Transaction;
import dev.weft.engine.value.ValueText;
import dev.weft.importer.survey.FieldType;

import org.jspecify.annotations.Nullable;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/// Finds the rows of an import that made nothing, and stops at the first or reports them all.
final class Rejects {
    private final ImportPlan plan;
    private final Transaction transaction;
    private final Consumer<SkippedRow> report;
    private long count;

    Rejects(ImportPlan plan, Transaction transaction, Consumer<SkippedRow> report) {
        this.plan = plan;
        this.transaction = transaction;
        this.report = report;
    }

    long count() {
        return count;
    }

    BitSet nodesOf(KeySpace space) {
        BitSet ids = new BitSet();
        try (Result nodes = transaction.query("MATCH (n:" + ValueText.name(space.label()) + ") RETURN id(n)")) {
            while (nodes.next()) {
                ids.set((int) integer(nodes, 0));
            }
        }
        return ids;
    }

    /// Of the rows that share a node, the first made it, unless it is among those that were there `before`.
    void findDuplicates(List<Table> tables, BitSet before) {
        BitSet seen = new BitSet();
        for (Table table : tables) {
            try (RowLocator locator = new RowLocator(table);
                    Result rows = transaction.query(plan.statements(table).findNodes())) {
                while (rows.next()) {
                    int id = (int) integer(rows, 1);
                    if (before.get(id) || seen.get(id)) {
                        List<?> key = (List<?>) requireNonNull(rows.get(2));
                        String reason =
                                "%s has %s, which is already the key of %s %s"
                                        .formatted(
                                                table.keys().getFirst(),
                                                ValueText.brief(key.size() == 1 ? key.getFirst() : key),
                                                before.get(id) ? "a" : "an earlier row's",
                                                requireNonNull(table.space).name()
                                                        + (before.get(id) ? " in the graph" : ""));
                        reject(
                                locator.skipped(integer(rows, 0), reason),
                                table,
                                plan.request().skipDuplicateNodes(),
                                "Pass --merge to update such nodes, --skip-duplicate-nodes to leave such rows out, or name another key with --key.");
                    }
                    seen.set(id);
                }
            }
        }
    }

    void findMissingEnds(Table table) {
        try (RowLocator locator = new RowLocator(table);
                Result rows = transaction.query(plan.statements(table).findMissingEnds())) {
            while (rows.next()) {
                int end = (int) integer(rows, 1);
                Field field = table.endFields().get(end);
                String reason =
                        rows.get(2) == null
                                ? field + " is empty"
                                : "%s has %s, which is the key of no %s"
                                                .formatted(
                                                        field, ValueText.brief(rows.get(2)), table.ends.get(end).name())
                                        + conversionHint(table, end, rows.get(2));
                boolean skip = plan.request().skipBadRelationships();
                reject(
                        locator.skipped(integer(rows, 0), reason),
                        table,
                        skip,
                        skip ? "" : missingEndAdvice(table, table.ends.get(end), rows.get(2)));
            }
        }
    }

    private String missingEndAdvice(Table table, KeySpace space, @Nullable Object value) {
        String orSkip = ", or pass --skip-bad-relationships to leave such rows out.";
        if (value == null) {
            return "Fill it in" + orSkip;
        }
        if (space.type() == FieldType.STRING) {
            String padded =
                    "MATCH (n:%1$s) WHERE ltrim(toStringOrNull(n.%2$s), '0') = $key RETURN n.%2$s LIMIT 1"
                            .formatted(ValueText.name(space.label()), ValueText.name(space.key().getFirst()));
            var alike = transaction.query(padded, Map.of("key", value)).rows();
            if (!alike.isEmpty()) {
                return "One has %s, so a spreadsheet may have dropped the zeros. Save the column as text."
                        .formatted(ValueText.brief(alike.getFirst().getFirst()));
            }
        }
        boolean guessed = !table.admin && !plan.request().keys().containsKey(table.owner());
        return "Add the node"
                + orSkip
                + (guessed
                        ? " If the ends are other columns, name them: --key %s=START,END.".formatted(table.owner())
                        : "");
    }

    /// Merging goes by a relationship's ends, so where several have the same ends it would overwrite one with another.
    void requireOneRelationshipEach(List<Table> tables) {
        BitSet seen = new BitSet();
        for (Table table : tables) {
            try (RowLocator locator = new RowLocator(table);
                    Result rows = transaction.query(plan.statements(table).findRelationships())) {
                for (long previous = 0; rows.next(); previous = integer(rows, 0)) {
                    int id = (int) integer(rows, 1);
                    if (seen.get(id) || integer(rows, 0) == previous) {
                        String reason =
                                (seen.get(id) ? "an earlier row has" : "several relationships in the graph have")
                                        + " the same ends, so --merge can't tell them apart";
                        String ends =
                                table.admin
                                        ? ""
                                        : table.endFields().stream()
                                                .map(end -> end.heading.name() + ",")
                                                .collect(Collectors.joining());
                        reject(
                                locator.skipped(integer(rows, 0), reason),
                                table,
                                false,
                                "Name a column that does, as in --key %s=%sid.".formatted(table.owner(), ends));
                    }
                    seen.set(id);
                }
            }
        }
    }

    /// A list of relationships often has no header, and then its first row would be lost.
    void requireHeader(Table table) {
        if (table.admin || table.text == null || table.text.options().rowsAbove() == 0) {
            return;
        }
        for (int end = 0; end < 2; end++) {
            KeySpace space = table.ends.get(end);
            String lookup =
                    "MATCH (n:%s {%s: $key}) RETURN 1"
                            .formatted(ValueText.name(space.label()), ValueText.name(space.key().getFirst()));
            if (space.type() != FieldType.STRING
                    || transaction.query(lookup, Map.of("key", table.endFields().get(end).title)).rows().isEmpty()) {
                return;
            }
        }
        if (plan.request().hints().headerLine() == 0) {
            throw table.fault(
                    "it seems to have no header: %s are keys of nodes. Add a header or, if that is one, pass --header-line 1."
                            .formatted(table.titles()));
        }
    }

    /// A file with types of its own may have `'7'` where the key is 7.
    private static String conversionHint(Table table, int end, @Nullable Object value) {
        FieldType key = table.ends.get(end).type();
        Field field = table.endFields().get(end);
        return table.text == null && field.declared == null && key != null && key != ExistingGraph.typeOf(value)
                ? ". Those keys have the type %1$s, to which --type %2$s=%1$s converts".formatted(key, field.inOption())
                : "";
    }

    private void reject(SkippedRow row, Table table, boolean skip, String advice) {
        if (!skip) {
            throw table.faultAt(row.line(), row.reason() + ". " + advice);
        }
        count++;
        report.accept(row);
    }

    private static long integer(Result result, int column) {
        return (Long) requireNonNull(result.get(column));
    }
}
