package dev.weft.bolt.packstream;

import static java.util.Objects.requireNonNull;

import dev.weft.api.GraphPath;
import dev.weft.api.Node;
import dev.weft.api.Relationship;
import dev.weft.engine.value.CypherDuration;
import dev.weft.engine.value.Point;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;

/// Writes the values that travel as structures: graph elements, temporal values and points.
final class StructureWriter {
    private final PackStreamWriter out;
    private final Dialect dialect;

    StructureWriter(PackStreamWriter out, Dialect dialect) {
        this.out = out;
        this.dialect = dialect;
    }

    void write(Object value) {
        switch (value) {
            case Node node -> writeNode(node);
            case Relationship relationship ->
                    writeRelationship(relationship, () -> out.writeMap(relationship.properties()));
            case GraphPath path -> writePath(path);
            case LocalDate date -> begin(Tag.DATE, 1, date.toEpochDay());
            case LocalTime time -> begin(Tag.LOCAL_TIME, 1, time.toNanoOfDay());
            case OffsetTime time -> {
                begin(Tag.TIME, 2, time.toLocalTime().toNanoOfDay());
                out.writeInteger(time.getOffset().getTotalSeconds());
            }
            case LocalDateTime time -> {
                begin(Tag.LOCAL_DATE_TIME, 2, time.toEpochSecond(ZoneOffset.UTC));
                out.writeInteger(time.getNano());
            }
            case ZonedDateTime time -> writeZonedDateTime(time);
            case CypherDuration duration -> {
                begin(Tag.DURATION, 4, duration.months());
                out.writeInteger(duration.days());
                out.writeInteger(duration.seconds());
                out.writeInteger(duration.nanos());
            }
            case Point point -> writePoint(point);
            default -> throw new IllegalArgumentException("Not a value of a result: " + value.getClass());
        }
    }

    /// Every one of these structures but the path begins with an integer.
    private void begin(int tag, int size, long first) {
        out.beginStructure(tag, size);
        out.writeInteger(first);
    }

    private void writeNode(Node node) {
        writeNode(node.id(), node.elementId(), node.labels(), () -> out.writeMap(node.properties()));
    }

    void writeNode(long id, String elementId, List<String> labels, Runnable properties) {
        begin(Tag.NODE, dialect.hasElementIds() ? 4 : 3, id);
        out.writeList(labels);
        properties.run();
        if (dialect.hasElementIds()) {
            out.writeString(elementId);
        }
    }

    /// `properties` writes the map that stands for the relationship's own.
    void writeRelationship(Relationship relationship, Runnable properties) {
        begin(Tag.RELATIONSHIP, dialect.hasElementIds() ? 8 : 5, relationship.id());
        out.writeInteger(relationship.start().id());
        out.writeInteger(relationship.end().id());
        writeContent(relationship, properties);
        if (dialect.hasElementIds()) {
            out.writeString(relationship.start().elementId());
            out.writeString(relationship.end().elementId());
        }
    }

    private void writeContent(Relationship relationship, Runnable properties) {
        out.writeString(relationship.type());
        properties.run();
        if (dialect.hasElementIds()) {
            out.writeString(relationship.elementId());
        }
    }

    /// The distinct nodes, the distinct relationships, then two numbers a step: the relationship, counted from 1 and
    /// negative when walked backwards, and the node reached, counted from 0.
    private void writePath(GraphPath path) {
        out.beginStructure(Tag.PATH, 3);
        Map<Long, Integer> nodePlaces = writeDistinct(path.nodes(), Node::id, this::writeNode);
        Map<Long, Integer> relationshipPlaces =
                writeDistinct(path.relationships(), Relationship::id, this::writeUnboundRelationship);
        out.beginList(2 * path.relationships().size());
        for (int step = 0; step < path.relationships().size(); step++) {
            Relationship relationship = path.relationships().get(step);
            int number = requireNonNull(relationshipPlaces.get(relationship.id())) + 1;
            out.writeInteger(relationship.start().id() == path.nodes().get(step).id() ? number : -number);
            out.writeInteger(requireNonNull(nodePlaces.get(path.nodes().get(step + 1).id())));
        }
    }

    /// Writes a list without repeats, and gives the place of each id in it.
    private <T> Map<Long, Integer> writeDistinct(List<T> elements, ToLongFunction<T> id, Consumer<T> writer) {
        Map<Long, Integer> places = new HashMap<>();
        List<T> distinct = new ArrayList<>();
        for (T element : elements) {
            if (places.putIfAbsent(id.applyAsLong(element), distinct.size()) == null) {
                distinct.add(element);
            }
        }
        out.beginList(distinct.size());
        distinct.forEach(writer);
        return places;
    }

    private void writeUnboundRelationship(Relationship relationship) {
        begin(Tag.UNBOUND_RELATIONSHIP, dialect.hasElementIds() ? 4 : 3, relationship.id());
        writeContent(relationship, () -> out.writeMap(relationship.properties()));
    }

    private void writeZonedDateTime(ZonedDateTime time) {
        boolean named = !(time.getZone() instanceof ZoneOffset);
        int offset = time.getOffset().getTotalSeconds();
        if (dialect.hasUtcDateTimes()) {
            begin(named ? Tag.ZONED_DATE_TIME : Tag.OFFSET_DATE_TIME, 3, time.toEpochSecond());
        } else {
            begin(named ? Tag.LEGACY_ZONED_DATE_TIME : Tag.LEGACY_OFFSET_DATE_TIME, 3, time.toEpochSecond() + offset);
        }
        out.writeInteger(time.getNano());
        if (named) {
            out.writeString(time.getZone().getId());
        } else {
            out.writeInteger(offset);
        }
    }

    private void writePoint(Point point) {
        begin(point.is3d() ? Tag.POINT_3D : Tag.POINT_2D, point.is3d() ? 4 : 3, point.srid());
        out.writeFloat(point.x());
        out.writeFloat(point.y());
        if (point.is3d()) {
            out.writeFloat(point.z());
        }
    }
}
