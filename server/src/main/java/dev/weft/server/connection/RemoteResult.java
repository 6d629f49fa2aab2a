package dev.weft.server.connection;

import dev.weft.api.Counter;
import dev.weft.api.Notification;
import dev.weft.api.PlanDescription;
import dev.weft.api.Result;
import dev.weft.api.Summary;

import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Value;
import org.neo4j.driver.Values;
import org.neo4j.driver.summary.Plan;
import org.neo4j.driver.summary.QueryProfile;
import org.neo4j.driver.summary.ResultSummary;
import org.neo4j.driver.summary.SummaryCounters;

import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/// The driver's result, as the embedded API's.
final class RemoteResult implements Result {
    private final RemoteConnection connection;
    private final org.neo4j.driver.Result rows;
    private final List<String> columns;
    private List<@Nullable Object> row = List.of();

    RemoteResult(RemoteConnection connection, org.neo4j.driver.Result rows) {
        this.connection = connection;
        this.rows = rows;
        columns = rows.keys();
    }

    @Override
    public List<String> columns() {
        return columns;
    }

    @Override
    public boolean next() {
        boolean found = connection.await(rows::hasNext);
        if (found) {
            row = RemoteValues.fromDriver(rows.next());
        }
        return found;
    }

    @Override
    public @Nullable Object get(int column) {
        return row.get(column);
    }

    @Override
    public Summary consume() {
        ResultSummary summary = connection.await(rows::consume);
        Plan plan = summary.queryProfile().map(Plan.class::cast).or(summary::queryPlan).orElse(null);
        return new Summary(
                effect(summary),
                counters(summary.counters()),
                notifications(summary),
                plan == null ? null : plan(plan));
    }

    /// As in the embedded API, a statement that has written keeps its writes.
    @Override
    public void abort() {
        consume();
    }

    private static Summary.Effect effect(ResultSummary summary) {
        return switch (summary.queryType()) {
            case READ_ONLY -> Summary.Effect.READ;
            case READ_WRITE -> Summary.Effect.READ_WRITE;
            case WRITE_ONLY -> Summary.Effect.WRITE;
            case SCHEMA_WRITE -> Summary.Effect.SCHEMA;
        };
    }

    private static Map<Counter, Long> counters(SummaryCounters counts) {
        Map<Counter, Long> counters = new EnumMap<>(Counter.class);
        for (Counter counter : Counter.values()) {
            long count =
                    switch (counter) {
                        case NODES_CREATED -> counts.nodesCreated();
                        case NODES_DELETED -> counts.nodesDeleted();
                        case RELATIONSHIPS_CREATED -> counts.relationshipsCreated();
                        case RELATIONSHIPS_DELETED -> counts.relationshipsDeleted();
                        case PROPERTIES_SET -> counts.propertiesSet();
                        case LABELS_ADDED -> counts.labelsAdded();
                        case LABELS_REMOVED -> counts.labelsRemoved();
                        case INDEXES_ADDED -> counts.indexesAdded();
                        case INDEXES_REMOVED -> counts.indexesRemoved();
                        case CONSTRAINTS_ADDED -> counts.constraintsAdded();
                        case CONSTRAINTS_REMOVED -> counts.constraintsRemoved();
                        case SYSTEM_UPDATES -> counts.systemUpdates();
                    };
            if (count > 0) {
                counters.put(counter, count);
            }
        }
        return counters;
    }

    /// The driver gives no GQL status beside the code.
    @SuppressWarnings("deprecation") // Its successor has neither the code nor the title.
    private static List<Notification> notifications(ResultSummary summary) {
        return summary.notifications().stream()
                .map(
                        note ->
                                new Notification(
                                        note.code(),
                                        "",
                                        Notification.Severity.valueOf(note.rawSeverityLevel().orElse("INFORMATION")),
                                        note.rawCategory().orElse(""),
                                        note.title(),
                                        note.description()))
                .toList();
    }

    private static PlanDescription plan(Plan operator) {
        Map<String, Value> arguments = operator.arguments();
        return new PlanDescription(
                operator.operatorType(),
                arguments.getOrDefault("Details", Values.NULL).asString(""),
                operator.identifiers(),
                arguments.getOrDefault("EstimatedRows", Values.NULL).asDouble(0),
                operator instanceof QueryProfile profile
                        ? new PlanDescription.Measurement(
                                profile.rows().orElse(0), profile.time().orElse(Duration.ZERO))
                        : null,
                operator.children().stream().map(RemoteResult::plan).toList());
    }
}
