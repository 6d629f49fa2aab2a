package dev.weft.bolt;

import dev.weft.bolt.packstream.Structure;
import dev.weft.bolt.transport.RequestType;

import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/// Takes the statements `BEGIN`, `COMMIT` and `ROLLBACK` as the requests of those names, for Memgraph's clients.
///
/// Only a client on plain Bolt 4.4, which is what they speak, gets this. Neo4j's drivers would return such a connection
/// to their pool in mid-transaction, and the writes that followed on it would never commit.
final class TransactionWords {
    private static final Map<String, RequestType> MEANINGS =
            Map.of("BEGIN", RequestType.BEGIN, "COMMIT", RequestType.COMMIT, "ROLLBACK", RequestType.ROLLBACK);

    private final BiFunction<RequestType, Structure, Map<String, Object>> session;

    /// Whether the last request was one of the words, whose empty result the client will now ask for.
    private boolean resultIsDue;

    TransactionWords(BiFunction<RequestType, Structure, Map<String, Object>> session) {
        this.session = session;
    }

    Map<String, Object> perform(RequestType type, Structure request) {
        boolean wasDue = resultIsDue;
        resultIsDue = false;
        if (wasDue && (type == RequestType.PULL || type == RequestType.DISCARD)) {
            return Map.of("has_more", false);
        }
        RequestType meaning = type == RequestType.RUN ? MEANINGS.get(request.field(0, String.class)) : null;
        if (meaning == null) {
            return session.apply(type, request);
        }
        var _ = session.apply(meaning, new Structure(request.tag(), request.fields().subList(2, 3)));
        resultIsDue = true;
        return Map.of("fields", List.of());
    }
}
