package dev.weft.bolt;

import static dev.weft.bolt.RawClient.HELLO;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.api.Product;
import dev.weft.bolt.net.Endpoint;
import dev.weft.bolt.packstream.Dialect;
import dev.weft.bolt.transport.Limits;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;

class HandshakeTest extends ServerFixture {
    private static final String MANIFEST = "000001ff" + "04" + "00000006" + "00020805" + "00040405" + "00000404" + "00";

    @ParameterizedTest
    @CsvSource({
        "00080805 00020404 00000003 00000000, 00000805",
        "00050505 00000000 00000000 00000000, 00000405",
        "00000505 00020404 00000000 00000000, 00000404",
        "00000404 00080805 000001ff 00000000, 00000404",
        "000002ff 00000007 00000105 00000000, 00000105",
        "00000505 00000304 00000003 00000000, 00000000"
    })
    void theFirstOfferThatMatchesGivesItsHighestVersion(String offers, String answer) throws IOException {
        try (var client = new RawClient(server)) {
            assertThat(client.sendHex("6060b017" + offers.replace(" ", "")).readHex(4)).isEqualTo(answer);
        }
    }

    @Test
    void helloMayFollowThePickAtOnce() throws IOException {
        try (RawClient client = askForManifest()) {
            assertThat(client.sendHex("00000705" + "8000" + "0003b101a00000").success())
                    .containsEntry("protocol_version", "5.7")
                    .containsEntry("server", "Neo4j/5.26.0 (compatible; Weft/" + Product.VERSION + ")");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"0000050500", "0001080500", "0000000000", "000008058080808080808080808080"})
    void aPickThatIsNotServedClosesTheConnection(String pick) throws IOException {
        try (RawClient client = askForManifest()) {
            assertThat(client.sendHex(pick).isClosedByServer()).isTrue();
        }
    }

    @Test
    void anotherProtocolIsTurnedAway() throws IOException {
        try (var client = new RawClient(server)) {
            assertThat(client.sendHex("504f5354").isClosedByServer()).isTrue();
        }
    }

    @Test
    void aSilentClientLosesItsPlace() throws IOException {
        restartWith(new Limits(4, 1000, 1 << 20, 5, Duration.ofMillis(20)));
        try (var client = new RawClient(server)) {
            assertThat(client.isClosedByServer()).isTrue();
        }
    }

    @Test
    void connectionsPastTheLimitAreRefused() throws IOException {
        restartWith(new Limits(1, 1000, 1 << 20, 5, LIMITS.login()));
        try (RawClient first = new RawClient(server).logOn(5, 8);
                var second = new RawClient(server)) {
            assertThat(second.isClosedByServer()).isTrue();
            first.expectEcho(1L);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void bolt44TakesTheUtcPatch(boolean patched) throws IOException {
        try (RawClient client = new RawClient(server).agreeOn(4, 4)) {
            Map<String, Object> reply =
                    client.queue(HELLO, Map.of("patch_bolt", List.of(patched ? "utc" : "other"))).success();
            assertThat(reply.get("patch_bolt")).isEqualTo(patched ? List.of("utc") : null);
            client.dialect = patched ? Dialect.LEGACY_WITH_UTC : Dialect.LEGACY;
            client.expectEcho(ZonedDateTime.parse("2024-07-01T12:00+02:00[Europe/Oslo]"));
        }
    }

    @Test
    void onlyLoopbackIsServed() {
        assertThatThrownBy(() -> BoltServer.start(database, new Endpoint(new InetSocketAddress(0))))
                .hasMessageContaining("not a loopback address");
    }

    @Test
    void aTakenPortIsNamed() {
        assertThatThrownBy(() -> BoltServer.start(database, new Endpoint(server.address())))
                .isInstanceOf(IOException.class)
                .hasMessageContaining(":" + server.address().getPort());
    }

    private RawClient askForManifest() throws IOException {
        var client = new RawClient(server);
        assertThat(client.sendHex("6060b017000001ff00080805" + "00".repeat(8)).readHex(MANIFEST.length() / 2))
                .isEqualTo(MANIFEST);
        return client;
    }
}
