package dev.weft.server.console;

import static dev.weft.server.console.Caller.at;
import static dev.weft.server.console.Caller.text;
import static dev.weft.server.console.ConsoleServer.ENDLESS;
import static dev.weft.server.console.ConsoleServer.PASSWORD;
import static dev.weft.server.console.ConsoleServer.await;

import static org.assertj.core.api.Assertions.assertThat;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import java.io.BufferedReader;
import java.io.IOException;
import java.net.Socket;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/// Who the console lets in, and what they may do.
@Timeout(60)
class AccessTest {
    private static final Map<String, String> WRITE = Map.of("statement", "CREATE ()");

    @AutoClose private final ConsoleServer server;
    private final Caller caller;

    AccessTest(@TempDir Path uploads) throws IOException {
        server = new ConsoleServer(uploads);
        caller = new Caller(server);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void otherOriginsAndFormsAreRefused(boolean withPassword) throws Exception {
        if (withPassword) {
            server.database.users().setFirstPassword(PASSWORD);
            caller.logIn("neo4j");
        }
        for (String origin : List.of("http://other.example", "null", "http://127.0.0.1:1")) {
            assertThat(caller.send(caller.request("query", WRITE).header("Origin", origin)).statusCode())
                    .isEqualTo(403);
        }
        assertThat(caller.send(caller.request("query", WRITE).setHeader("Content-Type", "text/plain")).statusCode())
                .isEqualTo(415);
        assertThat(server.count("()")).isZero();

        caller.send(caller.request("query", WRITE).header("Origin", "http://" + server.uri().getAuthority()));
        assertThat(server.count("()")).isOne();
    }

    @Test
    void aReboundNameGetsNothing() throws Exception {
        assertThat(statusAs("localhost")).startsWith("HTTP/1.1 200");
        assertThat(statusAs("rebound.example")).startsWith("HTTP/1.1 403");
        server.database.users().setFirstPassword(PASSWORD);
        assertThat(statusAs("rebound.example")).startsWith("HTTP/1.1 401");
    }

    @Test
    void thePageIsConfined() throws Exception {
        assertThat(caller.get("").headers().firstValue("Content-Security-Policy").orElseThrow())
                .contains("default-src 'none'", "frame-ancestors 'none'")
                .doesNotContain("unsafe");
    }

    @Test
    void theHistoryGetsNoParameterThatMayBeAPassword() throws Exception {
        assertThat(caller.post("blank", "{\"script\": \":param p => 'open sesame'\"}").body()).isEqualTo("\"\"\n");
    }

    @Test
    void everyRequestNeedsALoginOnceThereIsAPassword() throws Exception {
        server.database.users().setFirstPassword(PASSWORD);
        for (String name :
                List.of(
                        "session", "split", "blank", "query", "cancel", "schema", "status", "upload", "discard",
                        "sample", "preview", "import")) {
            assertThat(caller.post(name, WRITE).statusCode()).as(name).isEqualTo(401);
        }
        assertThat(text(caller.logIn("neo4j").call("session", ""), "user")).isEqualTo("neo4j");
        caller.call("logout", "");
        assertThat(caller.post("session", "").statusCode()).isEqualTo(401);
    }

    @Test
    void guessesAreSlowed() throws Exception {
        server.database.users().setFirstPassword(PASSWORD);
        List<Integer> statuses = new ArrayList<>();
        while (!statuses.contains(429)) {
            statuses.add(
                    caller.post("login", Map.of("user", "neo4j", "password", "guess " + statuses.size())).statusCode());
        }
        assertThat(statuses).containsOnly(401, 429);
    }

    @Test
    void aUsersOldestLoginMakesRoom() throws Exception {
        server.addReader("ann", "CHANGE NOT REQUIRED");
        Caller other = new Caller(server).logIn("neo4j");
        caller.logIn("ann");
        for (int login = 0; login < Sessions.MOST_FOR_A_USER; login++) {
            new Caller(server).logIn("ann");
        }
        assertThat(caller.post("session", "").statusCode()).isEqualTo(401);
        assertThat(other.post("session", "").statusCode()).isEqualTo(200);
    }

    @Test
    void aReaderOnlyReadsUntilDropped() throws Exception {
        server.addReader("ann", "CHANGE NOT REQUIRED");
        caller.logIn("ann");
        assertThat(text(caller.call("query", WRITE), "failure.code")).endsWith("Forbidden");
        assertThat(caller.upload("a.csv", BodyPublishers.ofString("id\n1\n")).statusCode()).isEqualTo(403);
        assertThat(text(caller.call("schema", ""), "result.nodes")).isEqualTo("0");

        Caller administrator = new Caller(server).logIn("neo4j");
        try (BufferedReader _ = administrator.start(ENDLESS)) {
            await(() -> server.isRunning(ENDLESS));
            assertThat(at(caller.call("status", ""), "transactions").getAsJsonArray()).isEmpty();
            assertThat(text(administrator.call("status", ""), "transactions.0.user")).isEqualTo("neo4j");
        }

        server.run("DROP USER ann");
        assertThat(caller.post("status", "").statusCode()).isEqualTo(401);
    }

    /// Through a socket, because the JDK's client writes the header `Host` itself.
    private String statusAs(String host) throws IOException {
        try (var socket = new Socket(server.uri().getHost(), server.uri().getPort())) {
            String request =
                    "POST /api/status HTTP/1.1\r\nHost: %s\r\nOrigin: http://%1$s\r\nConnection: close\r\n\r\n"
                            .formatted(host);
            socket.getOutputStream().write(request.getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }
}
