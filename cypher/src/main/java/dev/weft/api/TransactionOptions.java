package dev.weft.api;

import dev.weft.engine.work.Cancellation;

import org.jspecify.annotations.Nullable;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;

/// How a transaction runs. Each `with` method returns a copy, and any number of transactions may share one.
///
/// ```java
/// var brief = TransactionOptions.defaults().withReadOnly(true).withTimeout(Duration.ofSeconds(5));
/// ```
public final class TransactionOptions {
    private boolean readOnly;
    private Duration timeout = Duration.ZERO;
    private Duration idleLimit = Duration.ofHours(1);
    private Map<String, ? extends @Nullable Object> metadata = Map.of();
    private Cancellation cancellation;
    private @Nullable Path importDirectory;
    private boolean dataAfterSchema;
    private boolean commitsWhenRead;
    private @Nullable Client client;
    private boolean system;

    /// For a server, which makes new options for each transaction. An application starts from [#defaults].
    public TransactionOptions(boolean readOnly, boolean commitsWhenRead, Cancellation cancellation) {
        this.readOnly = readOnly;
        this.commitsWhenRead = commitsWhenRead;
        this.cancellation = cancellation;
    }

    /// Writable, with no timeout, and an idle limit of an hour.
    public static TransactionOptions defaults() {
        return new TransactionOptions(false, false, new Cancellation());
    }

    /// Refuses statements that write.
    public TransactionOptions withReadOnly(boolean chosen) {
        return copy(options -> options.readOnly = chosen);
    }

    /// How long each transaction may take, from its own beginning. Zero means for ever.
    public TransactionOptions withTimeout(Duration limit) {
        if (limit.isNegative()) {
            throw new IllegalArgumentException("A timeout cannot be negative, as " + limit + " is.");
        }
        return copy(options -> options.timeout = limit);
    }

    /// How long a transaction may go unused before it is rolled back.
    public TransactionOptions withIdleLimit(Duration limit) {
        if (!limit.isPositive()) {
            throw new IllegalArgumentException("An idle limit must be positive, but is " + limit + ".");
        }
        return copy(options -> options.idleLimit = limit);
    }

    /// What SHOW TRANSACTIONS gives as `metaData`.
    public TransactionOptions withMetadata(Map<String, ? extends @Nullable Object> entries) {
        return copy(options -> options.metadata = entries);
    }

    /// Lets another thread stop every transaction that has these options.
    public TransactionOptions withCancellation(Cancellation signal) {
        return copy(options -> options.cancellation = signal);
    }

    /// The only place that LOAD CSV may read, instead of those of the [Settings].
    public TransactionOptions withImportDirectory(Path directory) {
        return copy(options -> options.importDirectory = directory);
    }

    /// Lets a transaction that has created indexes or constraints go on to write. No other can write until it ends.
    public TransactionOptions withDataAfterSchema() {
        return copy(options -> options.dataAfterSchema = true);
    }

    /// For a server: holds the statements to a client's rights. The program that opened the database has them all.
    public TransactionOptions withClient(Client loggedIn) {
        return copy(options -> options.client = loggedIn);
    }

    /// For a server: the client asked for the `system` database, through which only users can be changed.
    public TransactionOptions withSystem(boolean chosen) {
        return copy(options -> options.system = chosen);
    }

    public boolean readOnly() {
        return readOnly;
    }

    public Duration timeout() {
        return timeout;
    }

    public Duration idleLimit() {
        return idleLimit;
    }

    public Map<String, ? extends @Nullable Object> metadata() {
        return metadata;
    }

    public Cancellation cancellation() {
        return cancellation;
    }

    public @Nullable Path importDirectory() {
        return importDirectory;
    }

    public boolean dataAfterSchema() {
        return dataAfterSchema;
    }

    /// For a server, which always reads or aborts its results: no row is computed before it is asked for, and an
    /// auto-commit statement that writes stays uncommitted until its result has been read, as Bolt has it.
    public boolean commitsWhenRead() {
        return commitsWhenRead;
    }

    public @Nullable Client client() {
        return client;
    }

    public boolean system() {
        return system;
    }

    private TransactionOptions copy(Consumer<TransactionOptions> change) {
        var copy = new TransactionOptions(readOnly, commitsWhenRead, cancellation);
        copy.timeout = timeout;
        copy.idleLimit = idleLimit;
        copy.metadata = metadata;
        copy.importDirectory = importDirectory;
        copy.dataAfterSchema = dataAfterSchema;
        copy.client = client;
        copy.system = system;
        change.accept(copy);
        return copy;
    }
}
