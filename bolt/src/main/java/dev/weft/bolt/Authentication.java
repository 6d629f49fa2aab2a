package dev.weft.bolt;

import static java.util.Objects.requireNonNull;

import dev.weft.api.Client;
import dev.weft.api.Users;
import dev.weft.bolt.net.Probation;
import dev.weft.bolt.net.Refusals;
import dev.weft.engine.error.WeftException;

import org.jspecify.annotations.Nullable;

import java.util.Map;

/// Who is logged in on one connection.
final class Authentication {
    private final Users users;
    private final Greeting greeting;
    private final Probation probation;
    private final Refusals refusals;
    private @Nullable Client client;

    Authentication(Users users, Greeting greeting, Probation probation, Refusals refusals) {
        this.users = users;
        this.greeting = greeting;
        this.probation = probation;
        this.refusals = refusals;
    }

    /// Returns what the reply says of the login.
    Map<String, Object> logOn(Options token) {
        String name = "basic".equals(token.text("scheme")) ? token.text("principal") : null;
        // Not read as an option, whose error would quote it.
        String password = token.entries().get("credentials") instanceof String text ? text : null;
        try {
            client = users.logIn(name, password, greeting.clientAddress(), greeting.connectionId());
        } catch (WeftException failure) {
            // Without the name, since people type passwords there.
            refusals.log(greeting.clientAddress(), String.valueOf(failure.getMessage()));
            throw failure;
        }
        probation.pass();
        return client.mustChangePassword() ? Map.of("credentials_expired", true) : Map.of();
    }

    void logOff() {
        client = null;
        probation.begin();
    }

    Client client() {
        return requireNonNull(client);
    }
}
