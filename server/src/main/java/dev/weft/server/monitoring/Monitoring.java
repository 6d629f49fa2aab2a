package dev.weft.server.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.api.Client;
import dev.weft.api.Status;
import dev.weft.api.Users;
import dev.weft.bolt.BoltServer;
import dev.weft.server.http.Exchange;
import dev.weft.server.http.Logins;
import dev.weft.server.http.Refusal;
import dev.weft.server.http.Routes;

import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.util.Base64;
import java.util.function.Supplier;

/// The routes that machines poll. Anyone may ask for the health, which is one word. The metrics need a login wherever a
/// query does.
public final class Monitoring {
    private static final String SCHEME = "Basic ";

    private final Supplier<Status> status;
    private final Supplier<BoltServer.Connections> connections;
    private final Logins logins;
    private @Nullable Metrics metrics;

    public Monitoring(Supplier<Status> status, Supplier<BoltServer.Connections> connections, Users users) {
        this.status = status;
        this.connections = connections;
        logins = new Logins(users, "Basic realm=\"Weft\", charset=\"UTF-8\"");
    }

    public Routes addTo(Routes routes) {
        return routes.get("/health", this::sendHealth).get("/metrics", this::sendMetrics);
    }

    private void sendHealth(Exchange exchange) throws IOException {
        if (status.get().isHealthy()) {
            exchange.sendText(HttpURLConnection.HTTP_OK, "healthy");
        } else {
            exchange.sendText(HttpURLConnection.HTTP_UNAVAILABLE, "unhealthy");
        }
    }

    private void sendMetrics(Exchange exchange) throws IOException {
        if (logins.users().isPasswordRequired()) {
            requireLogin(exchange);
        }
        metrics().writeTo(exchange.stream(HttpURLConnection.HTTP_OK, PrometheusTextFormatWriter.CONTENT_TYPE));
    }

    private synchronized Metrics metrics() {
        if (metrics == null) {
            metrics = new Metrics(status, connections);
        }
        return metrics;
    }

    private void requireLogin(Exchange exchange) {
        String credentials = decode(exchange.header("Authorization"));
        int colon = credentials.indexOf(':');
        if (colon < 0) {
            throw logins.unauthorized(exchange, "Give a user and a password, by basic authentication.");
        }
        Client client =
                logins.logIn(exchange, credentials.substring(0, colon), credentials.substring(colon + 1), "http");
        if (client.mustChangePassword()) {
            throw new Refusal(
                    HttpURLConnection.HTTP_FORBIDDEN,
                    "The user must change its password first. Create one for metrics with CHANGE NOT REQUIRED.");
        }
    }

    /// Empty unless the header holds basic credentials.
    private static String decode(@Nullable String header) {
        if (header == null || !header.regionMatches(true, 0, SCHEME, 0, SCHEME.length())) {
            return "";
        }
        try {
            return new String(Base64.getDecoder().decode(header.substring(SCHEME.length()).strip()), UTF_8);
        } catch (IllegalArgumentException _) {
            return "";
        }
    }
}
