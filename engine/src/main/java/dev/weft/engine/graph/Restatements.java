package dev.weft.engine.graph;

import dev.weft.engine.mvcc.Contention;
import dev.weft.engine.mvcc.RecordTable;
import dev.weft.engine.mvcc.View;
import dev.weft.engine.property.PropertyDecoder;
import dev.weft.engine.record.Header;
import dev.weft.engine.record.Records;
import dev.weft.engine.schema.EntityKind;

import java.util.Map;

/// Keeps two transactions that both save an entity unchanged from conflicting over it.
///
/// An object mapper saves everything that is reachable from what it was given, so every order rewrites its category,
/// and the mapper does not retry. The second such write waits for the first as usual, and is then left out. If either
/// changes anything they conflict as usual, so nobody can tell from the data that one was left out.
final class Restatements {
    private record Content(int labelSet, Map<String, Object> properties) {}

    private final Graph graph;
    private final EntityKind entity;
    private final RecordTable table;
    private final View latest;
    private final Contention contention;
    private boolean rivalChangedNothing;

    Restatements(Graph graph, EntityKind entity, View latest, Contention contention) {
        this.graph = graph;
        this.entity = entity;
        this.table = graph.indexes.table(entity);
        this.latest = latest;
        this.contention = contention;
    }

    /// Whether a new version, which a rival has kept out, may be dropped. Waits for the rival if that matters.
    boolean isNeedless(int id, long header, long values) {
        Content seen = read(latest, id);
        if (!seen.equals(decode(new Records().add(id, header, values)))) {
            return false;
        }
        contention.await(() -> rivalThatMatters(id, seen), () -> entity.noun() + " " + id);
        return rivalChangedNothing;
    }

    private long rivalThatMatters(int id, Content seen) {
        View committed = graph.transactions.committed();
        long rival;
        boolean hasCommitted;
        synchronized (table.latch(id)) {
            rival = table.rivalChange(latest, id);
            hasCommitted = rival != RecordTable.NO_RIVAL && table.rivalChange(committed, id) == RecordTable.NO_RIVAL;
        }
        rivalChangedNothing = hasCommitted && table.isVisible(committed, id) && seen.equals(read(committed, id));
        return rivalChangedNothing ? RecordTable.NO_RIVAL : rival;
    }

    private Content read(View view, int id) {
        Records version = new Records().add(id, 0, 0);
        table.read(view, version);
        return decode(version);
    }

    private Content decode(Records version) {
        EntityData data = new EntityData();
        data.readProperties(version, new PropertyDecoder(graph.properties), graph.tokens);
        return new Content(entity == EntityKind.NODE ? Header.labelSet(version.headers[0]) : 0, data.properties());
    }
}
