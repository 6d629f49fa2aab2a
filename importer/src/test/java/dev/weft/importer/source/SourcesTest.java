package dev.weft.importer.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.work.Cancellation;
import dev.weft.importer.csv.CsvFile;
import dev.weft.importer.csv.CsvOptions;
import dev.weft.importer.csv.CsvScanner;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.zip.GZIPOutputStream;

/// Reads URLs of a server on loopback. It is allowed as 127.0.0.1, but not as localhost.
class SourcesTest {
    private static final CsvOptions HEADERS = new CsvOptions(true, null, null, null, null, false, false, false, 0);

    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final Cancellation cancellation = new Cancellation();
    private Duration patience = Duration.ofMinutes(1);
    private HttpServer server;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void countsTheLinesThatAnEditorShows(String lineBreak) throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        StringBuilder text = new StringBuilder("A title\n\nid;note\n");
        List<String> expected = new ArrayList<>();
        for (int line = 4; line < 200_000; line++) {
            expected.add(line + " on " + line);
            int breaks = random.nextInt(10) == 0 ? random.nextInt(3) : 0;
            text.append(line).append(breaks == 0 ? ";" : breaks == 1 ? ";x\n" : ";\"\"\"\"\"\n\n\"").append('\n');
            line += breaks;
        }
        byte[] bytes = text.toString().replace("\n", lineBreak).getBytes(UTF_8);
        assertThat(read(serve("/plain", bytes))).isEqualTo(expected);
        assertThat(read(serve("/packed", gzip(bytes)))).isEqualTo(expected);
        assertThat(requests).containsExactly("/plain null", "/packed null");
    }

    @Test
    void decodesAndFindsFaultsAsInAFile() {
        assertThat(read(serve("/wide", "id\né\n".getBytes(StandardCharsets.UTF_16)))).containsExactly("é on 2");
        assertThat(read(serve("/empty", new byte[0]))).isEmpty();
        assertFails(serve("/bad", ("id\n" + "1\n".repeat(300_000) + "1,2").getBytes(UTF_8)), "line 300002");
        assertFails(serve("/zip", new byte[] {'P', 'K', 3, 4}), "zip archive");
    }

    @Test
    void refusesAHostThatIsNotAllowedWithoutAskingIt() {
        String elsewhere = serve("/data", "id\n1".getBytes(UTF_8)).replace("127.0.0.1", "localhost");
        assertFails(elsewhere, "--allow-url localhost");
        assertThat(requests).isEmpty();
        assertFails(redirect("/away", elsewhere), "it redirects, and the host localhost is not allowed");
        assertThat(requests).containsExactly("/away null");
    }

    @Test
    void followsRedirectsWithinBounds() {
        serve("/data", "id\n1".getBytes(UTF_8));
        assertThat(read(redirect("/moved", "data"))).containsExactly("1 on 2");
        assertFails(redirect("/loop", "/loop"), "more than 10 times");
        assertFails(redirect("/local", "file:///data.csv"), "not an http:// or https:// URL");
    }

    @Test
    void sendsCredentialsOnlyToTheirServer() throws IOException {
        HttpServer first = server;
        String data = serve("/data", "id\n1".getBytes(UTF_8));
        try {
            start();
            read(redirect("/away", data).replace("//", "//ann:p%40ss@") + "?key=1");
        } finally {
            first.stop(0);
        }
        assertThat(requests).containsExactly("/away?key=1 Basic YW5uOnBAc3M=", "/data null");
    }

    @Test
    void keepsSecretsOutOfMessages() {
        String url = url("/absent").replace("//", "//ann:secret@") + "?token=secret";
        assertFails(url, "'" + url("/absent") + "': the server answered with the status 404");
        assertFails(url.replace("127.0.0.1", "localhost"), "not allowed");
        assertFails(url.replace("http", "ftp"), "must be a valid");
        assertFails(url.replace("ann:", "ann: "), "must be a valid");
    }

    @Test
    void aBodyThatIsCutShortIsAnError() throws IOException {
        byte[] text = "id\n1\n".getBytes(UTF_8);
        for (byte[] bytes : List.of(text, gzip(text))) {
            HttpHandler cut =
                    exchange -> {
                        send(exchange, bytes.length + 100, bytes);
                        exchange.close();
                    };
            assertFails(handle("/cut" + bytes.length, cut), "cut short");
        }
    }

    @Test
    void givesUpOnASilentServer() {
        patience = Duration.ofMillis(300);
        assertFails(handle("/mute", _ -> {}), "sent nothing");
        assertFails(handle("/stalled", exchange -> send(exchange, 100, new byte[] {'i', 'd'})), "sent nothing");
    }

    @Test
    void stopsWaitingWhenCancelled() {
        HttpHandler stall =
                exchange -> {
                    send(exchange, 100, new byte[] {'i', 'd'});
                    cancellation.cancel();
                };
        assertThatThrownBy(() -> read(handle("/stalled", stall))).hasMessageContaining("terminated");
    }

    /// Each row's id and line.
    private List<String> read(String url) {
        List<String> rows = new ArrayList<>();
        try (TextFile text = new Sources(Path.of(""), Set.of("127.0.0.1"), patience).find(url, null, cancellation);
                CsvFile file = new CsvFile(text, HEADERS, List.of("id"));
                CsvScanner scanner = file.newScanner()) {
            while (scanner.claim() != CsvScanner.NONE) {
                for (int size = scanner.nextBatch(); size > 0; size = scanner.nextBatch()) {
                    for (int row = 0; row < size; row++) {
                        rows.add(scanner.text(row, 0) + " on " + text.lineAt(scanner.positionOf(row)));
                    }
                }
            }
        }
        return rows;
    }

    private void assertFails(String url, String reason) {
        assertThatThrownBy(() -> read(url))
                .isInstanceOfSatisfying(
                        WeftException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.EXTERNAL_RESOURCE))
                .hasMessageContaining(reason)
                .hasMessageNotContainingAny("secret", "ann:");
    }

    private String serve(String path, byte[] body) {
        return handle(
                path,
                exchange -> {
                    send(exchange, 0, body);
                    exchange.close();
                });
    }

    private String redirect(String path, String location) {
        return handle(
                path,
                exchange -> {
                    exchange.getResponseHeaders().add("Location", location);
                    exchange.sendResponseHeaders(302, -1);
                    exchange.close();
                });
    }

    private String handle(String path, HttpHandler handler) {
        server.createContext(
                path,
                exchange -> {
                    requests.add(
                            exchange.getRequestURI() + " " + exchange.getRequestHeaders().getFirst("Authorization"));
                    handler.handle(exchange);
                });
        return url(path);
    }

    private String url(String path) {
        return "http://127.0.0.1:" + server.getAddress().getPort() + path;
    }

    /// With a `length` of 0 the body goes in chunks.
    private static void send(HttpExchange exchange, int length, byte[] body) throws IOException {
        exchange.sendResponseHeaders(200, length);
        exchange.getResponseBody().write(body);
        exchange.getResponseBody().flush();
    }

    private static byte[] gzip(byte[] bytes) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
            out.write(bytes);
        }
        return packed.toByteArray();
    }
}
