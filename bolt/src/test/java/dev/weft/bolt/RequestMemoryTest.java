package dev.weft.bolt;

import static dev.weft.bolt.RawClient.FAILURE;
import static dev.weft.bolt.RawClient.RESET;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.bolt.transport.Limits;
import dev.weft.engine.error.ErrorCode;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.util.Collections;
import java.util.Map;

class RequestMemoryTest extends ServerFixture {
    private static final int MEGABYTE = 1 << 20;

    @BeforeEach
    void tighten() throws IOException {
        restartWith(new Limits(4, 2 * MEGABYTE, 4 * MEGABYTE, 5, LIMITS.login()));
    }

    @Test
    void aSmallRequestThatDecodesToMuchIsRefused() throws IOException {
        try (RawClient client = connect()) {
            client.run("echo", Collections.nCopies(100_000, Map.of())).expectFailure(ErrorCode.MEMORY_LIMIT);
            client.queue(RESET).success();
            client.expectEcho(Collections.nCopies(10_000, Map.of()));
        }
    }

    @Test
    void answeredRequestsGiveTheirMemoryBack() throws IOException {
        try (RawClient client = connect()) {
            client.queue(RawClient.BEGIN, Map.of()).success();
            for (int i = 0; i < 12; i++) {
                client.expectEcho("x".repeat(MEGABYTE));
            }
        }
    }

    @Test
    void aLargeRequestMustRetryWhileOthersHoldTheMemory() throws Exception {
        String large = "x".repeat(3 * MEGABYTE / 2);
        try (RawClient client = connect()) {
            try (RawClient holder = connect()) {
                holder.run("spin", large).flush();
                database.awaitSpin();
                assertThat(client.run("echo", large).expect(FAILURE).map(0))
                        .containsValue(ErrorCode.MEMORY_BUSY.neo4jCode());
                client.queue(RESET).success();
            }
            assertThat(database.nextEnding()).isEqualTo("rollback");
            client.expectEcho(large);
        }
    }

    @Test
    void aLostConnectionIsNoticedBehindAFullQueue() throws Exception {
        try (RawClient client = connect()) {
            client.run("spin", 0L).flush();
            database.awaitSpin();
            for (int i = 0; i < 17_000; i++) {
                client.pull(1);
            }
            assertThat(client.flush().readHex(2)).as("the empty chunk that probes").isEqualTo("0000");
        }
        assertThat(database.nextEnding()).isEqualTo("rollback");
    }

    private RawClient connect() throws IOException {
        return new RawClient(server).logOn(5, 8);
    }
}
