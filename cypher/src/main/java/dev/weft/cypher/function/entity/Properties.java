package dev.weft.cypher.function.entity;

import dev.weft.cypher.function.spatial.Points;
import dev.weft.cypher.function.temporal.Components;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.graph.GraphReader;
import dev.weft.engine.value.CypherDuration;
import dev.weft.engine.value.EntityRef;
import dev.weft.engine.value.Point;
import dev.weft.engine.value.ValueText;

import org.jspecify.annotations.Nullable;

import java.time.temporal.Temporal;
import java.util.Map;

/// What `target.key` means.
public final class Properties {
    private Properties() {}

    public static @Nullable Object of(@Nullable Object target, String key, GraphReader graph) {
        return switch (target) {
            case null -> null;
            case Map<?, ?> map -> map.get(key);
            case EntityRef entity -> graph.property(entity, key);
            case Temporal instant -> Components.of(instant, key);
            case CypherDuration duration -> Components.of(duration, key);
            case Point point -> Points.component(point, key);
            default ->
                    throw new WeftException(
                            ErrorCode.TYPE,
                            "Type mismatch: expected a map, a node or a relationship to read '%s' from, but got %s."
                                    .formatted(key, ValueText.describe(target)));
        };
    }
}
