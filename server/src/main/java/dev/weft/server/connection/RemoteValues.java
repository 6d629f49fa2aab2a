package dev.weft.server.connection;

import static java.util.Objects.requireNonNull;

import dev.weft.api.GraphPath;
import dev.weft.api.Node;
import dev.weft.api.Relationship;
import dev.weft.engine.value.CypherDuration;
import dev.weft.engine.value.NodeRef;
import dev.weft.engine.value.Point;

import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Record;
import org.neo4j.driver.Values;
import org.neo4j.driver.types.IsoDuration;
import org.neo4j.driver.types.Path;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/// Converts between the driver's values and the embedded API's. Most are the same Java objects in both.
@SuppressWarnings("deprecation") // The embedded API has numeric ids.
final class RemoteValues {
    private RemoteValues() {}

    static List<@Nullable Object> fromDriver(Record record) {
        return record.values().stream().<@Nullable Object>map(value -> fromDriver(value.asObject())).toList();
    }

    static Map<String, Object> toDriver(Map<?, ?> map) {
        Map<String, Object> converted = new LinkedHashMap<>();
        map.forEach((key, value) -> converted.put((String) key, toDriver(value)));
        return converted;
    }

    private static Object toDriver(@Nullable Object value) {
        return switch (value) {
            case null -> Values.NULL;
            case List<?> list -> list.stream().map(element -> toDriver(element)).toList();
            case Map<?, ?> map -> toDriver(map);
            case CypherDuration time -> Values.isoDuration(time.months(), time.days(), time.seconds(), time.nanos());
            case Point point when point.is3d() -> Values.point(point.srid(), point.x(), point.y(), point.z());
            case Point point -> Values.point(point.srid(), point.x(), point.y());
            default -> value;
        };
    }

    private static @Nullable Object fromDriver(@Nullable Object value) {
        return switch (value) {
            case null -> null;
            case List<?> list -> list.stream().<@Nullable Object>map(element -> fromDriver(element)).toList();
            case Map<?, ?> map -> {
                Map<String, @Nullable Object> converted = new LinkedHashMap<>();
                map.forEach((key, element) -> converted.put((String) key, fromDriver(element)));
                yield converted;
            }
            case IsoDuration time -> new CypherDuration(time.months(), time.days(), time.seconds(), time.nanoseconds());
            case org.neo4j.driver.types.Point point -> new Point(point.srid(), point.x(), point.y(), point.z());
            case org.neo4j.driver.types.Node node -> node(node);
            case org.neo4j.driver.types.Relationship link -> relationship(link);
            case Path path ->
                    new GraphPath(
                            all(path.nodes()).map(RemoteValues::node).toList(),
                            all(path.relationships()).map(RemoteValues::relationship).toList());
            default -> value;
        };
    }

    private static Node node(org.neo4j.driver.types.Node node) {
        return new Node(node.id(), node.elementId(), all(node.labels()).toList(), properties(node));
    }

    private static Relationship relationship(org.neo4j.driver.types.Relationship link) {
        return new Relationship(
                link.id(),
                link.elementId(),
                link.type(),
                new NodeRef((int) link.startNodeId()),
                new NodeRef((int) link.endNodeId()),
                properties(link));
    }

    private static Map<String, Object> properties(org.neo4j.driver.types.Entity entity) {
        return entity.asMap(value -> requireNonNull(fromDriver(value.asObject())));
    }

    private static <T> Stream<T> all(Iterable<T> items) {
        return StreamSupport.stream(items.spliterator(), false);
    }
}
