package dev.weft.bulk;

import dev.weft.api.Database;
import dev.weft.api.Settings;
import dev.weft.api.Status;
import dev.weft.api.Transaction;
import dev.weft.api.TransactionOptions;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.work.Workers;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/// Loads files into a database, all or nothing.
public final class Import {
    /// `rows` counts those read while `stage` is [Activity.Stage#READING].
    private record Step(Activity.Stage stage, String file, boolean ofNodes, AtomicLong rows, long total, long began) {
        Step(Activity.Stage stage, String file, boolean ofNodes, long total) {
            this(stage, file, ofNodes, new AtomicLong(), total, System.nanoTime());
        }
    }

    private final Queries queries;
    private final Settings settings;
    private final ImportRequest request;
    private volatile Step step = new Step(Activity.Stage.READING, "", false, 0);

    public Import(Database database, Settings settings, ImportRequest request) {
        this(database, settings, request, TransactionOptions.defaults());
    }

    /// `settings` give the folder that the files are in, and the threads that read them. `options` are for all its
    /// transactions, and their cancellation also stops the reading.
    public Import(Database database, Settings settings, ImportRequest request, TransactionOptions options) {
        this.queries = new Queries(database, options.withImportDirectory(settings.importDirectory()));
        this.settings = settings;
        this.request = request;
    }

    /// Reads the files, and returns a Cypher script that would import them. `notes` is told what was taken for granted.
    public String describe(Consumer<String> notes) {
        try (TableOpener opener = newOpener()) {
            ImportPlan plan = plan(opener);
            plan.notes().forEach(notes);
            return plan.describe();
        }
    }

    /// Reads the files, and writes nothing.
    public Preview preview() {
        try (TableOpener opener = newOpener()) {
            return Preview.of(plan(opener));
        }
    }

    /// Reads only the header and some rows of the first file.
    public Preview.Sample sample(int rows) {
        boolean ofNodes = !request.nodes().isEmpty();
        Input input = (ofNodes ? request.nodes() : request.relationships()).getFirst();
        try (TableOpener opener = newOpener()) {
            Table table = Preview.first(opener.open(input, ofNodes));
            return opener.reading(table.file, () -> Preview.Sample.of(table, rows));
        }
    }

    /// `report` is given each row that the request allows to be skipped.
    public ImportSummary run(Consumer<SkippedRow> report) {
        try (TableOpener opener = newOpener()) {
            return run(plan(opener), report);
        }
    }

    private ImportSummary run(ImportPlan plan, Consumer<SkippedRow> report) {
        boolean wary = request.skipDuplicateNodes();
        try {
            return load(plan, wary, report);
        } catch (WeftException failure) {
            if (wary
                    || request.merge()
                    || failure.code() != ErrorCode.CONSTRAINT_VIOLATED
                    || step.stage != Activity.Stage.LOADING
                    || !step.ofNodes) {
                throw failure;
            }
            // Which of two rows with one key met the other depends on the threads. A wary load names the later.
            return load(plan, true, report);
        }
    }

    /// Any thread may ask.
    public Activity activity() {
        Step now = step;
        long rows = now.stage == Activity.Stage.LOADING ? rowsLoaded(now) : now.rows.get();
        return new Activity(
                now.stage,
                now.file,
                rows,
                now.total == 0 ? Double.NaN : Math.min(1, (double) rows / now.total),
                Duration.ofNanos(System.nanoTime() - now.began));
    }

    private TableOpener newOpener() {
        return new TableOpener(settings, queries, request.hints());
    }

    private ImportPlan plan(TableOpener opener) {
        try (Workers workers = new Workers(settings.threads())) {

            return new Planner(request, queries, opener, workers, table -> begin(Activity.Stage.READING, table).rows)
                    .plan();
        }
    }

    private ImportSummary load(ImportPlan plan, boolean wary, Consumer<SkippedRow> report) {
        try (Transaction transaction = queries.begin()) {
            ImportSummary summary =
                    new Loader(plan, queries, transaction, report, table -> begin(Activity.Stage.LOADING, table))
                            .load(wary);
            step = new Step(Activity.Stage.COMMITTING, "", false, 0);
            transaction.commit();
            return summary;
        }
    }

    private Step begin(Activity.Stage stage, Table table) {
        step = new Step(stage, table.file.address(), table.ofNodes, table.rows);
        return step;
    }

    private long rowsLoaded(Step now) {
        for (Status.RunningTransaction transaction : queries.database().status().transactions()) {
            Status.ImportProgress progress = transaction.progress();
            if (progress != null && progress.file().equals(now.file)) {
                return now.rows.accumulateAndGet(progress.rows(), Math::max);
            }
        }
        return now.rows.get();
    }
}
