package dev.weft.cypher.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import static java.util.Objects.requireNonNull;

import dev.weft.Weft;
import dev.weft.api.Database;
import dev.weft.api.Result;
import dev.weft.api.Settings;
import dev.weft.api.Summary;
import dev.weft.engine.error.WeftException;

import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/// A database for each test, and ways to put clients to work on it.
abstract class DatabaseFixture {
    Database database = open();
    private final ExecutorService threads = Executors.newCachedThreadPool();

    static Database open() {
        return Weft.inMemory(Settings.defaults().withThreads(2));
    }

    @AfterEach
    void close() {
        database.close();
        threads.close();
    }

    /// Runs a test on a new database: once, or with fresh seeds for as long as `weft.soak.seconds` says.
    void soak(Consumer<SplittableRandom> test) {
        Instant end = Instant.now().plusSeconds(Long.getLong("weft.soak.seconds", 0));
        for (long seed = 1; seed == 1 || Instant.now().isBefore(end); seed = new SplittableRandom().nextLong()) {
            database.close();
            database = open();
            try {
                test.accept(new SplittableRandom(seed));
            } catch (RuntimeException | AssertionError failure) {
                throw new AssertionError("with the seed " + seed, failure);
            }
        }
    }

    Summary run(String statement) {
        return database.query(statement).consume();
    }

    List<List<@Nullable Object>> rows(String statement) {
        return database.query(statement).rows();
    }

    /// The one row of a result.
    List<@Nullable Object> row(String statement) {
        List<List<@Nullable Object>> rows = rows(statement);
        assertThat(rows).hasSize(1);
        return rows.getFirst();
    }

    static long number(Result result) {
        return (Long) requireNonNull(result.rows().getFirst().getFirst());
    }

    long number(String statement) {
        return number(database.query(statement));
    }

    static WeftException failure(Runnable work) {
        WeftException failure = catchThrowableOfType(WeftException.class, work::run);
        assertThat(failure).isNotNull();
        return failure;
    }

    <T> Future<T> start(Callable<T> work) {
        return threads.submit(work);
    }

    /// Starts a statement, and returns once another thread can see it running.
    <T> Future<T> startStatement(String statement, Function<String, T> client) {
        Future<T> started = start(() -> client.apply(statement));
        while (!started.isDone() && idsOf(statement).isEmpty()) {
            Thread.onSpinWait();
        }
        return started;
    }

    List<List<@Nullable Object>> idsOf(String statement) {
        return database.query(
                        "SHOW TRANSACTIONS YIELD transactionId, currentQuery WHERE currentQuery = $text RETURN transactionId",
                        Map.of("text", statement))
                .rows();
    }

    static <T> T await(Future<T> work) {
        try {
            return work.get();
        } catch (ExecutionException failed) {
            throw failed.getCause() instanceof WeftException known ? known : new IllegalStateException(failed);
        } catch (InterruptedException interrupted) {
            throw new IllegalStateException(interrupted);
        }
    }

    /// Has several clients each take so many turns, all at once.
    void race(int clients, int turns, SplittableRandom random, Consumer<SplittableRandom> turn) {
        List<Future<?>> running = new ArrayList<>();
        for (int client = 0; client < clients; client++) {
            SplittableRandom own = random.split();
            running.add(threads.submit(() -> IntStream.range(0, turns).forEach(_ -> turn.accept(own))));
        }
        running.forEach(DatabaseFixture::await);
    }

    /// The graph's contents, without ids.
    List<List<@Nullable Object>> contents() {
        return contents(database);
    }

    static List<List<@Nullable Object>> contents(Database graph) {
        List<List<@Nullable Object>> all =
                new ArrayList<>(graph.query("MATCH (n) RETURN labels(n), properties(n)").rows());
        all.addAll(
                graph.query(
                                "MATCH (a)-[r]->(b) RETURN labels(a), properties(a), type(r), properties(r), labels(b), properties(b)")
                        .rows());
        return all;
    }
}
