package dev.weft.cypher.session;

import dev.weft.api.Client;
import dev.weft.cypher.syntax.Secrets;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.value.ValueText;

import org.jspecify.annotations.Nullable;

import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/// Counts each statement that ends and each failure, and logs those that an operator should hear of.
final class StatementLog {
    private static final int MOST_CHARACTERS = 4000;

    private final Tallies tallies;
    private final long slowNanos;

    StatementLog(Tallies tallies, @Nullable Duration slowThreshold) {
        this.tallies = tallies;
        this.slowNanos = slowThreshold == null ? Long.MAX_VALUE : TimeUnit.NANOSECONDS.convert(slowThreshold);
    }

    /// @param failure null if the statement succeeded, or was dropped by its client
    void ended(OpenTransaction transaction, OpenTransaction.Request request, @Nullable WeftException failure) {
        long nanos = System.nanoTime() - request.startNanos();
        tallies.countStatement(nanos);
        if (nanos >= slowNanos) {
            String outcome = failure == null ? "" : " error=" + failure.code().neo4jCode();
            String message =
                    "Slow statement: ms=%s%s %s statement=%s"
                            .formatted(nanos / 1_000_000, outcome, origin(transaction), quote(request.text()));
            System.getLogger("dev.weft.slow").log(Level.WARNING, message);
        }
    }

    /// A program gets the exception itself, so only a client's failures are logged: a fault of Weft's with its trace,
    /// one of the disk with its message, and any other by its code, since its message may quote data.
    void failed(OpenTransaction transaction, WeftException failure) {
        tallies.countFailure(failure.code());
        if (failure.code() == ErrorCode.WRITE_CONFLICT) {
            tallies.conflicts.increment();
        }
        if (transaction.options.client() == null) {
            return;
        }
        System.Logger log = System.getLogger(StatementLog.class.getName());
        Supplier<String> message =
                () -> "A transaction failed: error=" + failure.code().neo4jCode() + " " + origin(transaction);
        switch (failure.code()) {
            case INTERNAL -> log.log(Level.ERROR, message, failure);
            case STORAGE_FAILED, STORAGE_DAMAGED -> log.log(Level.ERROR, message.get() + " " + failure.getMessage());
            default -> log.log(Level.DEBUG, message);
        }
    }

    private static String origin(OpenTransaction transaction) {
        String id = "transaction=" + Transactions.id(transaction.number);
        Client client = transaction.options.client();
        return client == null
                ? id
                : "%s user=%s client=%s".formatted(id, ValueText.literal(client.userName()), client.address());
    }

    /// As a literal, which has no line breaks and cannot pass for another field.
    private static String quote(String statement) {
        String shown = Secrets.blank(statement);
        return shown.length() <= MOST_CHARACTERS
                ? ValueText.literal(shown)
                : ValueText.literal(shown.substring(0, MOST_CHARACTERS)) + "...";
    }
}
