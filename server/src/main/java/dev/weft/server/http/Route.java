package dev.weft.server.http;

import java.io.IOException;

/// Answers one kind of request, on a thread of its own.
@FunctionalInterface
public interface Route {
    /// Sends the answer.
    ///
    /// @throws Refusal before anything is sent, to answer with its status
    /// @throws IOException if the client has gone
    void serve(Exchange exchange) throws IOException;
}
