package dev.weft.bolt;

import static dev.weft.bolt.RawClient.*;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.bolt.transport.Limits;
import dev.weft.engine.error.ErrorCode;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/// What a connection can do before it has logged in.
class LoginTest extends ServerFixture {
    private static final Map<String, Object> RIGHT = token("a password");

    @BeforeEach
    void requirePassword() {
        database.users().setFirstPassword("a password");
    }

    @Test
    void nothingRunsBehindAFailedLogin() throws IOException {
        for (Map<String, ?> token : List.of(token("a guess"), token(12345678L), Map.of("scheme", "none"))) {
            try (RawClient client = new RawClient(server).agreeOn(5, 8)) {
                client.queue(HELLO, RIGHT).queue(LOGON, token).queue(RESET).run("write", 0L).pull(-1).success();
                client.expectFailure(ErrorCode.UNAUTHORIZED);
                assertThat(client.isClosedByServer()).isTrue();
            }
            try (RawClient client = new RawClient(server).agreeOn(4, 4)) {
                client.queue(HELLO, token).run("write", 0L).expectFailure(ErrorCode.UNAUTHORIZED);
                assertThat(client.isClosedByServer()).isTrue();
            }
        }
        assertThat(database.rowsMade.get()).isZero();
    }

    @Test
    void theLoginIsSmallButWhatFollowsItNeedNotBe() throws IOException {
        String large = "x".repeat(Limits.LOGIN_MESSAGE_BYTES);
        try (RawClient client = new RawClient(server).agreeOn(5, 8)) {
            client.queue(HELLO, Map.of()).queue(LOGON, token(large)).success();
            assertThat(client.expect(FAILURE).toString()).contains("Before the login");
            assertThat(client.isClosedByServer()).isTrue();
        }
        try (RawClient client = new RawClient(server).agreeOn(5, 8)) {
            client.queue(HELLO, Map.of()).queue(LOGON, RIGHT).run("echo", large).pull(-1).success();
            client.success();
            client.success();
            assertThat(client.value()).isEqualTo(large);
        }
    }

    @Test
    void theTimeToLogInIsLimitedButNotTheTimeAfterIt() throws IOException {
        restartWith(new Limits(4, 1000, 1 << 20, 5, Duration.ofMillis(300)));
        try (RawClient user = logIn();
                RawClient idler = new RawClient(server).agreeOn(5, 8)) {
            idler.queue(HELLO, Map.of()).success();
            assertThat(idler.isClosedByServer()).isTrue();
            user.expectEcho(1L);
            user.queue(LOGOFF).success();
            assertThat(user.isClosedByServer()).isTrue();
        }
    }

    @Test
    void connectionsThatNeverLogInGiveWay() throws IOException {
        restartWith(new Limits(2, 1000, 1 << 20, 5, LIMITS.login()));
        try (RawClient first = logIn();
                RawClient idler = new RawClient(server).agreeOn(5, 8);
                RawClient second = logIn()) {
            assertThat(idler.isClosedByServer()).isTrue();
            first.expectEcho(1L);
            second.expectEcho(2L);
        }
    }

    private RawClient logIn() throws IOException {
        RawClient client = new RawClient(server).agreeOn(5, 8);
        client.queue(HELLO, Map.of()).queue(LOGON, RIGHT).success();
        client.success();
        return client;
    }

    private static Map<String, Object> token(Object password) {
        return Map.of("scheme", "basic", "principal", "neo4j", "credentials", password);
    }
}
