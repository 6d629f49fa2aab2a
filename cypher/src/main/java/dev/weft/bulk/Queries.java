package dev.weft.bulk;

import dev.weft.api.Database;
import dev.weft.api.Result;
import dev.weft.api.Transaction;
import dev.weft.api.TransactionOptions;

import java.util.Map;

/// Runs an import's statements, all of which stop together and read the same folder.
record Queries(Database database, TransactionOptions options) {
    /// In a transaction of its own.
    Result run(String statement) {
        return database.query(statement, Map.of(), options);
    }

    Transaction begin() {
        return database.begin(options.withDataAfterSchema());
    }
}
