package dev.weft.server.http;

/// A request that is not served. The client gets the status, and the message as plain text.
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    final int status;

    public Refusal(int status, String message) {
        super(message, null, false, false);
        this.status = status;
    }
}
