package dev.weft.server.console;

import dev.weft.api.Client;
import dev.weft.api.Users;
import dev.weft.engine.error.WeftException;
import dev.weft.server.http.Exchange;
import dev.weft.server.http.Logins;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;

/// Who has logged in. A login's token comes back in a header: a cookie would also go to every other port of the host.
final class Sessions {
    static final int MOST_FOR_A_USER = 100;

    private static final Duration LIFETIME = Duration.ofHours(12);
    private static final String SCHEME = "Bearer ";

    private record Session(Client client, Instant end) {}

    private final Users users;
    private final Logins logins;
    private final AtomicLong connections = new AtomicLong();

    /// Oldest first.
    private final Map<String, Session> byToken = new LinkedHashMap<>();

    Sessions(Users users) {
        this.users = users;
        logins = new Logins(users, SCHEME.strip());
    }

    void logIn(Exchange exchange) throws IOException {
        Json request = Json.read(exchange);
        String connection = "http-" + connections.incrementAndGet();
        Client client = logins.logIn(exchange, request.text("user"), request.text("password"), connection);
        Json.send(exchange, Map.of("token", open(client)));
    }

    void logOut(Exchange exchange) throws IOException {
        synchronized (this) {
            byToken.remove(tokenOf(exchange));
        }
        Json.send(exchange, Map.of());
    }

    /// Refuses the request unless its login holds, or none is needed.
    Client clientOf(Exchange exchange) {
        try {
            if (!users.isPasswordRequired()) {
                return users.logIn(null, null, exchange.client(), "http");
            }
            Session session = find(tokenOf(exchange));
            if (session == null || !Instant.now().isBefore(session.end)) {
                throw logins.unauthorized(exchange, "Log in first.");
            }
            session.client.requireLoggedIn();
            return session.client;
        } catch (WeftException ended) {
            throw logins.unauthorized(exchange, String.valueOf(ended.getMessage()));
        }
    }

    private synchronized @Nullable Session find(String token) {
        return byToken.get(token);
    }

    private synchronized String open(Client client) {
        Instant now = Instant.now();
        byToken.values().removeIf(session -> now.isAfter(session.end));
        List<String> own =
                byToken.entrySet().stream()
                        .filter(entry -> entry.getValue().client.userName().equals(client.userName()))
                        .map(Map.Entry::getKey)
                        .toList();
        if (own.size() >= MOST_FOR_A_USER) {
            byToken.remove(own.getFirst());
        }
        // A random UUID has 122 bits from a SecureRandom.
        String token = UUID.randomUUID().toString();
        byToken.put(token, new Session(client, now.plus(LIFETIME)));
        return token;
    }

    private static String tokenOf(Exchange exchange) {
        String header = exchange.header("Authorization");
        return header != null && header.startsWith(SCHEME) ? header.substring(SCHEME.length()) : "";
    }
}
