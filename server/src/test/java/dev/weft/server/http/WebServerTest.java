package dev.weft.server.http;

import static org.assertj.core.api.Assertions.assertThat;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.Weft;
import dev.weft.api.Database;
import dev.weft.bolt.net.Endpoint;
import dev.weft.bolt.net.Tls;
import dev.weft.bolt.net.WebOrigins;

import io.netty.handler.ssl.JdkSslContext;
import io.netty.handler.ssl.SslContextBuilder;

import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

class WebServerTest {
    @AutoClose private final Database database = Weft.inMemory();

    @ParameterizedTest
    @ValueSource(strings = {"", "GET / HT", "POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\nab"})
    void stalledConnectionsGiveWay(String start) throws IOException {
        List<Socket> stalled = new ArrayList<>();
        try (WebServer server = echo()) {
            while (stalled.size() < WebServer.MOST_CONNECTIONS) {
                stalled.add(send(server, start));
            }
            assertThat(answer(server, "POST / HTTP/1.0\r\nHost: localhost\r\n\r\n")).startsWith("HTTP/1.1 200");
            assertThat(stalled.getFirst().getInputStream().read()).isNegative();
        } finally {
            for (Socket socket : stalled) {
                socket.close();
            }
        }
    }

    @Test
    void pipelinedRequestsAreAnsweredInOrderWhetherOrNotTheirBodiesAreRead() throws IOException {
        String requests =
                """
    POST /nowhere HTTP/1.1
    Host: localhost
    Content-Length: 6

    unreadHEAD / HTTP/1.1
    Host: localhost

    POST / HTTP/1.1
    Host: localhost
    Expect: 100-continue
    Transfer-Encoding: chunked

    3
    one
    3
    two
    0

    """;
        try (WebServer server = echo()) {
            assertThat(answer(server, requests.replace("\n", "\r\n")))
                    .containsSubsequence(" 404 ", " 200 ", " 100 ", " 200 ", "onetwo")
                    .doesNotContain("hello");
            assertThat(answer(server, "GET / HTTP/1.1\r\nContent-Length: x\r\n\r\n")).startsWith("HTTP/1.1 400");
        }
    }

    @Test
    @SuppressWarnings("deprecation") // Its successor is in an artifact of its own.
    void withACertificateItSpeaksHttps() throws Exception {
        var certificate = new io.netty.handler.ssl.util.SelfSignedCertificate("localhost", "EC", 256);
        var trust = (JdkSslContext) SslContextBuilder.forClient().trustManager(certificate.cert()).build();
        var options =
                new Endpoint(
                        new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                        Tls.fromPem(certificate.certificate().toPath(), certificate.privateKey().toPath()),
                        new WebOrigins(Set.of()));
        certificate.delete();
        Routes routes = new Routes().get("/", exchange -> exchange.sendText(200, "hello"));
        try (WebServer server = WebServer.start(options, database.users(), routes);
                HttpClient client = HttpClient.newBuilder().sslContext(trust.context()).build()) {
            URI named = URI.create(server.uri().toString().replace("127.0.0.1", "localhost"));
            assertThat(named).hasScheme("https");
            assertThat(client.send(HttpRequest.newBuilder(named).build(), BodyHandlers.ofString()).body())
                    .isEqualTo("hello\n");
        }
    }

    private WebServer echo() throws IOException {
        Route echo =
                exchange -> {
                    var body = new ByteArrayOutputStream();
                    exchange.copyBody(body, 100, "Too long.");
                    exchange.stream(200, "text/plain").write(body.toByteArray());
                };
        return WebServer.start(
                new Endpoint(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0)),
                database.users(),
                new Routes().get("/", exchange -> exchange.sendText(200, "hello")).post("/", echo));
    }

    private static Socket send(WebServer server, String text) throws IOException {
        var socket = new Socket(server.uri().getHost(), server.uri().getPort());
        socket.setSoTimeout(20_000);
        socket.getOutputStream().write(text.getBytes(UTF_8));
        return socket;
    }

    private static String answer(WebServer server, String requests) throws IOException {
        try (Socket socket = send(server, requests)) {
            socket.shutdownOutput();
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }
}
