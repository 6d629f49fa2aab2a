package dev.weft.cypher.procedure.apoc;

import static java.util.Objects.requireNonNull;

import dev.weft.api.Counter;
import dev.weft.cypher.procedure.Iteration;
import dev.weft.cypher.procedure.Options;
import dev.weft.cypher.procedure.Procedure;
import dev.weft.cypher.procedure.Procedure.Field;
import dev.weft.cypher.procedure.ProcedureContext;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.heap.Holding;

import org.jspecify.annotations.Nullable;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;

/// `apoc.periodic.iterate`: reads its settings, and keeps the score of one [Iteration].
final class ApocPeriodic implements Iteration.Observer {
    private static final long DEFAULT_BATCH_SIZE = 10_000;

    private final Holding holding;
    private final boolean keepsFailedRows;
    private final Map<String, Long> errors = new LinkedHashMap<>();
    private final Map<String, Object> failedRows = new LinkedHashMap<>();
    private long batches;
    private long failedBatches;
    private long operations;
    private long failedOperations;
    private long retries;

    private ApocPeriodic(Holding holding, boolean keepsFailedRows) {
        this.holding = holding;
        this.keepsFailedRows = keepsFailedRows;
    }

    static Procedure iterate() {
        Procedure.Committing body = (context, calls) -> calls.read(given -> List.of(run(context, given)));
        return Procedure.inBatches(
                "apoc.periodic.iterate",
                List.of(
                        new Field("cypherIterate", "STRING"),
                        new Field("cypherAction", "STRING"),
                        new Field("config", "MAP")),
                Field.list(
                        "batches INTEGER, total INTEGER, timeTaken INTEGER, committedOperations INTEGER, failedOperations INTEGER,"
                                + " failedBatches INTEGER, retries INTEGER, errorMessages MAP, batch MAP, operations MAP, wasTerminated BOOLEAN,"
                                + " failedParams MAP, updateStatistics MAP"),
                "Runs the second statement on the rows of the first, and commits them in batches. A batch that fails is rolled back and reported, and the rest go on.",
                body);
    }

    @Override
    public void committed(long rows) {
        batches++;
        operations += rows;
    }

    @Override
    public void retried() {
        retries++;
    }

    @Override
    public void failed(long rows, WeftException failure, List<Map<String, @Nullable Object>> kept) {
        String message = requireNonNull(failure.getMessage());
        if (errors.merge(message, 1L, Long::sum) == 1) {
            holding.addValue(message);
        }
        if (keepsFailedRows) {
            holding.addValue(kept);
            failedRows.put(Long.toString(batches), kept);
        }
        batches++;
        failedBatches++;
        operations += rows;
        failedOperations += rows;
    }

    private static List<?> run(ProcedureContext context, List<@Nullable Object> given) {
        long start = System.nanoTime();
        Options options = Options.of(given.get(2));
        // Batches run in turn, each on all the threads that it can use, so these two are only checked.
        options.truth("parallel", false);
        options.integer("concurrency", 1, 1);
        Iteration iteration =
                new Iteration(
                        Options.required("cypherIterate", String.class, given.get(0)),
                        Options.required("cypherAction", String.class, given.get(1)),
                        options.choice(
                                "batchMode",
                                options.truth("iterateList", true) ? Iteration.Mode.BATCH : Iteration.Mode.SINGLE),
                        options.integer("batchSize", DEFAULT_BATCH_SIZE, 1),
                        options.integer("retries", 0, 0),
                        options.integer("failedParams", -1, -1),
                        options.map("params"));
        ApocPeriodic score = new ApocPeriodic(context.holding(), iteration.failedRows() >= 0);
        Map<Counter, Long> changes = context.statements().iterate(iteration, score);
        return score.row(TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start), changes);
    }

    private List<?> row(long seconds, Map<Counter, Long> changes) {
        Map<String, Long> statistics = new LinkedHashMap<>();
        statistics.put("nodesCreated", changes.getOrDefault(Counter.NODES_CREATED, 0L));
        statistics.put("nodesDeleted", changes.getOrDefault(Counter.NODES_DELETED, 0L));
        statistics.put("relationshipsCreated", changes.getOrDefault(Counter.RELATIONSHIPS_CREATED, 0L));
        statistics.put("relationshipsDeleted", changes.getOrDefault(Counter.RELATIONSHIPS_DELETED, 0L));
        statistics.put("propertiesSet", changes.getOrDefault(Counter.PROPERTIES_SET, 0L));
        statistics.put("labelsAdded", changes.getOrDefault(Counter.LABELS_ADDED, 0L));
        statistics.put("labelsRemoved", changes.getOrDefault(Counter.LABELS_REMOVED, 0L));
        return List.of(
                batches,
                operations,
                seconds,
                operations - failedOperations,
                failedOperations,
                failedBatches,
                retries,
                errors,
                tally(batches, failedBatches),
                tally(operations, failedOperations),
                false,
                failedRows,
                statistics);
    }

    private Map<String, Object> tally(long total, long failed) {
        return new TreeMap<>(Map.of("total", total, "committed", total - failed, "failed", failed, "errors", errors));
    }
}
