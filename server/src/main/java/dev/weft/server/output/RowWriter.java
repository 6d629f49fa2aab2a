package dev.weft.server.output;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.util.List;

/// Writes one result: its rows, and then [#end].
public interface RowWriter {
    void write(List<@Nullable Object> row) throws IOException;

    void end() throws IOException;
}
