package dev.weft.server.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.Weft;
import dev.weft.api.Database;
import dev.weft.bolt.Tls;
import dev.weft.bolt.WebOrigins;

import io.netty.handler.ssl.JdkSslContext;
import io.netty.handler.ssl.SslContextBuilder;

import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.Set;

class WebServerTest {
    @AutoClose private final Database database = Weft.inMemory();

    @Test
    @SuppressWarnings("deprecation") // Its successor is in an artifact of its own.
    void withACertificateItSpeaksHttps() throws Exception {
        var certificate = new io.netty.handler.ssl.util.SelfSignedCertificate("localhost", "EC", 256);
        var trust = (JdkSslContext) SslContextBuilder.forClient().trustManager(certificate.cert()).build();
        var options =
                new WebServer.Options(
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
}
