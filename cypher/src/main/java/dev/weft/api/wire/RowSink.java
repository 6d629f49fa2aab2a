package dev.weft.api.wire;

import dev.weft.engine.column.Column;
import dev.weft.engine.value.NodeRef;
import dev.weft.engine.value.RelationshipRef;

import org.jspecify.annotations.Nullable;

import java.util.List;

/// Takes the values of a row in order, in the form that the database has them in, for a caller that only encodes them.
///
/// Its arguments are valid only during the call. It must not wait, nor use the database.
public interface RowSink {
    /// Any value, as [dev.weft.api.Result#get] would give it. All those of a row that was buffered come this way.
    void value(@Nullable Object value);

    /// A value that is, and holds, no node, relationship or path.
    void cell(Column column, int row);

    /// For each key, `values` has a column with its one value.
    void node(NodeRef node, List<String> labels, List<String> keys, List<Column> values);

    /// For each key, `values` has a column with its one value.
    void relationship(RelationshipRef relationship, String type, List<String> keys, List<Column> values);
}
