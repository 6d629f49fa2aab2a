package dev.weft.server.shell;

import dev.weft.server.connection.ClientFailure;
import dev.weft.server.connection.Connection;

/// What lies between `:begin` and `:commit` or `:rollback`.
final class ExplicitTransaction {
    enum State {
        NONE,
        OPEN,
        /// It has been rolled back. Statements that were typed ahead for it must not now commit one by one.
        FAILED
    }

    private final Connection connection;
    private State state = State.NONE;

    ExplicitTransaction(Connection connection) {
        this.connection = connection;
    }

    State state() {
        return state;
    }

    void begin() {
        if (state == State.OPEN) {
            throw new ClientFailure("A transaction is open already. End it with :commit or :rollback.");
        }
        state = State.FAILED; // If it cannot begin, the statements that follow must not run without it.
        connection.begin();
        state = State.OPEN;
    }

    void requireUnfailed() {
        if (state == State.FAILED) {
            throw new ClientFailure("Not run, as its transaction has failed. Type :rollback, or :begin another.");
        }
    }

    /// After a statement that failed or was cancelled, in a transaction or not.
    void abandon() {
        connection.rollback();
        state = state == State.NONE ? State.NONE : State.FAILED;
    }

    void commit() {
        try {
            if (end() == State.FAILED) {
                throw new ClientFailure("Nothing was committed, as the transaction had failed.");
            }
            connection.commit();
        } finally {
            connection.rollback();
        }
    }

    void rollback() {
        var _ = end();
        connection.rollback();
    }

    private State end() {
        State ended = state;
        if (ended == State.NONE) {
            throw new ClientFailure("No transaction is open. Outside :begin, each statement commits by itself.");
        }
        state = State.NONE;
        return ended;
    }
}
