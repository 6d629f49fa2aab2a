package dev.weft.api.wire;

/// What every [dev.weft.api.Result] of a database is as well.
public interface RowSource {
    /// Moves to the next row, as [dev.weft.api.Result#next] does, but hands its values to `sink` and keeps none.
    boolean next(RowSink sink);
}
