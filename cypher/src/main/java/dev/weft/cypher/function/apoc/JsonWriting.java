package dev.weft.cypher.function.apoc;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;

import dev.weft.cypher.function.FunctionContext;
import dev.weft.cypher.function.Sizes;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.value.CoordinateSystem;
import dev.weft.engine.value.EntityRef;
import dev.weft.engine.value.Lists;
import dev.weft.engine.value.NodeRef;
import dev.weft.engine.value.PathRef;
import dev.weft.engine.value.Point;
import dev.weft.engine.value.RelationshipRef;
import dev.weft.engine.value.ValueText;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// Writes one value as JSON, in the forms that APOC's manual shows. A value that JSON has no form for is its text.
final class JsonWriting {
    private static final JsonFactory GENERATORS = new JsonFactory();

    private final StringWriter text = new StringWriter();
    private final JsonGenerator json;
    private final FunctionContext context;
    private final @Nullable Comparator<String> keyOrder;

    private JsonWriting(FunctionContext context, @Nullable Comparator<String> keyOrder) throws IOException {
        this.context = context;
        this.keyOrder = keyOrder;
        this.json = GENERATORS.createGenerator(text);
    }

    /// Without a `keyOrder`, maps keep their own.
    static String of(@Nullable Object value, FunctionContext context, @Nullable Comparator<String> keyOrder) {
        try {
            JsonWriting writing = new JsonWriting(context, keyOrder);
            writing.write(value);
            writing.json.close();
            return writing.text.toString();
        } catch (IOException tooDeep) {
            throw new WeftException(
                    ErrorCode.ARGUMENT,
                    "The value is nested more than %d deep, which is too deep for JSON."
                            .formatted(GENERATORS.streamWriteConstraints().getMaxNestingDepth()),
                    null,
                    tooDeep);
        }
    }

    private void write(@Nullable Object value) throws IOException {
        Sizes.checkText(text.getBuffer().length());
        switch (value) {
            case null -> json.writeNull();
            case Boolean truth -> json.writeBoolean(truth);
            case Long integer -> json.writeNumber(integer);
            case Double real -> json.writeNumber(real);
            case List<?> _, byte[] _ -> writeList(Lists.elements(value));
            case Map<?, ?> map -> writeMap(map);
            case NodeRef node -> writeMap(members(node, true));
            case RelationshipRef relationship -> writeMap(members(relationship));
            case PathRef path -> writeList(elements(path));
            case Point point -> writeMap(members(point));
            default -> json.writeString(ValueText.scalar(value));
        }
    }

    private void writeList(List<?> list) throws IOException {
        context.cancellation().check();
        json.writeStartArray();
        for (Object element : list) {
            write(element);
        }
        json.writeEndArray();
    }

    private void writeMap(Map<?, ?> map) throws IOException {
        Stream<String> keys = map.keySet().stream().map(String.class::cast);
        json.writeStartObject();
        for (String key : (keyOrder == null ? keys : keys.sorted(keyOrder)).toList()) {
            json.writeFieldName(key);
            write(map.get(key));
        }
        json.writeEndObject();
    }

    private Map<String, Object> members(NodeRef node, boolean typed) {
        Map<String, Object> members = new LinkedHashMap<>();
        members.put("id", Integer.toString(node.id()));
        if (typed) {
            members.put("type", "node");
        }
        List<String> labels = context.graph().labels(node);
        if (!labels.isEmpty()) {
            members.put("labels", labels);
        }
        return withProperties(members, node);
    }

    private Map<String, Object> members(RelationshipRef relationship) {
        Map<String, Object> members = new LinkedHashMap<>();
        members.put("id", Integer.toString(relationship.id()));
        members.put("type", "relationship");
        members.put("label", context.graph().type(relationship));
        members.put("start", members(new NodeRef(relationship.start()), false));
        members.put("end", members(new NodeRef(relationship.end()), false));
        return withProperties(members, relationship);
    }

    private Map<String, Object> withProperties(Map<String, Object> members, EntityRef entity) {
        Map<String, Object> properties = context.graph().properties(entity);
        if (!properties.isEmpty()) {
            members.put("properties", properties);
        }
        return members;
    }

    private static Map<String, @Nullable Object> members(Point point) {
        CoordinateSystem system = CoordinateSystem.withSrid(point.srid());
        boolean geographic = system.isGeographic();
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        members.put("crs", system.toString());
        members.put(geographic ? "latitude" : "x", geographic ? point.y() : point.x());
        members.put(geographic ? "longitude" : "y", geographic ? point.x() : point.y());
        members.put(geographic ? "height" : "z", point.is3d() ? point.z() : null);
        return members;
    }

    private static List<EntityRef> elements(PathRef path) {
        List<NodeRef> nodes = path.nodes();
        List<EntityRef> elements = new ArrayList<>(List.of(path.start()));
        for (int i = 1; i < nodes.size(); i++) {
            elements.add(path.relationships().get(i - 1));
            elements.add(nodes.get(i));
        }
        return elements;
    }
}
