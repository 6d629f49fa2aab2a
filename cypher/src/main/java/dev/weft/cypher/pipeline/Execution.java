package dev.weft.cypher.pipeline;

import dev.weft.api.Counter;
import dev.weft.api.Notification;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.batch.Scratch;
import dev.weft.cypher.load.Loading;
import dev.weft.cypher.load.Progress;
import dev.weft.cypher.load.RowReports;
import dev.weft.cypher.plan.Op;
import dev.weft.cypher.plan.Plan;
import dev.weft.cypher.procedure.Session;
import dev.weft.cypher.security.Access;
import dev.weft.cypher.write.Counters;
import dev.weft.cypher.write.MergeTurn;
import dev.weft.engine.graph.GraphTransaction;
import dev.weft.engine.graph.GraphWriter;
import dev.weft.engine.heap.WorkingMemory;
import dev.weft.engine.work.Cancellation;
import dev.weft.engine.work.Workers;
import dev.weft.importer.source.Sources;

import org.jspecify.annotations.Nullable;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/// One run of one plan, and what all its threads share.
public final class Execution implements AutoCloseable {
    /// What a statement needs from its database and its transaction.
    public record Environment(
            GraphTransaction transaction,
            Workers workers,
            Sources sources,
            Cancellation cancellation,
            Instant transactionTime,
            Host host,
            Progress progress,
            Access access,
            Session session) {
        Environment in(GraphTransaction batch) {
            return new Environment(
                    batch, workers, sources, cancellation, Instant.now(), host, progress, access, session);
        }
    }

    final Plan plan;
    final Environment environment;
    final Function<String, @Nullable Object> parameters;
    final Instant statementTime;
    final Profile profile;
    final Counters counters = new Counters();
    final MergeTurn mergeTurn = new MergeTurn();
    final JoinTables joinTables = new JoinTables();
    final WorkingMemory memory;
    final RowReports reports;
    Scratch scratch = Scratch.NONE;

    /// Present if this runs an iteration for a procedure.
    @Nullable IterationBatches iteration;

    /// Whether a statement that this runs within holds nodes or relationships of the same transaction.
    boolean callerHoldsGraph;

    /// Present if this is one of many runs within a statement. The transaction visits every writer that it has made at
    /// the end of each command, so they must not each have their own.
    @Nullable Deque<GraphWriter> spareWriters;

    private final List<Notification> notifications = new ArrayList<>();
    private final List<Runnable> cleanUps = new ArrayList<>();

    public Execution(
            Plan plan, Environment environment, Function<String, @Nullable Object> parameters, Profile profile) {
        this(plan, environment, parameters, profile, Instant.now(), new RowReports(plan.lineage()));
    }

    private Execution(
            Plan plan,
            Environment environment,
            Function<String, @Nullable Object> parameters,
            Profile profile,
            Instant statementTime,
            RowReports reports) {
        this.reports = reports;
        this.profile = profile;
        this.statementTime = statementTime;
        this.plan = plan;
        this.environment = environment;
        this.parameters = parameters;
        this.memory = environment.transaction().newWorkingMemory();
        cleanUps.add(memory::close);
    }

    /// Builds the operators, and returns the last. Nothing runs until that is asked for rows.
    public Operator start() {
        if (plan.lineage().hasFiles()) {
            scratch = Scratch.take();
            onClose(scratch::giveBack);
        }
        prepareFor(plan.chain().ops());
        Operator root = profile.measureResults(new Pipelines(this).build());
        onClose(root::close);
        return root;
    }

    public Profile profile() {
        return profile;
    }

    public Map<Counter, Long> counters() {
        return counters.toMap();
    }

    /// Complete once this is closed.
    public synchronized List<Notification> notifications() {
        Set<Notification> all = new LinkedHashSet<>(notifications);
        all.addAll(reports.notifications());
        return List.copyOf(all);
    }

    /// Whether it could be run again, which it can't once it has read from a URL.
    public boolean isRepeatable() {
        return reports.downloads() == 0;
    }

    /// Stops the other threads, and frees what the operators hold.
    @Override
    public void close() {
        for (Runnable cleanUp = takeCleanUp(); cleanUp != null; cleanUp = takeCleanUp()) {
            cleanUp.run();
        }
    }

    /// A run of the same statement, for one of its batches.
    Execution in(GraphTransaction batch) {
        return new Execution(plan, environment.in(batch), parameters, profile, statementTime, reports.forBatch());
    }

    /// A run of another statement, within this one.
    Execution nest(Plan inner, Function<String, @Nullable Object> itsParameters) {
        return new Execution(
                inner, environment, itsParameters, Profile.NONE, statementTime, new RowReports(inner.lineage()));
    }

    /// A writer for one thread. That of a nested run is lent by the caller.
    synchronized GraphWriter newWriter() {
        if (spareWriters == null) {
            return environment.transaction().newWriter();
        }
        Deque<GraphWriter> lender = spareWriters;
        GraphWriter writer = lender.isEmpty() ? environment.transaction().newWriter() : lender.pop();
        onClose(() -> lender.push(writer));
        return writer;
    }

    /// Takes over the counters and notifications of a nested run that has been closed.
    void includeNested(Execution nested) {
        nested.counters().forEach(counters::add);
        nested.notifications().forEach(this::notify);
    }

    /// Takes over the counters and notifications of a batch that has committed.
    void include(Execution batch) {
        batch.counters().forEach(counters::add);
        batch.notifications.forEach(this::notify);
        reports.include(batch.reports);
    }

    Loading loading() {
        return new Loading(
                environment.sources(),
                reports,
                environment.cancellation(),
                this::notify,
                environment.progress(),
                memory);
    }

    /// Comes before operators are built. A transaction that is waiting for batches must not hold them up by writing.
    void prepareFor(List<Op> ops) {
        boolean writes = false;
        for (Op op : ops) {
            if (op.commits()) {
                return;
            }
            writes |= op.writes();
        }
        if (writes) {
            environment.transaction().startWriting();
        }
    }

    public synchronized void notify(Notification notification) {
        if (!notifications.contains(notification)) {
            notifications.add(notification);
        }
    }

    /// Clean-ups run newest first.
    synchronized void onClose(Runnable cleanUp) {
        cleanUps.add(cleanUp);
    }

    private synchronized @Nullable Runnable takeCleanUp() {
        return cleanUps.isEmpty() ? null : cleanUps.removeLast();
    }
}
