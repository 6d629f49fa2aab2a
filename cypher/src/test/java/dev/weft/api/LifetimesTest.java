package dev.weft.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.Weft;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// What becomes of results and transactions that a program finishes, forgets or misuses.
@Timeout(60)
class LifetimesTest {
    private static final String ENDLESS = "UNWIND range(1, 1000000000000) AS n RETURN n";

    private final Database graph = Weft.inMemory();

    @AfterEach
    void close() {
        graph.close();
    }

    @Test
    void workThatMayRunAgainCannotCommitByItself() {
        assertThatThrownBy(
                        () ->
                                graph.useTransaction(
                                        transaction -> {
                                            transaction.query("CREATE (:Early)");
                                            transaction.commit();
                                        }))
                .isInstanceOf(IllegalStateException.class);
        assertThat(graph.query("MATCH (n:Early) RETURN count(n)").single(Long.class)).isZero();
    }

    @Test
    void aShortResultHoldsNothingThoughItIsUnread() {
        Result unread = graph.query("UNWIND range(1, 1000) AS n RETURN n");
        assertThat(graph.status().transactions()).isEmpty();
        graph.close();
        assertThat(unread.list(Integer.class)).hasSize(1000);
    }

    @Test
    void aLongResultEndsWhenItIsReadOrClosed() {
        assertThat(graph.query("UNWIND range(1, 5000) AS n RETURN n").list(Integer.class))
                .isEqualTo(IntStream.rangeClosed(1, 5000).boxed().toList());
        try (Stream<Row> rows = graph.query(ENDLESS).stream()) {
            assertThat(rows.skip(2000).findFirst().orElseThrow().getInt("n")).isEqualTo(2001);
        }
        assertThatThrownBy(() -> graph.query(ENDLESS).single()).hasMessageContaining("has more");
        assertThatThrownBy(() -> graph.query(ENDLESS).list(String.class)).hasMessageContaining("INTEGER 1");
        assertThat(graph.status().transactions()).isEmpty();
    }

    @Test
    void aLongResultEndsOnceItIsGarbage() throws InterruptedException {
        Iterator<Row> kept = graph.query(ENDLESS).iterator();
        graph.query(ENDLESS).next();
        while (graph.status().transactions().size() > 1) {
            System.gc();
            Thread.sleep(100);
        }
        for (int n = 1; n <= 3000; n++) {
            assertThat(kept.next().getInt("n")).isEqualTo(n);
        }
    }

    @Test
    void whatHasEndedSaysSo() {
        Result closed = graph.query("RETURN 1");
        closed.close();
        assertThatThrownBy(closed::next).hasMessageContaining("result has been closed");
        assertThatThrownBy(() -> graph.query("MATCH (n) RETURN n").single()).hasMessageContaining("has none");

        for (Result read : List.of(graph.query("RETURN 1"), graph.query("UNWIND range(1, 2000) AS n RETURN n"))) {
            assertThat(read.stream().count()).isPositive();
            assertThatThrownBy(read::iterator).hasMessageContaining("has been read");
        }
        assertThatThrownBy(() -> graph.query("RETURN 1", null)).hasMessageContaining("cannot be null");

        Transaction committed = graph.begin();
        committed.commit();
        assertThatThrownBy(() -> committed.query("RETURN 1")).hasMessageContaining("has been committed");

        Transaction open = graph.begin();
        Result streaming = graph.query(ENDLESS);
        graph.close();
        List<Runnable> uses = List.of(() -> graph.query("RETURN 1"), graph::status, open::commit, streaming::rows);
        uses.forEach(use -> assertThatThrownBy(use::run).hasMessage("The database has been closed."));
    }

    @Test
    void rivalsRetryUntilEachHasCommittedOnce() {
        graph.query("CREATE (:Tally {n: 0})");
        try (ExecutorService threads = Executors.newFixedThreadPool(4)) {
            for (int turn = 0; turn < 200; turn++) {
                threads.execute(() -> graph.useTransaction(LifetimesTest::increment));
            }
        }
        assertThat(graph.query("MATCH (t:Tally) RETURN t.n").single(int.class)).isEqualTo(200);
    }

    @Test
    void onlyATransientFailureIsRetried() {
        graph.query("CREATE (:Tally {n: 0})");
        var attempts = new AtomicInteger();
        Consumer<Transaction> work =
                transaction -> {
                    transaction.query("CREATE (:Trace)");
                    if (attempts.incrementAndGet() == 1) {
                        graph.useTransaction(LifetimesTest::increment);
                    }
                    increment(transaction);
                    transaction.query("RETURN 1 / 0");
                };
        assertThatThrownBy(() -> graph.useTransaction(work)).hasMessageContaining("zero");
        assertThat(attempts).hasValue(2);
        assertThat(graph.query("MATCH (n) RETURN n.n").single(int.class)).isEqualTo(1);
    }

    @Test
    void stoppingATransactionLeavesItsOptionsUsable() {
        TransactionOptions shared = TransactionOptions.defaults();
        TransactionOptions brief = shared.withTimeout(Duration.ofMillis(50));
        assertThatThrownBy(() -> graph.query(ENDLESS + " ORDER BY n DESC LIMIT 1", Map.of(), brief))
                .hasMessageContaining("timeout of 50 ms");
        Transaction terminated = graph.begin(shared);
        graph.query("TERMINATE TRANSACTION $id", Map.of("id", graph.status().transactions().getFirst().id()));
        assertThatThrownBy(terminated::commit).hasMessageContaining("terminated");

        graph.query("CREATE ()", Map.of(), shared);
        assertThat(graph.commitCount()).isEqualTo(1);
    }

    private static void increment(Transaction transaction) {
        int n = transaction.query("MATCH (t:Tally) RETURN t.n").single(int.class);
        transaction.query("MATCH (t:Tally) SET t.n = $n", Map.of("n", n + 1));
    }
}
