package dev.weft.cypher.procedure.apoc;

import dev.weft.cypher.procedure.Options;
import dev.weft.cypher.procedure.Procedure;
import dev.weft.cypher.procedure.Procedure.Field;
import dev.weft.engine.value.Lists;
import dev.weft.engine.value.NodeRef;
import dev.weft.engine.value.RelationshipRef;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/// `apoc.create.*`: CREATE, SET and REMOVE with labels, types and keys that are values.
final class ApocCreate {
    private static final Field LABELS = new Field("labels", "LIST<STRING>");
    private static final Field PROPERTIES = new Field("props", "MAP");
    private static final Field KEYS = new Field("keys", "LIST<STRING>");
    private static final List<Field> NODE = List.of(new Field("node", "NODE"));
    private static final List<Field> RELATIONSHIP = List.of(new Field("rel", "RELATIONSHIP"));
    private static final String CREATE_NODE =
            "CREATE (node:$(coalesce(labels, []))) SET node = coalesce(%s, {}) RETURN node";

    /// The entities that a procedure changes. Its first argument gives them, or their ids, singly or in a list.
    ///
    /// @param idFunction the one by which they are sought
    /// @param idOf null for a value that names no such entity
    private record Targets(
            String parameter,
            Field output,
            String pattern,
            String idFunction,
            Function<Object, @Nullable Object> idOf,
            String expected) {
        /// In `change`, the target is `entity`.
        Procedure procedure(
                String name,
                List<Field> others,
                String description,
                String change,
                UnaryOperator<List<@Nullable Object>> preparation) {
            return Procedure.writing(
                    "apoc.create." + name,
                    Stream.concat(Stream.of(new Field(parameter, "ANY")), others.stream()).toList(),
                    List.of(output),
                    description,
                    "UNWIND %s AS given MATCH %s WHERE %s(entity) = given %s RETURN entity AS %s"
                            .formatted(parameter, pattern, idFunction, change, output.name()),
                    given -> {
                        given.set(0, ids(parameter, given.getFirst()));
                        return preparation.apply(given);
                    });
        }

        private List<Object> ids(String name, @Nullable Object given) {
            List<Object> ids = new ArrayList<>(1);
            for (Object each : given instanceof List<?> all ? all : Collections.singletonList(given)) {
                Object id = each == null ? null : idOf.apply(each);
                if (id != null) {
                    ids.add(id);
                } else if (each != null) {
                    throw Options.invalid(name, expected + ", or a list of those", each);
                }
            }
            return ids;
        }
    }

    private static final Targets NODES =
            new Targets(
                    "nodes", NODE.getFirst(), "(entity)", "id", ApocCreate::nodeId, "a node, its id or its elementId");
    private static final Targets RELATIONSHIPS =
            new Targets(
                    "rels",
                    RELATIONSHIP.getFirst(),
                    "()-[entity]->()",
                    "elementId",
                    ApocCreate::relationshipId,
                    "a relationship or its elementId");

    private ApocCreate() {}

    static List<Procedure> all() {
        List<Procedure> all = new ArrayList<>(creators());
        all.addAll(labelChangers());
        all.addAll(propertyChangers(NODES, "", "nodes"));
        all.addAll(propertyChangers(RELATIONSHIPS, "Rel", "relationships"));
        return all;
    }

    private static List<Procedure> creators() {
        return List.of(
                Procedure.writing(
                        "apoc.create.node",
                        List.of(LABELS, PROPERTIES),
                        NODE,
                        "Creates a node.",
                        CREATE_NODE.formatted("props"),
                        null),
                Procedure.writing(
                        "apoc.create.nodes",
                        List.of(LABELS, new Field("props", "LIST<MAP>")),
                        NODE,
                        "Creates a node for each map.",
                        "UNWIND props AS map " + CREATE_NODE.formatted("map"),
                        null),
                Procedure.writing(
                        "apoc.create.relationship",
                        List.of(
                                new Field("from", "NODE"),
                                new Field("relType", "STRING"),
                                PROPERTIES,
                                new Field("to", "NODE")),
                        RELATIONSHIP,
                        "Creates a relationship.",
                        "CREATE (from)-[rel:$(relType)]->(to) SET rel = coalesce(props, {}) RETURN rel",
                        null),
                Procedure.streaming(
                        "apoc.create.uuids",
                        List.of(new Field("count", "INTEGER")),
                        List.of(new Field("row", "INTEGER"), new Field("uuid", "STRING")),
                        Procedure.Mode.DBMS,
                        "So many random UUIDs.",
                        (_, given) ->
                                LongStream.range(0, Options.required("count", Long.class, given.getFirst()))
                                        .mapToObj(row -> List.of(row, UUID.randomUUID().toString()))));
    }

    private static List<Procedure> labelChangers() {
        UnaryOperator<List<@Nullable Object>> checked =
                given -> Arrays.asList(given.getFirst(), Options.names("labels", given.getLast()));
        return List.of(
                NODES.procedure("addLabels", List.of(LABELS), "Adds labels to nodes.", "SET entity:$(labels)", checked),
                NODES.procedure(
                        "removeLabels",
                        List.of(LABELS),
                        "Removes labels from nodes.",
                        "REMOVE entity:$(labels)",
                        checked),
                NODES.procedure(
                        "setLabels",
                        List.of(LABELS),
                        "Gives nodes these labels and no others.",
                        "REMOVE entity:$([old IN labels(entity) WHERE NOT old IN labels]) SET entity:$(labels)",
                        checked));
    }

    private static List<Procedure> propertyChangers(Targets targets, String infix, String noun) {
        return List.of(
                targets.procedure(
                        "set" + infix + "Property",
                        List.of(new Field("key", "STRING"), new Field("value", "ANY")),
                        "Sets a property of " + noun + ". Null removes it.",
                        "SET entity[key] = value",
                        given -> given),
                targets.procedure(
                        "set" + infix + "Properties",
                        List.of(KEYS, new Field("values", "LIST<ANY>")),
                        "Sets properties of " + noun + ": each key to the value in its place.",
                        "SET entity += keys",
                        given -> Arrays.asList(given.getFirst(), zip(given.get(1), given.get(2)), null)),
                targets.procedure(
                        "remove" + infix + "Properties",
                        List.of(KEYS),
                        "Removes properties of " + noun + ".",
                        "SET entity += keys",
                        given ->
                                Arrays.asList(
                                        given.getFirst(),
                                        zip(
                                                given.get(1),
                                                Collections.nCopies(
                                                        Options.names("keys", given.get(1)).size(), null)))));
    }

    /// The ids, each a `Long`, of what an argument or a setting gives as nodes.
    static List<Object> nodeIds(String name, @Nullable Object given) {
        return NODES.ids(name, given);
    }

    private static @Nullable Object nodeId(Object given) {
        NodeRef node = given instanceof NodeRef itself ? itself : NodeRef.withElementId(given);
        return node != null ? Long.valueOf(node.id()) : given instanceof Long ? given : null;
    }

    private static @Nullable Object relationshipId(Object given) {
        return given instanceof RelationshipRef relationship
                ? relationship.elementId()
                : RelationshipRef.Name.parse(given) != null ? given : null;
    }

    private static Map<String, @Nullable Object> zip(@Nullable Object keys, @Nullable Object values) {
        List<String> names = Options.names("keys", keys);
        List<?> given = values == null ? List.of() : Lists.elements(values);
        if (given.size() != names.size()) {
            throw Options.invalid("values", "one for each of the " + names.size() + " keys", values);
        }
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        for (int i = 0; i < names.size(); i++) {
            map.put(names.get(i), given.get(i));
        }
        return map;
    }
}
