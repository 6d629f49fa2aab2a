package dev.weft.server.connection;

/// A failure that is the user's to read, and has none of Weft's status codes: a lost connection, a mistyped command.
public final class ClientFailure extends RuntimeException {
    public ClientFailure(String message) {
        super(message);
    }

    public ClientFailure(String message, Throwable cause) {
        super(message, cause);
    }
}
