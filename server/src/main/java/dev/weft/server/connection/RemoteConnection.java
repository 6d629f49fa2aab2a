package dev.weft.server.connection;

import static java.util.Objects.requireNonNull;

import dev.weft.api.Result;
import dev.weft.cypher.syntax.Lexeme;
import dev.weft.engine.error.WeftException;

import org.jspecify.annotations.Nullable;
import org.neo4j.driver.AccessMode;
import org.neo4j.driver.Driver;
import org.neo4j.driver.Session;
import org.neo4j.driver.SessionConfig;
import org.neo4j.driver.Transaction;
import org.neo4j.driver.TransactionConfig;
import org.neo4j.driver.exceptions.AuthenticationException;
import org.neo4j.driver.exceptions.Neo4jException;

import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/// A server. Each transaction takes a session of its own, so the one after a lost connection connects again.
public final class RemoteConnection implements Connection {
    private static final String OWN_TRANSACTIONS =
            "SHOW TRANSACTIONS YIELD transactionId, metaData WHERE metaData = $mark RETURN transactionId";

    private static final Pattern OWN_PASSWORD = Pattern.compile("(?i)ALTER\\s+CURRENT\\s+USER\\b");

    private final RemoteServer server;
    private final Supplier<@Nullable String> prompt;
    private final Map<String, Object> mark = Map.of("shell", UUID.randomUUID().toString());
    private final TransactionConfig marked = TransactionConfig.builder().withMetadata(mark).build();

    /// Whether the latest statement has been cancelled. Each has its own, so that a late cancellation spares the next.
    private volatile AtomicBoolean cancelled = new AtomicBoolean();

    private volatile Driver driver;
    private volatile @Nullable String password;
    private @Nullable Session session;
    private @Nullable Transaction transaction;

    /// Connects and logs in.
    ///
    /// @param prompt asks for a password if the server wants another, and gives null if there is nobody to ask
    public RemoteConnection(RemoteServer server, @Nullable String password, Supplier<@Nullable String> prompt) {
        this.server = server;
        this.prompt = prompt;
        this.password = password;
        driver = server.driver(password);
        try {
            loggedIn(
                    () -> {
                        driver.verifyConnectivity();
                        return true;
                    });
        } catch (RuntimeException failure) {
            driver.close();
            throw failure instanceof Neo4jException refusal ? server.explain(refusal, false) : failure;
        }
    }

    @Override
    public Result run(String statement, Map<String, @Nullable Object> parameters) {
        cancelled = new AtomicBoolean();
        Map<String, Object> sent = RemoteValues.toDriver(parameters);
        Transaction open = transaction;
        var result =
                await(
                        () ->
                                open != null
                                        ? open.run(statement, sent)
                                        : loggedIn(() -> nextSession().run(statement, sent, marked)));
        // Cancelling and progress need a second connection, which the old password would not open.
        if (open == null && ownNewPassword(statement, parameters) instanceof String chosen && !await(result::hasNext)) {
            password = chosen;
            replaceDriver();
        }
        return new RemoteResult(this, result);
    }

    @Override
    public void begin() {
        cancelled = new AtomicBoolean();
        transaction = await(() -> loggedIn(() -> nextSession().beginTransaction(marked)));
    }

    @Override
    public void commit() {
        cancelled = new AtomicBoolean();
        await(
                () -> {
                    requireNonNull(transaction).commit();
                    return true;
                });
        transaction = null;
    }

    @Override
    public void rollback() {
        try {
            if (session != null) {
                session.close();
            }
        } catch (Neo4jException | IllegalStateException _) {
            // A transaction that has failed, or lost its connection, has been rolled back already.
        }
        session = null;
        transaction = null;
    }

    /// The first call has the server end the transaction, so that the statement's own reply says whether it committed.
    /// If the server cannot do that, or at a second call, the connection is dropped.
    @Override
    public void cancel() {
        AtomicBoolean statement = cancelled;
        boolean insisted = statement.getAndSet(true);
        Thread.startVirtualThread(
                () -> {
                    if ((insisted || !terminate(statement)) && statement.equals(cancelled)) {
                        replaceDriver();
                    }
                });
    }

    @Override
    public List<List<@Nullable Object>> ask(String query, Map<String, @Nullable Object> parameters) {
        return await(
                () -> {
                    try (Session aside =
                            driver.session(SessionConfig.builder().withDefaultAccessMode(AccessMode.READ).build())) {
                        return aside.run(
                                        query,
                                        RemoteValues.toDriver(parameters),
                                        TransactionConfig.builder().withTimeout(PATIENCE).build())
                                .list(RemoteValues::fromDriver);
                    }
                });
    }

    @Override
    public Map<String, Object> mark() {
        return mark;
    }

    @Override
    public String describe() {
        return "Connected to " + server.uri() + (password != null ? " as " + server.user() : "") + ".";
    }

    @Override
    public void close() {
        rollback();
        driver.close();
    }

    /// Makes a call to the driver, and puts its failures into words.
    <T> T await(Supplier<T> call) {
        try {
            return call.get();
        } catch (Neo4jException failure) {
            throw server.explain(failure, true);
        } catch (IllegalStateException dropped) {
            throw server.lost(dropped);
        }
    }

    /// The last word of `ALTER CURRENT USER SET PASSWORD FROM old TO new`; null for any other statement.
    private static @Nullable Object ownNewPassword(String statement, Map<String, @Nullable Object> parameters) {
        if (!OWN_PASSWORD.matcher(statement).lookingAt()) {
            return null;
        }
        Lexeme last = Lexeme.scan(statement).getLast();
        return last.kind() == Lexeme.Kind.STRING ? last.value() : parameters.get(last.text().replaceAll("^\\$|`", ""));
    }

    private boolean terminate(AtomicBoolean statement) {
        try {
            List<List<@Nullable Object>> found = ask(OWN_TRANSACTIONS, Map.of("mark", mark));
            return !found.isEmpty()
                    && statement.equals(cancelled)
                    && !ask("TERMINATE TRANSACTIONS $ids", Map.of("ids", found.getFirst())).isEmpty();
        } catch (WeftException | ClientFailure _) {
            return false;
        }
    }

    /// Closing the old one fails every call that is waiting on it.
    private synchronized void replaceDriver() {
        Driver old = driver;
        driver = server.driver(password);
        var _ = old.closeAsync();
    }

    private Session nextSession() {
        rollback();
        session = driver.session();
        return session;
    }

    /// A refused login has run nothing, so the call is safe to make again.
    private <T> T loggedIn(Supplier<T> call) {
        try {
            return call.get();
        } catch (AuthenticationException refusal) {
            String typed = prompt.get();
            if (typed == null) {
                throw password != null
                        ? refusal
                        : new ClientFailure(
                                server.uri() + " wants a password. Set WEFT_PASSWORD, or pass --password-file.",
                                refusal);
            }
            password = typed;
            replaceDriver();
            return call.get();
        }
    }
}
