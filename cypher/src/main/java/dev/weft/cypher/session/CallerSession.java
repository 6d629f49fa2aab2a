package dev.weft.cypher.session;

import dev.weft.api.TransactionOptions;
import dev.weft.cypher.procedure.Session;

import org.jspecify.annotations.Nullable;

import java.util.Map;

/// The [Session] of one transaction. Others read its metadata, to list it.
final class CallerSession implements Session {
    private final Instance database;
    private final TransactionOptions options;
    private volatile @Nullable Map<?, ?> replaced;

    CallerSession(Instance database, TransactionOptions options) {
        this.database = database;
        this.options = options;
    }

    @Override
    public Map<?, ?> metadata() {
        Map<?, ?> entries = replaced;
        return entries != null ? entries : Transactions.listable(options.metadata());
    }

    @Override
    public void setMetadata(Map<?, ?> entries) {
        replaced = (Map<?, ?>) Parameters.convert(entries, "data", 0);
    }

    @Override
    public void forgetPlans() {
        database.compiler(false).forgetPlans();
        database.compiler(true).forgetPlans();
    }
}
