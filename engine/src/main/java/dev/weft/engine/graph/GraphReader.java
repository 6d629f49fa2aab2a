package dev.weft.engine.graph;

import dev.weft.engine.column.Column;
import dev.weft.engine.value.EntityRef;
import dev.weft.engine.value.NodeRef;
import dev.weft.engine.value.RelationshipRef;

import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Map;

/// Reads labels and properties as one transaction sees them. An instance belongs to one thread.
///
/// Reading an entity that the transaction has deleted fails with `ENTITY_NOT_FOUND`.
public interface GraphReader {
    /// Reads one property of a column of nodes or of relationships. Null rows give null.
    void readProperty(Column entities, String key, Column out);

    /// Tests a column of nodes for a label, or of relationships for a type. Null rows give null.
    void hasLabel(Column entities, String label, Column out);

    /// The list of labels for each of a column of nodes. Here and below, null rows give null.
    void readLabels(Column nodes, Column out);

    void readTypes(Column relationships, Column out);

    /// The list of keys for each of a column of nodes or of relationships.
    void readKeys(Column entities, Column out);

    /// The map of properties for each of a column of nodes or of relationships.
    void readProperties(Column entities, Column out);

    @Nullable Object property(EntityRef entity, String key);

    Map<String, Object> properties(EntityRef entity);

    /// The keys that any of a column of nodes or of relationships may have. It holds no nulls.
    List<String> possibleKeys(Column entities);

    /// Reads all the data of an entity. One that the transaction has deleted has none, which is no failure here.
    void read(EntityRef entity, EntityData out);

    List<String> labels(NodeRef node);

    String type(RelationshipRef relationship);

    /// Equal to an earlier result, and not null, only if all that was read since is still so.
    @Nullable Object moment();

    /// False once the transaction has deleted the entity.
    boolean exists(EntityRef entity);
}
