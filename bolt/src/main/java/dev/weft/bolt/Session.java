package dev.weft.bolt;

import dev.weft.api.Database;
import dev.weft.bolt.packstream.Dialect;
import dev.weft.bolt.packstream.Structure;
import dev.weft.bolt.transport.Inbox;
import dev.weft.bolt.transport.Limits;
import dev.weft.bolt.transport.Link;
import dev.weft.bolt.transport.Outbox;
import dev.weft.bolt.transport.ProtocolVersion;
import dev.weft.bolt.transport.RequestType;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;

import io.netty.buffer.ByteBuf;

import org.jspecify.annotations.Nullable;

import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Map;

/// Bolt's state machine for one connection.
///
/// ```
/// NEW ──HELLO──► LOGGED_OFF ──LOGON──► READY ──any failure──► FAILED
///                     ▲                 │  ▲                    │
///                     └─────LOGOFF──────┘  └───────RESET────────┘
/// ```
///
/// Bolt 4.4 and 5.0 go from HELLO straight to READY. A request that is malformed or out of place closes the connection.
final class Session implements AutoCloseable {
    private enum State {
        NEW,
        LOGGED_OFF,
        READY,
        FAILED,
        CLOSED
    }

    private static final Map<String, Object> NOTHING = Map.of();

    private final Database database;
    private final Limits limits;
    private final ProtocolVersion version;
    private final Greeting greeting;
    private final Authentication authentication;
    private final Link link;
    private final Inbox inbox;
    private final Outbox outbox;

    private final TransactionWords words = new TransactionWords(this::perform);

    private State state = State.NEW;
    private Dialect dialect = Dialect.CURRENT;
    private NotificationFilter filter = NotificationFilter.EVERYTHING;
    private @Nullable OpenTransaction transaction;

    /// Why the transaction was rolled back between two requests. The next request is told.
    private @Nullable WeftException unreported;

    Session(Database database, Limits limits, Greeting greeting, Authentication authentication, Link link) {
        this.database = database;
        this.limits = limits;
        this.version = link.version();
        this.greeting = greeting;
        this.authentication = authentication;
        this.link = link;
        this.inbox = link.inbox();
        this.outbox = link.outbox();
    }

    boolean isOpen() {
        return state != State.CLOSED;
    }

    boolean holdsTransaction() {
        return transaction != null;
    }

    /// Carries out one request, and puts its replies in the outbox.
    void answer(ByteBuf message) {
        try {
            dispatch(message);
        } catch (WeftException e) {
            fail(e);
        } catch (OutOfMemoryError _) {
            fail(
                    new WeftException(
                            ErrorCode.MEMORY_LIMIT,
                            "The request needs more memory than the Java heap has. Work on less data at a time."));
        } catch (RuntimeException | Error e) {
            System.getLogger(Session.class.getName())
                    .log(Level.ERROR, "A request on " + greeting.connectionId() + " failed unexpectedly.", e);
            fail(new WeftException(ErrorCode.INTERNAL, "Weft has a bug, whose trace is in the server's log: " + e));
        }
        if (transaction == null) {
            link.forgetDecoded();
        }
    }

    /// Rolls back a transaction that was interrupted or has run out of time, without waiting for the client to speak.
    void checkTransaction() {
        try {
            if (transaction != null) {
                transaction.cancellation().check();
            }
        } catch (WeftException e) {
            endTransaction();
            unreported = e;
        }
    }

    @Override
    public void close() {
        state = State.CLOSED;
        endTransaction();
    }

    private void dispatch(ByteBuf message) {
        RequestType type = message.isReadable() ? RequestType.of(message, version) : null;
        boolean ignoring = state == State.FAILED || (state == State.READY && inbox.isInterrupted());
        if (type == RequestType.GOODBYE) {
            close();
        } else if (ignoring && type != RequestType.RESET) {
            outbox.ignored();
        } else if (type == null) {
            throw link.whyDropped(message, state == State.READY);
        } else {
            if (type == RequestType.RUN) {
                link.forgetDecoded(); // Parameters live until the next statement, or the transaction's end.
            }
            Structure request = link.decode(type, message, dialect);
            outbox.success(dialect == Dialect.LEGACY ? words.perform(type, request) : perform(type, request));
            if (type == RequestType.PULL) {
                outbox.send(); // Rows must not wait for the statement that is queued behind them.
            }
        }
    }

    private Map<String, Object> perform(RequestType type, Structure request) {
        if (state == State.NEW) {
            require(type, type == RequestType.HELLO);
            return hello(new Options(request.map(0)));
        }
        if (state == State.LOGGED_OFF) {
            require(type, type == RequestType.LOGON);
            return logOn(new Options(request.map(0)));
        }
        checkTransaction();
        if (type == RequestType.RESET || (type == RequestType.ROLLBACK && unreported != null)) {
            endTransaction();
            state = State.READY;
            return NOTHING;
        }
        if (unreported != null) {
            throw unreported;
        }
        return transaction == null ? performOutsideTransaction(type, request) : performIn(transaction, type, request);
    }

    private Map<String, Object> hello(Options options) {
        if (!version.hasElementIds()) {
            List<?> patches = options.list("patch_bolt");
            dialect = patches != null && patches.contains("utc") ? Dialect.LEGACY_WITH_UTC : Dialect.LEGACY;
            outbox.useDialect(dialect);
        }
        filter = filter.overriddenBy(options, version);
        state = State.LOGGED_OFF;
        Map<String, Object> metadata = greeting.metadata(version, dialect);
        if (!version.hasLogon()) {
            metadata.putAll(logOn(options));
        }
        return metadata;
    }

    private Map<String, Object> logOn(Options token) {
        Map<String, Object> metadata = authentication.logOn(token);
        state = State.READY;
        return metadata;
    }

    private Map<String, Object> performOutsideTransaction(RequestType type, Structure request) {
        return switch (type) {
            case RUN -> run(openTransaction(request.map(2)), request);
            case BEGIN -> openTransaction(request.map(0)).begin();
            case ROUTE -> {
                authentication.client().requireLoggedIn();
                Bookmarks.check(request.field(1, List.class));
                yield greeting.routingTable(new Options(request.map(0)), DatabaseName.of(new Options(request.map(2))));
            }
            case LOGOFF -> {
                authentication.logOff();
                state = State.LOGGED_OFF;
                yield NOTHING;
            }
            case TELEMETRY -> NOTHING;
            default -> throw outOfPlace(type);
        };
    }

    private Map<String, Object> performIn(OpenTransaction open, RequestType type, Structure request) {
        if (type == RequestType.PULL || type == RequestType.DISCARD) {
            Map<String, Object> metadata = open.stream(type, new Options(request.map(0)), outbox);
            if (open.isFinished()) {
                endTransaction();
            }
            return metadata;
        }
        require(type, open.isExplicit());
        return switch (type) {
            case RUN -> run(open, request);
            case COMMIT, ROLLBACK -> {
                Map<String, Object> metadata = type == RequestType.COMMIT ? open.commit() : NOTHING;
                endTransaction();
                yield metadata;
            }
            default -> throw outOfPlace(type);
        };
    }

    private static Map<String, Object> run(OpenTransaction open, Structure request) {
        return open.run(request.field(0, String.class), request.map(1));
    }

    private OpenTransaction openTransaction(Map<String, @Nullable Object> options) {
        transaction =
                new OpenTransaction(database, authentication.client(), limits, version, filter, new Options(options));
        inbox.watch(transaction.cancellation());
        return transaction;
    }

    private void endTransaction() {
        OpenTransaction ended = transaction;
        transaction = null;
        unreported = null;
        link.forgetDecoded();
        if (ended != null) {
            inbox.watch(null);
            ended.close();
        }
    }

    private void fail(WeftException failure) {
        boolean recoverable =
                state == State.READY
                        && failure.code() != ErrorCode.INVALID_REQUEST
                        && failure.code() != ErrorCode.LOGIN_EXPIRED;
        state = recoverable ? State.FAILED : State.CLOSED;
        endTransaction();
        outbox.failure(Metadata.ofFailure(failure, version));
    }

    private static void require(RequestType type, boolean inPlace) {
        if (!inPlace) {
            throw outOfPlace(type);
        }
    }

    private static WeftException outOfPlace(RequestType type) {
        return new WeftException(ErrorCode.INVALID_REQUEST, type + " is out of place at this point of the session.");
    }
}
