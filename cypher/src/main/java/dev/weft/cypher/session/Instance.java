package dev.weft.cypher.session;

import dev.weft.api.Database;
import dev.weft.api.Result;
import dev.weft.api.Settings;
import dev.weft.api.Status;
import dev.weft.api.Transaction;
import dev.weft.api.TransactionOptions;
import dev.weft.api.Users;
import dev.weft.cypher.bound.Listing;
import dev.weft.cypher.catalog.CatalogListing;
import dev.weft.cypher.pipeline.Host;
import dev.weft.cypher.pipeline.Subplans;
import dev.weft.cypher.procedure.Procedure;
import dev.weft.cypher.procedure.ServerFacts;
import dev.weft.cypher.procedure.builtin.Procedures;
import dev.weft.cypher.security.Access;
import dev.weft.cypher.security.UserStore;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.graph.Graph;
import dev.weft.engine.graph.GraphTransaction;
import dev.weft.engine.mvcc.Intent;
import dev.weft.engine.work.Cancellation;
import dev.weft.importer.source.ImportDirectory;
import dev.weft.importer.source.Sources;

import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Map;
import java.util.Set;

/// One database: its graph, its plans and its open transactions.
public final class Instance implements Database, Host {
    private static final long LISTING_BYTES = 64 << 20;

    final Graph graph;
    final Maintenance maintenance;
    final Transactions transactions = new Transactions();
    final UserStore users;
    final Tallies tallies = new Tallies();
    final StatementLog statementLog;

    private final Sources sources;
    private final Procedures procedures;
    private final ServerFacts facts;
    private final Compiler transactional;
    private final Compiler analytical;
    private @Nullable Graph empty;
    private volatile boolean closed;

    public Instance(Settings settings) {
        this(settings, true, List.of());
    }

    /// @param rewrites see [dev.weft.cypher.planner.Planner#plan]
    /// @param extra procedures besides the built-in ones
    public Instance(Settings settings, boolean rewrites, List<Procedure> extra) {
        this(
                new Graph(settings.memoryLimit(), settings.threads()),
                new UserStore(null, UserStore.ITERATIONS),
                settings,
                rewrites,
                extra);
    }

    /// It takes over the graph.
    public Instance(Graph graph, UserStore users, Settings settings, boolean rewrites, List<Procedure> extra) {
        this.graph = graph;
        this.users = users;
        procedures = new Procedures(extra);
        facts = new ServerFacts(graph.identity(), System.currentTimeMillis(), settings, users);
        statementLog = new StatementLog(tallies, settings.slowQueryThreshold());
        maintenance = new Maintenance(graph);
        transactional = new Compiler(graph.statistics(), procedures, rewrites, false);
        analytical = new Compiler(graph.statistics(), procedures, rewrites, true);
        sources =
                new Sources(
                        new ImportDirectory(settings.importDirectory(), settings.secretFiles()),
                        settings.allowedHosts());
        transactions.startWatching(graph::tidy);
    }

    @Override
    public Result query(
            String statement, Map<String, ? extends @Nullable Object> parameters, TransactionOptions options) {
        return begin(options, true).query(statement, parameters);
    }

    @Override
    public Transaction begin(TransactionOptions options) {
        return begin(options, false);
    }

    @Override
    public Users users() {
        return users;
    }

    @Override
    public Status status() {
        requireOpen();
        return StatusReport.of(this);
    }

    @Override
    public long commitCount() {
        return graph.commitCount();
    }

    @Override
    public void close() {
        synchronized (this) {
            if (closed) {
                return;
            }
            closed = true;
        }
        transactions.close();
        synchronized (this) {
            if (empty != null) {
                empty.close();
            }
        }
        graph.close();
    }

    @Override
    public GraphTransaction beginBatch(Cancellation cancellation, Intent intent) {
        return graph.begin(cancellation, intent);
    }

    @Override
    public void countConflict() {
        tallies.conflicts.increment();
    }

    @Override
    public ServerFacts facts() {
        return facts;
    }

    @Override
    public Subplans subplans() {
        return new NestedPlans(compiler(graph.isAnalytical()), procedures);
    }

    @Override
    public String newTransactionId() {
        return Transactions.id(transactions.nextNumber());
    }

    @Override
    public List<Map<String, Object>> list(Listing listing, List<@Nullable Object> ids, Access access) {
        return switch (listing) {
            case TRANSACTIONS -> transactions.show(ids, access);
            case FUNCTIONS -> CatalogListing.functions(ids);
            case PROCEDURES -> CatalogListing.procedures(procedures);
            case DATABASES -> CatalogListing.databases(ids, facts);
            case SETTINGS -> CatalogListing.settings(ids, facts.settingsFor(access));
            case CURRENT_USER -> access.showCurrentUser();
            case USERS -> access.showUsers();
            case ROLES, ROLE_MEMBERS -> access.showRoles(ids.contains(true), listing == Listing.ROLE_MEMBERS);
            case TERMINATIONS -> transactions.terminate(ids, access);
            default -> StatusReport.storageInfo(StatusReport.of(this));
        };
    }

    Sources sources(TransactionOptions options) {
        return options.importDirectory() == null ? sources : new Sources(options.importDirectory(), Set.of());
    }

    Compiler compiler(boolean forAnalytical) {
        return forAnalytical ? analytical : transactional;
    }

    /// Where the statements that watch the database run, so that no transaction that runs alone can keep them waiting.
    synchronized Graph emptyGraph() {
        if (empty == null) {
            empty = new Graph(LISTING_BYTES, 1);
        }
        return empty;
    }

    private synchronized OpenTransaction begin(TransactionOptions options, boolean autoCommit) {
        requireOpen();
        OpenTransaction transaction = new OpenTransaction(this, options, autoCommit);
        transactions.add(transaction);
        return transaction;
    }

    void requireOpen() {
        if (closed) {
            throw new WeftException(ErrorCode.TRANSACTION_CLOSED, "The database has been closed.");
        }
    }
}
