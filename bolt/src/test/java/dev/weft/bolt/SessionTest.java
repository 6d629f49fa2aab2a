package dev.weft.bolt;

import static dev.weft.bolt.RawClient.BEGIN;
import static dev.weft.bolt.RawClient.COMMIT;
import static dev.weft.bolt.RawClient.DISCARD;
import static dev.weft.bolt.RawClient.FAILURE;
import static dev.weft.bolt.RawClient.GOODBYE;
import static dev.weft.bolt.RawClient.IGNORED;
import static dev.weft.bolt.RawClient.LOGOFF;
import static dev.weft.bolt.RawClient.LOGON;
import static dev.weft.bolt.RawClient.PULL;
import static dev.weft.bolt.RawClient.RESET;
import static dev.weft.bolt.RawClient.ROLLBACK;
import static dev.weft.bolt.RawClient.ROUTE;
import static dev.weft.bolt.RawClient.TELEMETRY;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.bolt.transport.Limits;
import dev.weft.engine.error.ErrorCode;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import java.io.IOException;
import java.util.List;
import java.util.Map;

class SessionTest extends ServerFixture {
    @ParameterizedTest
    @CsvSource({"4,4", "5,0", "5,1", "5,2", "5,3", "5,4", "5,6", "5,7", "5,8", "6,0"})
    void eachVersionHasItsOwnKeys(int major, int minor) throws IOException {
        int version = major * 10 + minor;
        try (RawClient client = new RawClient(server).logOn(major, minor)) {
            assertThat(client.run("notify", 0L).pull(-1).success().containsKey("db")).isEqualTo(version >= 58);
            client.value();
            assertThat(client.success().keySet())
                    .containsExactlyInAnyOrder(
                            "has_more",
                            "type",
                            "t_last",
                            "db",
                            "bookmark",
                            version >= 56 ? "statuses" : "notifications");
            Map<String, Object> failure = client.run("nonsense", 0L).expect(FAILURE).map(0);
            assertThat(failure).containsEntry(version >= 57 ? "neo4j_code" : "code", ErrorCode.SYNTAX.neo4jCode());
            assertThat(failure.containsKey("gql_status")).isEqualTo(version >= 57);
        }
    }

    @Test
    void afterAFailureEverythingIsIgnoredUntilReset() throws IOException {
        try (RawClient client = connect()) {
            client.run("nonsense", 0L).pull(-1).queue(BEGIN, Map.of()).expectFailure(ErrorCode.SYNTAX);
            client.expect(IGNORED);
            client.expect(IGNORED);
            client.queue(RESET).success();
            client.expectEcho("again");
        }
    }

    @Test
    void resetStopsTheRunningStatementAndOvertakesTheQueuedOnes() throws Exception {
        try (RawClient client = connect()) {
            client.run("spin", 0L).pull(-1).run("write", 0L).flush();
            database.awaitSpin();
            client.queue(RESET).expectFailure(ErrorCode.TERMINATED);
            client.expect(IGNORED);
            client.expect(IGNORED);
            client.success();
            assertThat(database.nextEnding()).isEqualTo("rollback");
            client.expectEcho(1L);
        }
    }

    @Test
    void resetOvertakesSeveralMegabytesOfRequests() throws Exception {
        restartWith(new Limits(4, 8 << 20, 1 << 30, 5, LIMITS.login()));
        try (RawClient client = connect()) {
            client.run("spin", 0L).flush();
            database.awaitSpin();
            client.run("echo", "x".repeat(3 << 20)).queue(RESET).expectFailure(ErrorCode.TERMINATED);
            client.expect(IGNORED);
            client.success();
        }
    }

    @Test
    void anAutoCommitStatementCommitsOnlyAtItsEnd() throws Exception {
        try (RawClient client = connect()) {
            client.run("write", 0L).queue(DISCARD, Map.of("n", 1L)).success();
            assertThat(client.success()).containsEntry("has_more", true);
            client.queue(RESET).success();
            assertThat(database.nextEnding()).isEqualTo("rollback");

            client.run("write", 0L).queue(DISCARD, Map.of("n", -1L)).success();
            assertThat(client.success()).containsEntry("bookmark", "weft:1").containsKey("stats");
            assertThat(database.nextEnding()).isEqualTo("commit");
        }
    }

    @Test
    void openResultsArePulledByTheirIds() throws IOException {
        try (RawClient client = connect()) {
            client.queue(BEGIN, Map.of()).success();
            assertThat(client.run("count", 9L).success()).containsEntry("qid", 0L);
            assertThat(client.run("echo", "latest").success()).containsEntry("qid", 1L);
            client.queue(DISCARD, Map.of("n", 4L, "qid", 0L)).success();
            assertThat(client.pull(5).value()).isEqualTo("latest");
            assertThat(client.success()).doesNotContainKey("bookmark");
            assertThat(client.queue(PULL, Map.of("n", 1L, "qid", 0L)).value()).isEqualTo(4L);
            assertThat(client.success()).containsEntry("has_more", true);
            assertThat(client.queue(COMMIT).success()).containsKey("bookmark");
        }
    }

    @Test
    void unreadResultsAreLimited() throws IOException {
        try (RawClient client = connect()) {
            client.queue(BEGIN, Map.of()).success();
            for (int i = 0; i < LIMITS.openResults(); i++) {
                client.run("count", 1L).success();
            }
            client.run("count", 1L).expectFailure(ErrorCode.ARGUMENT);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"spin", "write"})
    void aLostConnectionRollsBack(String statement) throws Exception {
        try (RawClient client = connect()) {
            client.queue(BEGIN, Map.of()).success();
            client.run(statement, 0L).flush();
        }
        assertThat(database.nextEnding()).isEqualTo("rollback");
    }

    @Test
    void aConnectionThatIsLostAmongRowsStopsThem() throws Exception {
        try (RawClient client = connect()) {
            client.run("count", Long.MAX_VALUE).pull(-1).success();
            client.value();
        }
        assertThat(database.nextEnding()).isEqualTo("rollback");
    }

    @Test
    void closingTheServerStopsItsStatements() throws Exception {
        try (RawClient client = connect()) {
            client.run("spin", 0L).flush();
            database.awaitSpin();
            restartWith(LIMITS);
            assertThat(database.nextEnding()).isEqualTo("rollback");
            assertThat(client.isClosedByServer()).isTrue();
        }
    }

    @Test
    void aTimeoutRollsBackAnIdleTransaction() throws Exception {
        try (RawClient client = connect()) {
            client.queue(BEGIN, Map.of("tx_timeout", 20L)).success();
            assertThat(database.nextEnding()).isEqualTo("rollback");
            client.queue(COMMIT).expectFailure(ErrorCode.TIMED_OUT);
        }
    }

    @Test
    void aTransactionThatTimedOutCanStillBeRolledBack() throws Exception {
        try (RawClient client = connect()) {
            client.queue(BEGIN, Map.of("tx_timeout", 20L)).success();
            assertThat(database.nextEnding()).isEqualTo("rollback");
            client.queue(ROLLBACK).success();
            client.queue(BEGIN, Map.of()).success();
        }
    }

    @Test
    void aClientThatStopsReadingStopsItsStatement() throws Exception {
        try (RawClient client = connect()) {
            client.queue(BEGIN, Map.of("tx_timeout", 300L)).success();
            client.run("count", Long.MAX_VALUE).pull(-1).flush();
            assertThat(database.nextEnding()).isEqualTo("rollback");
            // No more than the kernel's socket buffers hold.
            assertThat(database.rowsMade.get()).isLessThan(5_000_000);
        }
    }

    @Test
    void aLongPipelineIsAnsweredInOrder() throws IOException {
        try (RawClient client = connect()) {
            client.sendHex("0000"); // A keep-alive between messages.
            for (long i = 0; i < 300; i++) {
                client.run("echo", i).pull(-1);
            }
            for (long i = 0; i < 300; i++) {
                client.success();
                assertThat(client.value()).isEqualTo(i);
                client.success();
            }
        }
    }

    @Test
    void aValueMayStraddleChunksAndPackets() throws IOException {
        try (RawClient client = connect()) {
            String chunks = "000c" + "b310846563686fa1817882c3" + "0002" + "a9a0" + "0000";
            for (int i = 0; i < chunks.length(); i += 2) {
                client.sendHex(chunks.substring(i, i + 2));
            }
            client.pull(-1).success();
            assertThat(client.value()).isEqualTo("é");
        }
    }

    @Test
    void logoffWantsAnotherLogon() throws IOException {
        try (RawClient client = connect()) {
            client.queue(TELEMETRY, 1L).success();
            client.queue(LOGOFF).success();
            client.queue(LOGON, Map.of("scheme", "basic", "principal", "a", "credentials", "b")).success();
            client.queue(LOGOFF).success();
            client.run("echo", 1L).expectFailure(ErrorCode.INVALID_REQUEST);
            assertThat(client.isClosedByServer()).isTrue();
        }
    }

    @Test
    void routingEchoesTheClientsAddress() throws IOException {
        try (RawClient client = connect()) {
            client.queue(ROUTE, Map.of("address", "localhost:9"), List.of(), Map.of("db", "System"));
            assertThat(client.success().toString()).contains("localhost:9", "db=system", "WRITE", "READ", "ROUTE");
            assertThat(client.queue(GOODBYE).isClosedByServer()).isTrue();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "not a structure, 01",
        "unknown tag, b055",
        "too few fields, b11080",
        "statement is no string, b31001a0a0",
        "cut short, b310d2ffffffff",
        "pull without a result, b13fa1816eff",
        "commit without a transaction, b012",
        "second hello, b101a0",
        "negative timeout, b111a18a74785f74696d656f7574ff"
    })
    void aBadRequestClosesOnlyItsOwnConnection(String fault, String hex) throws IOException {
        try (RawClient bystander = connect();
                RawClient client = connect()) {
            client.sendHex("%04x%s0000".formatted(hex.length() / 2, hex)).expectFailure(ErrorCode.INVALID_REQUEST);
            assertThat(client.isClosedByServer()).as(fault).isTrue();
            bystander.expectEcho(1L);
        }
    }

    private RawClient connect() throws IOException {
        return new RawClient(server).logOn(5, 8);
    }
}
