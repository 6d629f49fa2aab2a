package dev.weft.cypher.session;

import static org.assertj.core.api.Assertions.assertThat;

import static java.util.Objects.requireNonNull;

import dev.weft.api.Result;
import dev.weft.api.Summary;
import dev.weft.api.Transaction;
import dev.weft.api.TransactionOptions;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.work.Cancellation;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;

/// Storage modes, and listing, terminating and timing out transactions.
@Timeout(60)
class AdministrationTest extends DatabaseFixture {
    private static final String ANALYTICAL = "STORAGE MODE IN_MEMORY_ANALYTICAL";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "MATCH (a:N), (b:N {k: a.k + 1}) WITH a.v AS v, b SET b.v = v",
                "MATCH (a:N), (b:N {k: a.k + 1}) WHERE a.v % 2 = 0 AND NOT a:Seen SET b:Seen, b.v = 'a longer value than before'",
                "MATCH (a:N) WITH a.k AS k, a.v AS v MERGE (b:N {k: k + 1500}) ON MATCH SET b.v = v",
                "MATCH (a:N), (b:N {k: a.k + 1}) WITH a.v AS v, b CALL (b, v) { SET b.v = v } IN TRANSACTIONS"
            })
    void theAnalyticalModeGivesTheSameAnswers(String statement) {
        List<Object> outcomes = new ArrayList<>();
        for (String mode : List.of("STORAGE MODE IN_MEMORY_TRANSACTIONAL", ANALYTICAL)) {
            run("MATCH (n) DELETE n");
            assertThat(run(mode).notifications()).hasSize(mode.equals(ANALYTICAL) ? 1 : 0);
            run("UNWIND range(1, 20000) AS k CREATE (:N {k: k, v: k * 2})");
            outcomes.add(List.of(run(statement).counters(), new HashSet<>(contents())));
        }
        assertThat(outcomes.getLast()).isEqualTo(outcomes.getFirst());
    }

    @Test
    void anAnalyticalProgramMayWriteWhileItHasResultsAndTransactionsOpen() {
        run(ANALYTICAL);
        run("UNWIND range(1, 1500) AS k CREATE (:N {k: k})");
        try (Result unread = database.query("MATCH (n:N) RETURN coalesce(n.v, 0)")) {
            run("MATCH (n:N) SET n.v = 1");
            while (unread.next()) {
                assertThat(unread.get(0)).isEqualTo(0L);
            }
        }
        try (Transaction open = database.begin()) {
            open.query("MATCH (n:N) SET n.v = 2");
            assertThat(run("CREATE (:M)").counters()).isNotEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ANALYTICAL,
                "FREE MEMORY",
                "CREATE SNAPSHOT",
                "SHOW STORAGE INFO",
                "CALL { CREATE () } IN TRANSACTIONS"
            })
    void needsAutoCommit(String statement) {
        try (Transaction transaction = database.begin()) {
            WeftException refusal = failure(() -> transaction.query(statement));
            assertThat(refusal.code()).isEqualTo(ErrorCode.NEEDS_AUTO_COMMIT);
            assertThat(refusal).hasMessageContaining("in an implicit transaction");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {ANALYTICAL, "FREE MEMORY", "CREATE SNAPSHOT"})
    void isRefusedInReadMode(String statement) {
        TransactionOptions reading = new TransactionOptions(true, false, new Cancellation());
        assertThat(failure(() -> database.query(statement, Map.of(), reading)).code()).isEqualTo(ErrorCode.ACCESS_MODE);
    }

    @Test
    void listsParametersAndMetadataOnlyWhenAsked() {
        try (Transaction transaction =
                database.begin(TransactionOptions.defaults().withMetadata(Map.of("app", "shop")))) {
            transaction.query("RETURN $secret", Map.of("secret", 7));
            try (Result brief = database.query("SHOW TRANSACTIONS")) {
                assertThat(brief.columns())
                        .contains("transactionId", "elapsedTime")
                        .doesNotContain("parameters", "metaData");
                assertThat(brief.rows()).hasSize(2);
            }
            Object id = requireNonNull(idsOf("RETURN $secret").getFirst().getFirst());
            assertThat(
                            row(
                                    "SHOW TRANSACTIONS ['%s', 'other'] YIELD * RETURN metaData.app, parameters.secret, status"
                                            .formatted(id)))
                    .containsExactly("shop", 7L, "Running");
        }
    }

    @Test
    void terminatesAStatementThatRunsAlone() {
        run(ANALYTICAL);
        String endless = "UNWIND range(1, 9000000000000) AS i WITH i WHERE i < 0 CREATE ()";
        Future<Summary> running = startStatement(endless, this::run);
        assertThat(
                        database.query(
                                        "TERMINATE TRANSACTIONS $ids, 'other' YIELD message",
                                        Map.of("ids", idsOf(endless).getFirst()))
                                .rows())
                .containsExactly(List.of("Transaction terminated."), List.of("Transaction not found."));
        assertThat(failure(() -> await(running)).code()).isEqualTo(ErrorCode.TERMINATED);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anIdleTransactionThatIsStoppedLetsGo(boolean terminated) {
        run("CREATE (:N {v: 1})");
        TransactionOptions options = TransactionOptions.defaults();
        try (Transaction idle = database.begin(terminated ? options : options.withIdleLimit(Duration.ofMillis(200)))) {
            idle.query("MATCH (n:N) SET n.v = 100");
            if (terminated) {
                options.cancellation().cancel();
            }
            assertThat(number("MATCH (n:N) SET n.v = n.v + 1 RETURN n.v")).isEqualTo(2);
            assertThat(failure(idle::commit).code()).isEqualTo(terminated ? ErrorCode.TERMINATED : ErrorCode.TIMED_OUT);
        }
    }
}
