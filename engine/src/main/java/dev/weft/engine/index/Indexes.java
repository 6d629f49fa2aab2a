package dev.weft.engine.index;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Pair;
import dev.weft.engine.memory.BlockPool;
import dev.weft.engine.memory.Memory;
import dev.weft.engine.memory.MemoryAccountant;
import dev.weft.engine.memory.MemoryUse;
import dev.weft.engine.memory.SlotArray;
import dev.weft.engine.mvcc.RecordTable;
import dev.weft.engine.property.PropertyStore;
import dev.weft.engine.schema.Definition;
import dev.weft.engine.schema.EntityKind;
import dev.weft.engine.token.Tokens;

import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/// All of a database's indexes, and what they need to read entities with.
public final class Indexes {
    final PropertyStore properties;
    final Tokens tokens;

    private final RecordTable nodes;
    private final RecordTable relationships;
    private final BlockPool pool;

    /// The start and the end of each relationship that has been indexed. Otherwise only its nodes' lists have them.
    private final SlotArray ends;

    private final Map<Integer, List<IndexPruner.Doubt>> nodeDoubts = new ConcurrentHashMap<>();
    private final Map<Integer, List<IndexPruner.Doubt>> relationshipDoubts = new ConcurrentHashMap<>();
    private final Map<Integer, EntityIndex> byLabel = new ConcurrentHashMap<>();
    private volatile Schema schema;

    public Indexes(
            MemoryAccountant memory,
            RecordTable nodes,
            RecordTable relationships,
            PropertyStore properties,
            Tokens tokens) {
        this.pool = memory.pool(MemoryUse.INDEXES);
        this.nodes = nodes;
        this.relationships = relationships;
        this.ends = relationships.attach(new SlotArray(pool, Long.BYTES));
        this.properties = properties;
        this.tokens = tokens;
        this.schema = Schema.EMPTY.redefine(Definition.INITIAL, this);
    }

    public Schema schema() {
        return schema;
    }

    /// Only an exclusive transaction may do this.
    public void setSchema(Schema newSchema) {
        schema = newSchema;
    }

    /// Stops trusting an index that has left the schema, for the readers that still use it.
    public void abandon(EntityIndex index) {
        index.distrust();
    }

    /// An empty index that nothing maintains yet.
    public EntityIndex newIndex(Coverage coverage) {
        return new EntityIndex(pool, coverage);
    }

    /// Null if no node has ever had the label.
    public @Nullable EntityIndex findOfLabel(int label) {
        return byLabel.get(label);
    }

    public RecordTable table(EntityKind entity) {
        return entity == EntityKind.NODE ? nodes : relationships;
    }

    /// Comes before a relationship is added to an index. `startAndEnd` is a [Pair].
    public void noteEnds(int relationship, long startAndEnd) {
        Memory.putLongRelease(ends.ensure(relationship), startAndEnd);
    }

    /// Makes `out` the indexed relationships of one type that have the first `count` of these ids.
    void toRelationships(int type, int[] ids, int count, Column out) {
        long[] identities = out.start(ColumnKind.RELATIONSHIP, count);
        for (int i = 0; i < count; i++) {
            identities[i] = Pair.of(type, ids[i]);
            out.extraWords()[i] = ends.get(ids[i]);
        }
    }

    /// By id: the entries that an [IndexPruner] has yet to decide on.
    Map<Integer, List<IndexPruner.Doubt>> doubts(EntityKind entity) {
        return entity == EntityKind.NODE ? nodeDoubts : relationshipDoubts;
    }

    EntityIndex ofLabel(int label) {
        EntityIndex known = byLabel.get(label);
        return known != null
                ? known
                : byLabel.computeIfAbsent(label, _ -> newIndex(new Coverage(EntityKind.NODE, label)));
    }
}
