package dev.weft.bolt;

import static dev.weft.bolt.RawClient.*;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.bolt.net.Endpoint;
import dev.weft.bolt.net.Tls;
import dev.weft.bolt.net.WebOrigins;
import dev.weft.bolt.transport.Limits;
import dev.weft.engine.error.ErrorCode;

import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.*;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;

import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;

/// TLS and WebSocket carry all that plain TCP does, under the same limits.
class TransportTest extends ServerFixture {
    enum Carrier {
        TLS,
        WS,
        WSS
    }

    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    private static final WebOrigins ORIGINS = new WebOrigins(Set.of("HTTP://App.example:80/"));
    private static Tls tls;
    private static SSLContext trusting;

    @BeforeAll
    static void makeCertificate(@TempDir Path directory) throws Exception {
        Certificate certificate = Certificate.make(directory, "server");
        tls = certificate.tls();
        trusting = certificate.trusting();
    }

    @ParameterizedTest
    @EnumSource
    void largeMessagesTravelAndTooLargeOnesAreRefused(Carrier carrier) throws IOException {
        try (RawClient client = connect(carrier)) {
            client.expectEcho("é€".repeat(150_000));
            client.run("echo", "x".repeat(LIMITS.messageBytes())).expectFailure(ErrorCode.ARGUMENT);
            client.queue(RESET).success();
            assertThat(client.queue(GOODBYE).isClosedByServer()).isTrue();
        }
    }

    @ParameterizedTest
    @EnumSource
    void resetStopsARunningStatement(Carrier carrier) throws Exception {
        try (RawClient client = connect(carrier)) {
            client.run("spin", 0L).flush();
            database.awaitSpin();
            client.queue(RESET).expectFailure(ErrorCode.TERMINATED);
            client.success();
            client.expectEcho(1L);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aClientThatStopsReadingHoldsUpNeitherMemoryNorTheServersEnd(Carrier carrier) throws Exception {
        try (RawClient client = connect(carrier)) {
            client.queue(BEGIN, Map.of("tx_timeout", 200L)).success();
            client.run("count", Long.MAX_VALUE).pull(-1).flush();
            assertThat(database.nextEnding()).isEqualTo("rollback");
            assertThat(database.rowsMade.get()).isLessThan(5_000_000);
            restartWith(LIMITS);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aLostConnectionIsNoticedBehindAFullQueue(Carrier carrier) throws Exception {
        try (RawClient client = connect(carrier)) {
            client.run("spin", 0L).flush();
            database.awaitSpin();
            client.run("echo", "x".repeat(600_000)).run("echo", "x".repeat(600_000)).flush();
        }
        assertThat(database.nextEnding()).isEqualTo("rollback");
    }

    @Test
    void aClientOfTheWrongKindGetsNoAnswer() throws IOException {
        try (var secure = (SSLSocket) open(true)) {
            assertThatThrownBy(secure::startHandshake).isInstanceOf(IOException.class);
        }
        restartWith(new Endpoint(ANY_PORT, tls, ORIGINS), LIMITS);
        try (var plain = new RawClient(server)) {
            assertThat(plain.sendHex("6060b01700000805" + "00".repeat(12)).isClosedByServer()).isTrue();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "false, localhost:7687,         ,                         101",
        "false, 127.0.0.1:7687,         http://127.0.0.1:7687,    101",
        "false, [::1]:7687,             http://app.example,       101",
        "false, localhost:7687,         https://other.example,    403",
        "false, localhost:7687,         http://localhost:3000,    403",
        "false, localhost:7687,         null,                     403",
        "false, rebound.example:7687,   http://rebound.example:7687, 403",
        "false, 127.0.0.1.rebound.example, ,                      403",
        "false, localhost.rebound.example, ,                      403",
        "false, 0.0.0.0:7687,           ,                         403",
        "true,  graph.example,          https://other.example,    101"
    })
    void withoutAPasswordNoOtherPageGetsIn(boolean password, String host, String origin, String status)
            throws IOException {
        restartWith(new Endpoint(ANY_PORT, null, ORIGINS), LIMITS);
        if (password) {
            database.users().setFirstPassword("a password");
        }
        try (Socket socket = open(false)) {
            var opened =
                    new RawWebSocket(socket, "Host: " + host, origin == null ? "Accept: */*" : "Origin: " + origin);
            assertThat(opened.status).contains(status);
        }
    }

    @ParameterizedTest
    @CsvSource({RawWebSocket.TEXT + ", 0, 1003", RawWebSocket.BINARY + "," + (Limits.FRAME_BYTES + 1) + ", 1009"})
    void aWrongFrameEndsTheWebSocketWithItsReason(int opcode, int length, int reason) throws IOException {
        try (Socket socket = open(false)) {
            var webSocket = new RawWebSocket(socket, "Host: localhost");
            webSocket.sendHeader(opcode, length);
            assertThat(webSocket.input().read()).isNegative();
            assertThat(webSocket.closeCode).isEqualTo(reason);
        }
    }

    @Test
    void theJdksClientIsServed() throws Exception {
        restartWith(new Endpoint(ANY_PORT, tls, ORIGINS), LIMITS);
        String address = "://127.0.0.1:" + server.address().getPort();
        var heard = new LinkedBlockingQueue<String>();
        WebSocket.Listener listener =
                new WebSocket.Listener() {
                    @Override
                    public CompletionStage<?> onBinary(WebSocket from, ByteBuffer data, boolean last) {
                        heard.add("%08x".formatted(data.getInt()));
                        return WebSocket.Listener.super.onBinary(from, data, last);
                    }

                    @Override
                    public CompletionStage<?> onPong(WebSocket from, ByteBuffer data) {
                        heard.add("pong");
                        return WebSocket.Listener.super.onPong(from, data);
                    }
                };
        try (HttpClient http = HttpClient.newBuilder().sslContext(trusting).build()) {
            var page =
                    http.send(
                            HttpRequest.newBuilder(URI.create("https" + address)).build(),
                            HttpResponse.BodyHandlers.ofString());
            assertThat(page.body()).contains("Bolt port");

            WebSocket socket = http.newWebSocketBuilder().buildAsync(URI.create("wss" + address), listener).get();
            socket.sendBinary(ByteBuffer.wrap(HexFormat.of().parseHex("6060b0170000")), false).get();
            socket.sendPing(ByteBuffer.allocate(1)).get();
            socket.sendBinary(ByteBuffer.wrap(HexFormat.of().parseHex("0805" + "00".repeat(12))), true).get();
            assertThat(List.of(heard.take(), heard.take())).containsExactly("pong", "00000805");
            socket.abort();
        }
    }

    private RawClient connect(Carrier carrier) throws IOException {
        restartWith(new Endpoint(ANY_PORT, carrier == Carrier.WS ? null : tls, ORIGINS), LIMITS);
        Socket socket = open(carrier != Carrier.WS);
        if (carrier == Carrier.TLS) {
            return new RawClient(socket).logOn(5, 8);
        }
        var webSocket = new RawWebSocket(socket, "Host: localhost");
        return new RawClient(socket, webSocket.input(), webSocket.output()).logOn(5, 8);
    }

    private Socket open(boolean secure) throws IOException {
        InetSocketAddress address = server.address();
        return secure
                ? trusting.getSocketFactory().createSocket(address.getAddress(), address.getPort())
                : new Socket(address.getAddress(), address.getPort());
    }
}
