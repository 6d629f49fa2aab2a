package dev.weft.bulk;

import dev.weft.api.Counter;
import dev.weft.api.Summary;
import dev.weft.api.Transaction;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;

import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Runs a plan's statements in one transaction.
final class Loader {
    private final ImportPlan plan;
    private final Queries queries;
    private final Transaction transaction;
    private final Rejects rejects;
    private final Consumer<Table> starting;
    private long nodes;
    private long relationships;

    Loader(
            ImportPlan plan,
            Queries queries,
            Transaction transaction,
            Consumer<SkippedRow> report,
            Consumer<Table> starting) {
        this.plan = plan;
        this.queries = queries;
        this.transaction = transaction;
        this.rejects = new Rejects(plan, transaction, report);
        this.starting = starting;
    }

    static WeftException changed(Table table) {
        return table.fault("it changed while it was being imported. Run the import again.");
    }

    /// Leaves the transaction to be committed.
    ///
    /// @param wary whether to look for rows whose key is taken, and not just fail on one
    ImportSummary load(boolean wary) {
        plan.opening().forEach(statement -> transaction.query(statement).consume());
        grouped(plan.nodes(), table -> Optional.ofNullable(table.space)).forEach(tables -> loadNodes(tables, wary));
        grouped(plan.relationships(), Table::owner).forEach(this::loadRelationships);
        plan.closing().forEach(statement -> transaction.query(statement).consume());
        long rows = 0;
        for (Table table : Stream.concat(plan.nodes().stream(), plan.relationships().stream()).toList()) {
            if (!table.file.isUnchanged()) {
                throw changed(table);
            }
            rows += table.rows;
        }
        return new ImportSummary(
                nodes, relationships, rows - nodes - relationships - rejects.count(), rejects.count(), plan.notes());
    }

    private void loadNodes(List<Table> tables, boolean wary) {
        KeySpace space = tables.getFirst().space;
        BitSet before = wary && space != null && !plan.request().merge() ? rejects.nodesOf(space) : null;
        long lacking = 0;
        for (Table table : tables) {
            long created = write(table, wary).count(Counter.NODES_CREATED);
            nodes += created;
            lacking += table.rows - created;
        }
        if (lacking > 0 && before != null) {
            rejects.findDuplicates(tables, before);
        }
    }

    private void loadRelationships(List<Table> tables) {
        boolean merge = plan.request().merge();
        boolean anyMatched = false;
        for (Table table : tables) {
            rejects.requireHeader(table);
            Summary summary = write(table, false);
            long created = summary.count(Counter.RELATIONSHIPS_CREATED);
            relationships += created;
            anyMatched |= created < table.rows;
            if (merge
                    ? summary.notifications().stream().anyMatch(each -> each.code().endsWith(".RowsUnmatched"))
                    : created < table.rows) {
                rejects.findMissingEnds(table);
            }
        }
        if (merge && anyMatched) {
            rejects.requireOneRelationshipEach(
                    tables.stream().filter(table -> plan.statements(table).updatesRelationships()).toList());
        }
    }

    private Summary write(Table table, boolean wary) {
        starting.accept(table);
        try {
            return transaction.query(plan.write(table, wary)).consume();
        } catch (WeftException failure) {
            if (table.text == null && failure.code() == ErrorCode.TYPE) {
                new TypedSurvey(table, queries, plan.request().hints()).requireStorable();
            }
            throw failure;
        }
    }

    private static Collection<List<Table>> grouped(List<Table> tables, Function<Table, Object> by) {
        return tables.stream().collect(Collectors.groupingBy(by, LinkedHashMap::new, Collectors.toList())).values();
    }
}
