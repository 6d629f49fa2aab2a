package dev.weft.bolt;

import dev.weft.api.Counter;
import dev.weft.api.Notification;
import dev.weft.api.PlanDescription;
import dev.weft.api.PlanText;
import dev.weft.api.Summary;
import dev.weft.bolt.transport.ProtocolVersion;
import dev.weft.engine.error.Position;
import dev.weft.engine.error.WeftException;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/// Summaries and failures, under the keys that drivers read in each version.
final class Metadata {
    private Metadata() {}

    static Map<String, Object> ofFailure(WeftException failure, ProtocolVersion version) {
        String code = failure.code().neo4jCode();
        String message = String.valueOf(failure.getMessage());
        if (!version.hasGqlFailures()) {
            return Map.of("code", code, "message", message);
        }
        Map<String, Object> diagnostics = new HashMap<>();
        diagnostics.put("_classification", classification(code));
        Position at = failure.position();
        if (at != null) {
            diagnostics.put(
                    "_position",
                    Map.of("offset", (long) at.offset(), "line", (long) at.line(), "column", (long) at.column()));
        }
        return Map.ofEntries(
                Map.entry("neo4j_code", code),
                Map.entry("message", message),
                Map.entry("gql_status", failure.code().gqlStatus()),
                Map.entry("description", "error: " + message),
                Map.entry("diagnostic_record", diagnostics));
    }

    private static String classification(String code) {
        if (code.startsWith("Neo.ClientError.")) {
            return "CLIENT_ERROR";
        }
        return code.startsWith("Neo.TransientError.") ? "TRANSIENT_ERROR" : "DATABASE_ERROR";
    }

    /// A map that the caller may add to.
    static Map<String, Object> ofSummary(
            Summary summary, Outcome outcome, NotificationFilter filter, ProtocolVersion version) {
        Map<String, Object> metadata = new HashMap<>();
        metadata.put("has_more", false); // Optional, but one client crashes without it.
        metadata.put(
                "type",
                switch (summary.effect()) {
                    case READ -> "r";
                    case WRITE -> "w";
                    case READ_WRITE -> "rw";
                    case SCHEMA -> "s";
                });
        if (!summary.counters().isEmpty()) {
            metadata.put("stats", statistics(summary.counters()));
        }
        List<Notification> notifications = new ArrayList<>(summary.notifications());
        notifications.removeIf(notification -> !filter.accepts(notification));
        if (version.hasStatuses()) {
            metadata.put("statuses", statuses(outcome, notifications));
        } else if (!notifications.isEmpty()) {
            metadata.put("notifications", notifications.stream().map(Metadata::notification).toList());
        }
        PlanDescription plan = summary.plan();
        if (plan != null) {
            metadata.put(summary.isExplanation() ? "plan" : "profile", operator(plan, rootArguments(plan)));
        }
        return metadata;
    }

    private static Map<String, Object> statistics(Map<Counter, Long> counters) {
        Map<String, Object> statistics = new HashMap<>();
        counters.forEach(
                (counter, count) -> statistics.put(counter.name().toLowerCase(Locale.ROOT).replace('_', '-'), count));
        statistics.put(
                counters.containsKey(Counter.SYSTEM_UPDATES) ? "contains-system-updates" : "contains-updates", true);
        return statistics;
    }

    private static List<Map<String, Object>> statuses(Outcome outcome, List<Notification> notifications) {
        List<Map<String, Object>> statuses = new ArrayList<>();
        int warnings = 0;
        for (Notification notification : notifications) {
            boolean warning = notification.severity() == Notification.Severity.WARNING;
            statuses.add(warning ? warnings++ : statuses.size(), status(notification, warning ? "warn: " : "info: "));
        }
        statuses.add(outcome.comesBeforeWarnings() ? 0 : warnings, outcome.status());
        return statuses;
    }

    private static Map<String, Object> status(Notification notification, String prefix) {
        return Map.ofEntries(
                Map.entry("gql_status", notification.gqlStatus()),
                Map.entry("status_description", prefix + notification.description()),
                Map.entry("neo4j_code", notification.code()),
                Map.entry("title", notification.title()),
                Map.entry("description", notification.description()),
                Map.entry(
                        "diagnostic_record",
                        Map.of(
                                "_severity",
                                notification.severity().name(),
                                "_classification",
                                notification.category())));
    }

    private static Map<String, Object> notification(Notification notification) {
        return Map.ofEntries(
                Map.entry("code", notification.code()),
                Map.entry("title", notification.title()),
                Map.entry("description", notification.description()),
                Map.entry("severity", notification.severity().name()),
                Map.entry("category", notification.category()));
    }

    /// cypher-shell prints these above a plan.
    private static Map<String, Object> rootArguments(PlanDescription plan) {
        return Map.of("string-representation", PlanText.of(plan), "version", "5", "planner", "COST", "runtime", "WEFT");
    }

    private static Map<String, Object> operator(PlanDescription plan, Map<String, Object> extraArguments) {
        Map<String, Object> arguments = new HashMap<>(extraArguments);
        arguments.put("Details", plan.details());
        arguments.put("EstimatedRows", plan.estimatedRows());
        Map<String, Object> operator = new HashMap<>();
        operator.put("operatorType", plan.operator());
        operator.put("identifiers", plan.variables());
        operator.put("args", arguments);
        operator.put("children", plan.inputs().stream().map(input -> operator(input, Map.of())).toList());
        PlanDescription.Measurement measured = plan.measured();
        if (measured != null) {
            long nanos = measured.time().toNanos();
            arguments.putAll(Map.of("Rows", measured.rows(), "Time", nanos));
            operator.putAll(Map.of("rows", measured.rows(), "time", nanos));
            // Drivers expect these. Weft has no page cache, and does not count its reads.
            operator.putAll(Map.of("dbHits", 0L, "pageCacheHits", 0L, "pageCacheMisses", 0L, "pageCacheHitRatio", 0.0));
        }
        return operator;
    }
}
