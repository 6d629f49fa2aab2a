package dev.weft.bolt;

import dev.weft.api.Counter;
import dev.weft.api.Database;
import dev.weft.api.GraphPath;
import dev.weft.api.Node;
import dev.weft.api.Notification;
import dev.weft.api.PlanDescription;
import dev.weft.api.Relationship;
import dev.weft.api.Result;
import dev.weft.api.Status;
import dev.weft.api.Summary;
import dev.weft.api.Transaction;
import dev.weft.api.TransactionOptions;
import dev.weft.api.Users;
import dev.weft.api.wire.RowSink;
import dev.weft.api.wire.RowSource;
import dev.weft.cypher.security.UserStore;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.Position;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.value.NodeRef;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;

/// Knows a few one-word statements, and records how each transaction ends.
final class FakeDatabase implements Database {
    static final Node OSLO = new Node(1, "n1", List.of("City"), Map.of("name", "Oslo"));
    static final Node BERGEN = new Node(2, "n2", List.of("City", "Port"), Map.of());
    static final Relationship RAIL =
            new Relationship(7, "r7n1", "RAIL", new NodeRef(1), new NodeRef(2), Map.of("line", "F4"));
    static final Relationship ROAD = new Relationship(8, "r8n1", "ROAD", new NodeRef(1), new NodeRef(2), Map.of());

    private static final Summary READ = new Summary(Summary.Effect.READ, Map.of(), List.of(), null);
    private static final Summary WRITE =
            new Summary(
                    Summary.Effect.WRITE,
                    Map.of(Counter.NODES_CREATED, 2L, Counter.PROPERTIES_SET, 3L),
                    List.of(),
                    null);
    private static final List<Notification> NOTIFICATIONS =
            List.of(
                    new Notification(
                            "Neo.Hint", "03N90", Notification.Severity.INFORMATION, "PERFORMANCE", "Hint", "Slow."),
                    new Notification(
                            "Neo.Label", "01N50", Notification.Severity.WARNING, "UNRECOGNIZED", "Label", "Unknown."));
    private static final PlanDescription PLAN =
            new PlanDescription(
                    "Filter",
                    "n.a > 1",
                    List.of("n"),
                    3,
                    null,
                    List.of(new PlanDescription("Scan", "", List.of("n"), 9, null, List.of())));
    private static final PlanDescription PROFILE =
            new PlanDescription(
                    "Scan",
                    "",
                    List.of("n"),
                    9,
                    new PlanDescription.Measurement(2, Duration.ofNanos(1_250_000)),
                    List.of());

    final AtomicLong rowsMade = new AtomicLong();
    private final BlockingQueue<String> endings = new LinkedBlockingQueue<>();
    private final Users users = new UserStore(null, 1);
    private final Semaphore spinning = new Semaphore(0);
    private final AtomicLong commits = new AtomicLong();

    /// Waits for a transaction to end: `commit` or `rollback`.
    String nextEnding() throws InterruptedException {
        return endings.poll(30, TimeUnit.SECONDS);
    }

    void awaitSpin() throws InterruptedException {
        spinning.acquire();
    }

    @Override
    public Result query(String statement, Map<String, ?> parameters, TransactionOptions options) {
        return new FakeTransaction(options, true).query(statement, parameters);
    }

    @Override
    public Transaction begin(TransactionOptions options) {
        return new FakeTransaction(options, false);
    }

    @Override
    public Users users() {
        return users;
    }

    @Override
    public Status status() {
        throw new UnsupportedOperationException("Bolt never asks for it.");
    }

    @Override
    public long commitCount() {
        return commits.get();
    }

    @Override
    public void close() {}

    private final class FakeTransaction implements Transaction {
        private final TransactionOptions options;
        private final boolean autoCommit;
        private boolean wrote;
        private boolean ended;

        FakeTransaction(TransactionOptions options, boolean autoCommit) {
            this.options = options;
            this.autoCommit = autoCommit;
        }

        @Override
        public Result query(String statement, Map<String, ?> parameters) {
            try {
                return run(statement, parameters.get("x"));
            } catch (RuntimeException e) {
                close();
                throw e;
            }
        }

        private Result run(String statement, Object x) {
            return switch (statement) {
                case "echo" -> new Rows(1, _ -> x, READ);
                case "count" -> new Rows((Long) x, row -> row, READ);
                case "divide" -> new Rows(9, row -> row < 3 ? List.of(row) : fail(ErrorCode.ARITHMETIC), READ);
                case "garble" -> new Rows(1, _ -> List.of("half", new Object()), READ);
                case "path" ->
                        new Rows(
                                1,
                                _ -> List.of(RAIL, new GraphPath(List.of(OSLO, BERGEN, OSLO), List.of(RAIL, ROAD))),
                                READ);
                case "notify" -> new Rows(1, row -> row, new Summary(READ.effect(), Map.of(), NOTIFICATIONS, null));
                case "explain" -> new Rows(0, row -> row, new Summary(WRITE.effect(), Map.of(), List.of(), PLAN));
                case "profile" -> new Rows(2, row -> row, new Summary(WRITE.effect(), Map.of(), List.of(), PROFILE));
                case "write" -> {
                    wrote = true;
                    yield options.readOnly() || options.system()
                            ? fail(ErrorCode.ACCESS_MODE)
                            : new Rows(2, row -> row, WRITE);
                }
                case "spin" -> spin();
                case "crash" -> throw new IllegalStateException("planted");
                default -> throw new WeftException(ErrorCode.SYNTAX, "Unknown word.", new Position(4, 2, 3), null);
            };
        }

        private Result spin() {
            spinning.release();
            while (true) {
                options.cancellation().check();
                LockSupport.parkNanos(1_000_000);
            }
        }

        private static Result fail(ErrorCode code) {
            throw new WeftException(code, "It failed.");
        }

        @Override
        public void commit() {
            commits.addAndGet(wrote && !ended ? 1 : 0);
            end("commit");
        }

        @Override
        public void close() {
            end("rollback");
        }

        private void end(String how) {
            if (!ended) {
                ended = true;
                endings.add(how);
            }
        }

        private final class Rows implements Result, RowSource {
            private final long count;
            private final Function<Long, Object> values;
            private final Summary summary;
            private long row = -1;

            Rows(long count, Function<Long, Object> values, Summary summary) {
                this.count = count;
                this.values = values;
                this.summary = summary;
            }

            @Override
            public List<String> columns() {
                return List.of("x");
            }

            @Override
            public boolean next() {
                rowsMade.incrementAndGet();
                return ++row < count;
            }

            @Override
            public boolean next(RowSink sink) {
                boolean found = next();
                if (found) {
                    sink.value(get(0));
                }
                return found;
            }

            @Override
            public Object get(int column) {
                return values.apply(row);
            }

            @Override
            public Summary consume() {
                if (autoCommit) {
                    commit();
                }
                return summary;
            }

            @Override
            public void abort() {
                FakeTransaction.this.close();
            }
        }
    }
}
