package dev.weft.server.http;

import dev.weft.api.Users;
import dev.weft.bolt.net.Endpoint;
import dev.weft.bolt.net.Listener;
import dev.weft.bolt.net.Refusals;

import io.netty.util.NetUtil;

import java.io.IOException;
import java.lang.System.Logger.Level;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.Map;

/// Serves routes on one address, until it is closed.
public final class WebServer implements AutoCloseable {
    static final int MOST_CONNECTIONS = 256;

    /// A page may load only this server's own files, run no inline script, and be shown in no frame.
    private static final Map<String, String> CONFINEMENT =
            Map.of(
                    "Content-Security-Policy",
                    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
                            + " base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
                    "X-Frame-Options",
                    "DENY",
                    "X-Content-Type-Options",
                    "nosniff",
                    "Cross-Origin-Opener-Policy",
                    "same-origin",
                    "Cross-Origin-Resource-Policy",
                    "same-origin",
                    "Referrer-Policy",
                    "same-origin",
                    "Cache-Control",
                    "no-store");

    private final Endpoint endpoint;
    private final Users users;
    private final Routes routes;
    private final Refusals refusals = new Refusals();
    private final Listener listener;

    /// Starts to listen.
    ///
    /// @throws IllegalArgumentException for an address beyond loopback, unless the users have passwords
    public static WebServer start(Endpoint endpoint, Users users, Routes routes) throws IOException {
        users.requireSafeToListenOn(endpoint.address());
        return new WebServer(endpoint, users, routes);
    }

    private WebServer(Endpoint endpoint, Users users, Routes routes) throws IOException {
        this.endpoint = endpoint;
        this.users = users;
        this.routes = routes;
        listener =
                new Listener(
                        "http",
                        endpoint.address(),
                        MOST_CONNECTIONS,
                        HttpConnection.PATIENCE,
                        loop -> HttpConnection.open(loop, endpoint.tls(), refusals, this::serve));
    }

    public URI uri() {
        return URI.create(
                (endpoint.tls() == null ? "http://" : "https://")
                        + NetUtil.toSocketAddressString(listener.address())
                        + "/");
    }

    /// Drops every connection, and returns when the routes have.
    @Override
    public void close() {
        listener.close();
    }

    private void serve(Exchange exchange) throws IOException {
        CONFINEMENT.forEach(exchange::setHeader);
        try {
            if (!exchange.isValid()) {
                throw new Refusal(
                        HttpURLConnection.HTTP_BAD_REQUEST,
                        "The request is not valid HTTP, or its headers are too long.");
            }
            String reason =
                    endpoint.origins()
                            .refusal(exchange.header("Host"), exchange.header("Origin"), users.isPasswordRequired());
            if (reason != null) {
                exchange.logRefusal(reason);
                throw new Refusal(HttpURLConnection.HTTP_FORBIDDEN, reason);
            }
            routes.serve(exchange);
        } catch (Refusal refusal) {
            exchange.sendText(refusal.status, String.valueOf(refusal.getMessage()));
        } catch (RuntimeException fault) {
            System.getLogger(WebServer.class.getName()).log(Level.ERROR, "An HTTP request failed.", fault);
            if (!exchange.isAnswered()) {
                exchange.sendText(HttpURLConnection.HTTP_INTERNAL_ERROR, "Weft failed. Its log says why.");
            }
        }
    }
}
