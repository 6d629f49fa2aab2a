package dev.weft.server.monitoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.Weft;
import dev.weft.api.Database;
import dev.weft.api.Status;
import dev.weft.bolt.BoltServer;
import dev.weft.bolt.net.Endpoint;
import dev.weft.server.http.Routes;
import dev.weft.server.http.WebServer;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

class MonitoringTest {
    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    private record Answer(int status, String body) {}

    @TempDir Path directory;
    private Database database;
    private BoltServer bolt;
    private WebServer web;
    private volatile UnaryOperator<Status> distortion = status -> status;

    @BeforeEach
    void start() throws IOException {
        database = Weft.open(directory);
        bolt = BoltServer.start(database, new Endpoint(ANY_PORT));
        var monitoring = new Monitoring(() -> distortion.apply(database.status()), bolt::connections, database.users());
        web = WebServer.start(new Endpoint(ANY_PORT), database.users(), monitoring.addTo(new Routes()));
    }

    @AfterEach
    void stop() {
        web.close();
        bolt.close();
        database.close();
    }

    @Test
    void theMetricsCountWhatHappenedAndAreAllDocumented() throws IOException {
        database.query("CREATE ()-[:R]->()");
        database.query("CREATE SNAPSHOT");
        assertThatThrownBy(() -> database.query("RETURN 1 / 0")).hasMessageContaining("zero");
        String metrics;
        try (var client = new Socket(bolt.address().getAddress(), bolt.address().getPort())) {
            client.getOutputStream().write(HexFormat.of().parseHex("6060b017" + "00000404" + "00".repeat(12)));
            assertThat(client.getInputStream().readNBytes(4)).hasSize(4);
            metrics = get("metrics", null).body();
        }
        assertThat(metrics.lines())
                .contains(
                        "weft_nodes 2.0",
                        "weft_relationships 1.0",
                        "weft_statement_duration_seconds_count 3",
                        "weft_statement_duration_seconds_bucket{le=\"100.0\"} 3",
                        "weft_failures_total{code=\"Neo.ClientError.Statement.ArithmeticError\"} 1.0",
                        "weft_transactions_total{outcome=\"committed\"} 2.0",
                        "weft_snapshots_total{outcome=\"written\"} 1.0",
                        "weft_open_connections 1.0",
                        "weft_healthy 1.0");
        assertThat(metrics).contains("jvm_memory_used_bytes", "process_cpu_seconds_total");

        String page =
                Files.readString(Path.of(System.getProperty("weft.test.data")).resolveSibling("docs/monitoring.md"));
        assertThat(names("# TYPE (weft_\\w+)", metrics)).isEqualTo(names("`(weft_\\w+)`", page));
    }

    @Test
    void theHealthHidesItsCause() throws IOException {
        assertThat(get("health", null)).isEqualTo(new Answer(200, "healthy\n"));
        var full = new Status.Storage(0, 0, 0, null, "/secret/path is full");
        distortion = status -> new Status(0, 0, false, status.memory(), List.of(), status.totals(), full);
        assertThat(get("health", null)).isEqualTo(new Answer(503, "unhealthy\n"));
        assertThat(get("metrics", null).body()).contains("weft_healthy 0.0").doesNotContain("secret");
    }

    @Test
    void aPasswordGuardsTheMetricsOnly() throws IOException {
        database.users().setFirstPassword("pass:wörd");
        assertThat(get("health", null).status()).isEqualTo(200);
        assertThat(get("metrics", null).status()).isEqualTo(401);
        assertThat(get("metrics", "Basic !").status()).isEqualTo(401);
        Runnable guess =
                () ->
                        assertThat(assertDoesNotThrow(() -> get("metrics", basic("neo4j:another"))).status())
                                .isEqualTo(401);
        assertThat(LogsTest.logged("dev.weft.refused", guess))
                .singleElement()
                .asString()
                .contains("127.0.0.1", "authentication failure")
                .doesNotContain("another");
        assertThat(get("metrics", basic("neo4j:pass:wörd")).status()).isEqualTo(200);
    }

    private static Set<String> names(String pattern, String text) {
        return Pattern.compile(pattern).matcher(text).results().map(name -> name.group(1)).collect(Collectors.toSet());
    }

    private static String basic(String credentials) {
        return "Basic " + Base64.getEncoder().encodeToString(credentials.getBytes(UTF_8));
    }

    private Answer get(String path, String authorization) throws IOException {
        var request = (HttpURLConnection) web.uri().resolve(path).toURL().openConnection();
        if (authorization != null) {
            request.setRequestProperty("Authorization", authorization);
        }
        int status = request.getResponseCode();
        try (InputStream body = status == 200 ? request.getInputStream() : request.getErrorStream()) {
            return new Answer(status, new String(body.readAllBytes(), UTF_8));
        }
    }
}
