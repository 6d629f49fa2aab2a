package dev.weft.cypher.session;

import static java.util.Objects.requireNonNull;

import dev.weft.api.Client;
import dev.weft.api.Product;
import dev.weft.api.Status;
import dev.weft.cypher.security.Access;
import dev.weft.cypher.syntax.Secrets;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.value.CypherDuration;
import dev.weft.engine.value.ValueText;

import org.jspecify.annotations.Nullable;

import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/// A database's open transactions: lists them, terminates them, and rolls back those that were stopped while idle.
final class Transactions {
    private static final long WATCH_INTERVAL_NANOS = 100_000_000;

    private final Set<OpenTransaction> open = ConcurrentHashMap.newKeySet();
    private final AtomicLong lastNumber = new AtomicLong();
    private final Object choresLock = new Object();
    private volatile boolean closed;

    /// Drivers know the one database as `neo4j`, and tools take an id apart to find it.
    static String id(long number) {
        return "neo4j-transaction-" + number;
    }

    /// `chores` are done at each look, until this is closed.
    void startWatching(Runnable chores) {
        Thread.ofPlatform().daemon().name("weft-transaction-watch").start(() -> watch(chores));
    }

    long nextNumber() {
        return lastNumber.incrementAndGet();
    }

    void add(OpenTransaction transaction) {
        open.add(transaction);
    }

    void remove(OpenTransaction transaction) {
        open.remove(transaction);
    }

    List<Status.RunningTransaction> running() {
        return oldestFirst().map(transaction -> statusOf(transaction, transaction.request())).toList();
    }

    /// The rows of SHOW TRANSACTIONS. With no ids, those of all that the viewer may see.
    List<Map<String, Object>> show(List<@Nullable Object> ids, Access viewer) {
        Set<String> wanted = texts(ids);
        return overseenBy(viewer)
                .filter(transaction -> ids.isEmpty() || wanted.contains(id(transaction.number)))
                .map(Transactions::describe)
                .toList();
    }

    List<Map<String, Object>> terminate(List<@Nullable Object> ids, Access viewer) {
        List<Map<String, Object>> rows = new ArrayList<>();
        for (String id : texts(ids)) {
            Optional<OpenTransaction> found = overseenBy(viewer).filter(each -> id(each.number).equals(id)).findAny();
            found.ifPresent(OpenTransaction::cancel);
            rows.add(
                    found.isPresent()
                            ? Map.of(
                                    "transactionId",
                                    id,
                                    "username",
                                    found.get().userName(),
                                    "message",
                                    "Transaction terminated.")
                            : Map.of("transactionId", id, "message", "Transaction not found."));
        }
        return rows;
    }

    /// Rolls them all back. No more may be added.
    void close() {
        synchronized (choresLock) {
            closed = true;
        }
        // All are told first, since one may be waiting for another.
        open.forEach(OpenTransaction::cancel);
        open.forEach(OpenTransaction::close);
    }

    private Stream<OpenTransaction> overseenBy(Access viewer) {
        return oldestFirst().filter(transaction -> viewer.oversees(transaction.access));
    }

    private void watch(Runnable chores) {
        while (!closed) {
            LockSupport.parkNanos(WATCH_INTERVAL_NANOS);
            try {
                open.forEach(OpenTransaction::endIfAbandoned);
                synchronized (choresLock) {
                    if (!closed) {
                        chores.run();
                    }
                }
            } catch (RuntimeException failure) {
                // Without this thread, an abandoned transaction would hold its locks for ever.
                System.getLogger(Transactions.class.getName())
                        .log(Level.WARNING, "Tidying up failed, and will be tried again.", failure);
            }
        }
    }

    private Stream<OpenTransaction> oldestFirst() {
        return open.stream().sorted(Comparator.comparingLong(transaction -> transaction.number));
    }

    private static Status.RunningTransaction statusOf(
            OpenTransaction transaction, OpenTransaction.@Nullable Request request) {
        return new Status.RunningTransaction(
                id(transaction.number),
                transaction.userName(),
                transaction.startTime,
                transaction.cancellation.isStopped(),
                request == null ? null : Secrets.blank(request.text()),
                transaction.progress.read());
    }

    private static Map<String, Object> describe(OpenTransaction transaction) {
        OpenTransaction.Request request = transaction.request();
        Client client = transaction.options.client();
        Status.RunningTransaction status = statusOf(transaction, request);
        Duration elapsed = status.elapsed();
        Map<String, Object> row = new HashMap<>();
        row.put("database", Product.DATABASE);
        row.put("transactionId", status.id());
        row.put("currentQueryId", request == null ? "" : "query-" + request.number());
        row.put("connectionId", client == null ? "" : client.connectionId());
        row.put("clientAddress", client == null ? "" : client.address());
        row.put("username", status.user());
        row.put("currentQuery", Objects.requireNonNullElse(status.statement(), ""));
        row.put("startTime", status.startTime().toString());
        row.put("status", status.terminated() ? "Terminated" : "Running");
        row.put("elapsedTime", new CypherDuration(0, 0, elapsed.getSeconds(), elapsed.getNano()));
        Status.ImportProgress progress = status.progress();
        if (progress != null) {
            Map<String, @Nullable Object> shown = new LinkedHashMap<>();
            shown.put("file", progress.file());
            shown.put("rows", progress.rows());
            shown.put("fraction", progress.fraction());
            row.put("progress", shown);
        }
        row.put("metaData", Secrets.blank(transaction.session.metadata()));
        row.put(
                "parameters",
                request == null ? Map.of() : Secrets.blank(request.text(), listable(request.parameters())));
        return row;
    }

    /// What one client sent must not make another's listing fail.
    static Map<?, ?> listable(Map<String, ? extends @Nullable Object> values) {
        try {
            return (Map<?, ?>) requireNonNull(Parameters.convert(values, "", 0));
        } catch (WeftException _) {
            return Map.of();
        }
    }

    private static Set<String> texts(List<@Nullable Object> ids) {
        Set<String> texts = new LinkedHashSet<>();
        for (Object given : ids) {
            for (Object id : given instanceof List<?> list ? list : Collections.singletonList(given)) {
                if (!(id instanceof String text)) {
                    throw new WeftException(
                            ErrorCode.TYPE,
                            "Expected the id of a transaction, such as '%s', but got %s."
                                    .formatted(id(1), ValueText.describe(id)));
                }
                texts.add(text);
            }
        }
        return texts;
    }
}
