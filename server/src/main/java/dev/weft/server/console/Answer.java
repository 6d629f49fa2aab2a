package dev.weft.server.console;

import dev.weft.api.Counter;
import dev.weft.api.Database;
import dev.weft.api.Notification;
import dev.weft.api.PlanDescription;
import dev.weft.api.Result;
import dev.weft.api.Summary;
import dev.weft.api.TransactionOptions;
import dev.weft.server.output.Counts;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// As much of a statement's result as a page can show.
///
/// @param explained whether it was only planned
/// @param plan its operators from the top down, each before those that feed it
record Answer(
        List<String> columns,
        boolean moreColumns,
        List<List<Cell>> rows,
        boolean moreRows,
        Drawing.Picture graph,
        boolean wrote,
        boolean explained,
        List<Count> counters,
        List<Notification> notifications,
        @Nullable List<Step> plan,
        double milliseconds) {
    static final int MOST_ROWS = 1000;
    private static final int MOST_COLUMNS = 200;
    private static final int MOST_NOTIFICATIONS = 100;
    private static final int LONGEST_DETAILS = 1000;

    record Count(String name, long value) {}

    /// One operator. The rows and the time are those of a PROFILE.
    record Step(
            int depth,
            String name,
            String details,
            long estimatedRows,
            @Nullable Long rows,
            @Nullable Double milliseconds) {}

    /// Runs the statement. All its writes are committed, however few of its rows are shown.
    static Answer of(Database database, String statement, Map<String, String> parameters, TransactionOptions options) {
        long began = System.nanoTime();
        Result result = database.query(statement, parameters, options);
        try {
            return read(result, began);
        } catch (RuntimeException | Error failure) {
            result.abort();
            throw failure;
        }
    }

    static double milliseconds(long nanoseconds) {
        return nanoseconds / 1e6;
    }

    private static Answer read(Result result, long began) {
        List<String> columns = result.columns().stream().limit(MOST_COLUMNS).map(Cell::shorten).toList();
        var cells = new Cell.Maker();
        var drawing = new Drawing();
        List<List<Cell>> rows = new ArrayList<>();
        boolean more = result.next();
        for (; more && rows.size() < MOST_ROWS && !cells.isSpent(); more = result.next()) {
            List<Cell> row = new ArrayList<>();
            for (int column = 0; column < columns.size(); column++) {
                Object value = result.get(column);
                drawing.add(value);
                row.add(drawing.has(value) ? cells.brief(value) : cells.of(value));
            }
            rows.add(row);
        }
        Summary summary = result.consume();
        return new Answer(
                columns,
                result.columns().size() > columns.size(),
                rows,
                more,
                drawing.picture(),
                summary.effect() != Summary.Effect.READ && !summary.isExplanation(),
                summary.isExplanation(),
                Stream.of(Counter.values())
                        .filter(counter -> summary.count(counter) > 0)
                        .map(counter -> new Count(Counts.nameOf(counter), summary.count(counter)))
                        .toList(),
                summary.notifications().stream().limit(MOST_NOTIFICATIONS).toList(),
                summary.plan() == null ? null : addSteps(summary.plan(), 0, new ArrayList<>()),
                milliseconds(System.nanoTime() - began));
    }

    private static List<Step> addSteps(PlanDescription plan, int depth, List<Step> steps) {
        PlanDescription.Measurement measured = plan.measured();
        steps.add(
                new Step(
                        depth,
                        plan.operator(),
                        Cell.shorten(plan.details(), LONGEST_DETAILS),
                        Math.round(plan.estimatedRows()),
                        measured == null ? null : measured.rows(),
                        measured == null ? null : milliseconds(measured.time().toNanos())));
        plan.inputs().forEach(input -> addSteps(input, depth + 1, steps));
        return steps;
    }
}
