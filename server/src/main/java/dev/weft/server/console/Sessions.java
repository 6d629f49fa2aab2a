package dev.weft.server.console;

import dev.weft.api.Client;
import dev.weft.api.Users;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.server.http.Exchange;
import dev.weft.server.http.Refusal;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.net.HttpURLConnection;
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
    private static final int TOO_MANY_REQUESTS = 429;
    private static final String SCHEME = "Bearer ";

    private record Session(Client client, Instant end) {}

    private final Users users;
    private final AtomicLong logins = new AtomicLong();

    /// Oldest first.
    private final Map<String, Session> byToken = new LinkedHashMap<>();

    Sessions(Users users) {
        this.users = users;
    }

    void logIn(Exchange exchange) throws IOException {
        Json request = Json.read(exchange);
        Client client;
        try {
            String connection = "http-" + logins.incrementAndGet();
            client = users.logIn(request.text("user"), request.text("password"), exchange.client(), connection);
        } catch (WeftException refused) {
            throw refused.code() == ErrorCode.TOO_MANY_LOGINS
                    ? new Refusal(TOO_MANY_REQUESTS, String.valueOf(refused.getMessage()))
                    : unauthorized(exchange, "The user or the password is wrong.");
        }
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
                throw unauthorized(exchange, "Log in first.");
            }
            session.client.requireLoggedIn();
            return session.client;
        } catch (WeftException ended) {
            throw unauthorized(exchange, String.valueOf(ended.getMessage()));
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

    private static Refusal unauthorized(Exchange exchange, String reason) {
        exchange.setHeader("WWW-Authenticate", SCHEME.strip());
        return new Refusal(HttpURLConnection.HTTP_UNAUTHORIZED, reason);
    }
}
