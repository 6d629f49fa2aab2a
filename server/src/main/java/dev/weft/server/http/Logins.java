package dev.weft.server.http;

import dev.weft.api.Client;
import dev.weft.api.Users;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;

import java.net.HttpURLConnection;

/// Checks the passwords that requests bring.
///
/// @param challenge the `WWW-Authenticate` header, which says how to log in
public record Logins(Users users, String challenge) {
    private static final int TOO_MANY_REQUESTS = 429;

    /// A failure is logged, and refuses the request.
    public Client logIn(Exchange exchange, String name, String password, String connectionId) {
        try {
            return users.logIn(name, password, exchange.client(), connectionId);
        } catch (WeftException failure) {
            String reason = String.valueOf(failure.getMessage());
            exchange.logRefusal(reason);
            throw failure.code() == ErrorCode.TOO_MANY_LOGINS
                    ? new Refusal(TOO_MANY_REQUESTS, reason)
                    : unauthorized(exchange, "The user or the password is wrong.");
        }
    }

    public Refusal unauthorized(Exchange exchange, String reason) {
        exchange.setHeader("WWW-Authenticate", challenge);
        return new Refusal(HttpURLConnection.HTTP_UNAUTHORIZED, reason);
    }
}
