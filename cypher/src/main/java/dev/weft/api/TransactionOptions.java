package dev.weft.api;

import dev.weft.engine.work.Cancellation;

import org.jspecify.annotations.Nullable;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;

/// How a transaction runs.
///
/// @param readOnly refuses statements that write
/// @param commitsWhenRead keeps an auto-commit statement that writes uncommitted until its result has been read, as
///   Bolt has it. Otherwise it commits before it returns, and its rows are buffered.
/// @param cancellation stops the transaction from another thread, or at a deadline
/// @param idleLimit how long the transaction may go unused before it is rolled back
/// @param metadata what SHOW TRANSACTIONS gives as `metaData`
/// @param dataAfterSchema lets a transaction that has created indexes or constraints go on to write. No other can write
///   until it ends
/// @param importDirectory the only place that its LOAD CSV may read, if not those of the [Settings]
/// @param client whose rights the statements are held to; null for the program that opened the database
/// @param system the client asked for the `system` database, through which only users can be changed
public record TransactionOptions(
        boolean readOnly,
        boolean commitsWhenRead,
        Cancellation cancellation,
        Duration idleLimit,
        Map<String, ? extends @Nullable Object> metadata,
        boolean dataAfterSchema,
        @Nullable Path importDirectory,
        @Nullable Client client,
        boolean system) {
    /// With an idle limit of an hour, and no metadata.
    public TransactionOptions(boolean readOnly, boolean commitsWhenRead, Cancellation cancellation) {
        this(readOnly, commitsWhenRead, cancellation, Duration.ofHours(1), Map.of(), false, null, null, false);
    }

    public static TransactionOptions defaults() {
        return new TransactionOptions(false, false, new Cancellation());
    }

    public TransactionOptions withIdleLimit(Duration limit) {
        return new TransactionOptions(
                readOnly,
                commitsWhenRead,
                cancellation,
                limit,
                metadata,
                dataAfterSchema,
                importDirectory,
                client,
                system);
    }

    public TransactionOptions withMetadata(Map<String, ? extends @Nullable Object> entries) {
        return new TransactionOptions(
                readOnly,
                commitsWhenRead,
                cancellation,
                idleLimit,
                entries,
                dataAfterSchema,
                importDirectory,
                client,
                system);
    }

    public TransactionOptions withDataAfterSchema() {
        return new TransactionOptions(
                readOnly, commitsWhenRead, cancellation, idleLimit, metadata, true, importDirectory, client, system);
    }

    public TransactionOptions withImportDirectory(Path directory) {
        return new TransactionOptions(
                readOnly,
                commitsWhenRead,
                cancellation,
                idleLimit,
                metadata,
                dataAfterSchema,
                directory,
                client,
                system);
    }

    public TransactionOptions withClient(Client loggedIn) {
        return new TransactionOptions(
                readOnly,
                commitsWhenRead,
                cancellation,
                idleLimit,
                metadata,
                dataAfterSchema,
                importDirectory,
                loggedIn,
                system);
    }

    public TransactionOptions withSystem(boolean chosen) {
        return new TransactionOptions(
                readOnly,
                commitsWhenRead,
                cancellation,
                idleLimit,
                metadata,
                dataAfterSchema,
                importDirectory,
                client,
                chosen);
    }
}
