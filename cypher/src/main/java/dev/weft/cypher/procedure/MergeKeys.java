package dev.weft.cypher.procedure;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;

import org.jspecify.annotations.Nullable;

/// What MERGE and the procedures that merge demand of an identifying property.
public final class MergeKeys {
    private MergeKeys() {}

    /// Null and NaN equal nothing, so merging on one would create a new element every time.
    public static void requireComparable(String key, @Nullable Object value, boolean ofNode) {
        if (value == null || (value instanceof Double real && real.isNaN())) {
            throw new WeftException(
                    ErrorCode.SEMANTIC,
                    "Cannot merge the following %s because of %s property value for '%s'. Filter such rows out, or give a default with coalesce()."
                            .formatted(ofNode ? "node" : "relationship", value == null ? "null" : "NaN", key));
        }
    }
}
