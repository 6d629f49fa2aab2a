package dev.weft.cypher.security;

import static dev.weft.cypher.security.LoginGuard.GUESSES_AT_ONCE;
import static dev.weft.cypher.security.LoginGuard.HASHES_AT_ONCE;
import static dev.weft.cypher.security.LoginGuard.INTERVAL;
import static dev.weft.cypher.security.UsersFixture.assertFails;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.weft.engine.error.ErrorCode;

import org.junit.jupiter.api.Test;

import java.net.InetAddress;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.IntStream;

class LoginGuardTest {
    private static final String RIGHT = "open sesame";
    private static final InetAddress HERE = InetAddress.ofLiteral("2001:db8::1");
    private static final InetAddress NEXT_DOOR = InetAddress.ofLiteral("2001:db8::2");
    private static final InetAddress ELSEWHERE = InetAddress.ofLiteral("192.0.2.1");

    private final AtomicLong now = new AtomicLong(-1);
    private final LoginGuard guard = new LoginGuard(now::get);
    private final PasswordHash hash = PasswordHash.of(RIGHT, 1);

    @Test
    void guessingStopsForAWhileAndOnlyWhereItComesFrom() {
        for (int guess = 0; guess < GUESSES_AT_ONCE; guess++) {
            assertThat(guard.verify(HERE, "ada", "guess " + guess, hash)).isFalse();
        }
        for (int refused = 0; refused < 100; refused++) {
            assertFails(ErrorCode.TOO_MANY_LOGINS, () -> guard.verify(NEXT_DOOR, "ada", RIGHT, hash));
        }
        assertThat(guard.verify(HERE, "bob", RIGHT, hash)).isTrue();
        assertThat(guard.verify(ELSEWHERE, "ada", RIGHT, hash)).isTrue();

        now.addAndGet(INTERVAL.toNanos());
        assertThat(guard.verify(HERE, "ada", RIGHT, hash)).isTrue();
        assertThat(guard.verify(HERE, "ada", "one more", hash)).isFalse();
        assertFails(ErrorCode.TOO_MANY_LOGINS, () -> guard.verify(HERE, "ada", "and another", hash));
    }

    @Test
    void aPoolWithAnOutdatedPasswordLocksNobodyOut() {
        for (int attempt = 0; attempt < 100; attempt++) {
            assertThat(guard.verify(HERE, "ada", "outdated", hash)).isFalse();
        }
        assertThat(guard.verify(HERE, "ada", RIGHT, hash)).isTrue();
    }

    @Test
    void manyNamesBuyNoMoreHashes() {
        for (int name = 0; name < HASHES_AT_ONCE; name++) {
            assertThat(guard.verify(HERE, "name " + name, "a guess", hash)).isFalse();
        }
        assertFails(ErrorCode.TOO_MANY_LOGINS, () -> guard.verify(HERE, "another", "a guess", hash));
        assertThat(guard.verify(HERE, "ada", RIGHT, hash)).isTrue();
    }

    @Test
    void aPoolsFirstLoginsShareOneHash() throws Exception {
        PasswordHash stored = PasswordHash.decode(PasswordHash.of(RIGHT, 5000).encode());
        assertThat(stored.knows(RIGHT)).isFalse();
        try (ExecutorService pool = Executors.newCachedThreadPool()) {
            for (Future<Boolean> login :
                    pool.invokeAll(
                            Collections.<Callable<Boolean>>nCopies(
                                    2 * HASHES_AT_ONCE, () -> guard.verify(HERE, "ada", RIGHT, stored)))) {
                assertThat(login.get()).isTrue();
            }
        }
        assertThat(stored.knows(RIGHT)).isTrue();
    }

    @Test
    void anUnknownNameFaresLikeAWrongPassword() {
        var users = new UserStore(null, 1);
        users.setFirstPassword(RIGHT);
        Function<String, List<String>> answers =
                name ->
                        IntStream.rangeClosed(0, GUESSES_AT_ONCE)
                                .mapToObj(
                                        guess ->
                                                catchThrowable(
                                                                () ->
                                                                        users.logIn(
                                                                                name,
                                                                                "guess " + guess,
                                                                                UsersFixture.HERE,
                                                                                ""))
                                                        .getMessage())
                                .toList();
        assertThat(answers.apply("nobody")).isEqualTo(answers.apply("neo4j"));
    }
}
