package dev.weft.server.export;

import dev.weft.engine.column.Column;

import java.io.IOException;
import java.util.List;

/// Is shown the nodes or the relationships of a [Part], one after the other. Only [#end] may wait or write.
interface EntityVisitor {
    /// Starts the next one.
    ///
    /// @param ids a node's, or those of a relationship's ends. The array is reused
    /// @param names its labels, or its type
    void begin(long[] ids, List<String> names);

    /// Properties come in the order of [Part#keys].
    ///
    /// @param key a place among those
    /// @param values has the value, at `row`, only during the call
    void property(int key, Column values, int row);

    void end() throws IOException;
}
