package dev.weft.cypher.procedure.apoc;

import static java.util.Objects.requireNonNull;

import dev.weft.cypher.procedure.MergeKeys;
import dev.weft.cypher.procedure.Options;
import dev.weft.cypher.procedure.Procedure;
import dev.weft.cypher.procedure.Procedure.Field;
import dev.weft.cypher.procedure.ProcedureContext;
import dev.weft.engine.value.NodeRef;
import dev.weft.engine.value.ValueText;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/// `apoc.merge.*`: a MERGE whose labels, type and keys are values.
///
/// The calls of a batch that name the same are run as one MERGE statement with those names written out. So they use the
/// indexes, the claims and the hash table that it would.
final class ApocMerge {
    /// For fewer calls, a plan that knows the keys to be set would not repay its making.
    private static final int LEAST_CALLS_TO_SPELL_OUT = 16;

    private static final Field IDENTITY = new Field("identProps", "MAP");
    private static final Field ON_MATCH = new Field("onMatchProps", "MAP", Map.of());

    /// What must be written out in the statement.
    private record Shape(List<String> names, List<String> keys) {}

    /// @param ends of a relationship; none for a node
    private record Call(Shape shape, List<NodeRef> ends, Map<?, ?> identity, Map<?, ?> onCreate, Map<?, ?> onMatch) {}

    private ApocMerge() {}

    static List<Procedure> all() {
        List<Procedure> all = new ArrayList<>();
        for (String suffix : List.of("", ".eager")) {
            all.add(
                    Procedure.inBatches(
                            "apoc.merge.node" + suffix,
                            List.of(
                                    new Field("labels", "LIST<STRING>"),
                                    IDENTITY,
                                    new Field("onCreateProps", "MAP", Map.of()),
                                    ON_MATCH),
                            List.of(new Field("node", "NODE")),
                            suffix.isEmpty()
                                    ? "MERGE of a node whose labels and keys are values."
                                    : "The same as `apoc.merge.node`.",
                            merging(ApocMerge::ofNode)));
            all.add(
                    Procedure.inBatches(
                            "apoc.merge.relationship" + suffix,
                            List.of(
                                    new Field("startNode", "NODE"),
                                    new Field("relType", "STRING"),
                                    IDENTITY,
                                    new Field("onCreateProps", "MAP"),
                                    new Field("endNode", "NODE"),
                                    ON_MATCH),
                            List.of(new Field("rel", "RELATIONSHIP")),
                            suffix.isEmpty()
                                    ? "MERGE of a relationship whose type and keys are values."
                                    : "The same as `apoc.merge.relationship`.",
                            merging(ApocMerge::ofRelationship)));
        }
        return all;
    }

    private static Procedure.Merging merging(Function<List<@Nullable Object>, Call> reader) {
        return (context, calls) -> merge(context, calls.read(reader));
    }

    private static Call ofNode(List<@Nullable Object> given) {
        if (Options.of(given.get(1)).entries().isEmpty()) {
            throw Options.invalid(IDENTITY.name(), "at least one identifying property", given.get(1));
        }
        return call(Options.names("labels", given.get(0)), List.of(), given.get(1), given.get(2), given.get(3));
    }

    private static Call ofRelationship(List<@Nullable Object> given) {
        List<NodeRef> ends =
                List.of(
                        Options.required("startNode", NodeRef.class, given.get(0)),
                        Options.required("endNode", NodeRef.class, given.get(4)));
        return call(List.of(Options.name("relType", given.get(1))), ends, given.get(2), given.get(3), given.get(5));
    }

    private static Call call(
            List<String> names,
            List<NodeRef> ends,
            @Nullable Object identifying,
            @Nullable Object onCreate,
            @Nullable Object onMatch) {
        Map<?, ?> identity = Options.of(identifying).entries();
        List<String> keys = new ArrayList<>(identity.size());
        for (Object key : identity.keySet()) {
            keys.add(Options.name(IDENTITY.name(), key));
            MergeKeys.requireComparable(keys.getLast(), identity.get(key), ends.isEmpty());
        }
        keys.sort(null);
        return new Call(
                new Shape(names, keys), ends, identity, Options.of(onCreate).entries(), Options.of(onMatch).entries());
    }

    private static List<List<List<?>>> merge(ProcedureContext context, List<Call> calls) {
        List<List<List<?>>> results = new ArrayList<>(calls.size());
        calls.forEach(_ -> results.add(new ArrayList<>(1)));
        for (List<Integer> group : groups(context, calls)) {
            List<List<@Nullable Object>> rows = run(context, group.stream().map(calls::get).toList());
            context.holding().addValue(rows);
            for (List<@Nullable Object> row : rows) {
                results.get(group.get(((Long) requireNonNull(row.getFirst())).intValue())).add(row.subList(1, 2));
            }
        }
        return results;
    }

    /// The numbers of the calls, by shape. Calls overtake each other only if their shapes can't meet the same entity.
    private static Collection<List<Integer>> groups(ProcedureContext context, List<Call> calls) {
        Map<Shape, List<Integer>> byShape = new LinkedHashMap<>();
        List<List<Integer>> runs = new ArrayList<>();
        for (int i = 0; i < calls.size(); i++) {
            if (i == 0 || !calls.get(i).shape().equals(calls.get(i - 1).shape())) {
                runs.add(new ArrayList<>());
            }
            runs.getLast().add(i);
        }
        runs.forEach(
                run -> byShape.computeIfAbsent(calls.get(run.getFirst()).shape(), _ -> new ArrayList<>()).addAll(run));
        return runs.size() == byShape.size() || mayMeet(context, byShape.keySet(), calls) ? runs : byShape.values();
    }

    /// One shape may find what another creates. If there are updates, both may also find an old node, or want one
    /// unique key.
    private static boolean mayMeet(ProcedureContext context, Set<Shape> shapes, List<Call> calls) {
        List<List<String>> combinations = new ArrayList<>(shapes.stream().map(Shape::names).toList());
        if (calls.stream().anyMatch(call -> call.ends().isEmpty() && !call.onMatch().isEmpty())) {
            List<String> named = combinations.stream().flatMap(List::stream).toList();
            if (Set.copyOf(named).size() < named.size()) {
                return true;
            }
            combinations.addAll(context.graph().newInventory().labelSets());
        }
        // Each shape is filed under its rarest name, so that a combination meets only the few that may be in it.
        Map<String, Integer> uses = new HashMap<>();
        shapes.forEach(shape -> shape.names().forEach(name -> uses.merge(name, 1, Integer::sum)));
        Map<String, List<Shape>> filed = new HashMap<>();
        for (Shape shape : shapes) {
            if (shape.names().isEmpty()) {
                return true;
            }
            filed.computeIfAbsent(
                            Collections.min(shape.names(), Comparator.comparing(uses::get)), _ -> new ArrayList<>())
                    .add(shape);
        }
        return combinations.stream()
                .anyMatch(
                        names ->
                                names.stream()
                                                .flatMap(name -> filed.getOrDefault(name, List.of()).stream())
                                                .filter(shape -> names.containsAll(shape.names()))
                                                .count()
                                        > 1);
    }

    /// Each row has a call's place among these, and an entity.
    private static List<List<@Nullable Object>> run(ProcedureContext context, List<Call> calls) {
        Call first = calls.getFirst();
        Inputs inputs = new Inputs(calls);
        Map<String, String> identity = new LinkedHashMap<>();
        first.shape().keys().forEach(key -> identity.put(key, inputs.add(call -> call.identity().get(key))));
        String entity =
                first.shape().names().stream()
                        .map(name -> ":" + ValueText.quoted(name))
                        .collect(Collectors.joining("", "entity", " " + mapOf(identity)));
        String pattern =
                first.ends().isEmpty()
                        ? "(" + entity + ")"
                        : "(%s)-[%s]->(%s)"
                                .formatted(
                                        inputs.add(call -> call.ends().getFirst()),
                                        entity,
                                        inputs.add(call -> call.ends().getLast()));
        String actions =
                action("CREATE", Call::onCreate, identity, inputs) + action("MATCH", Call::onMatch, identity, inputs);
        return context.statements()
                .run(inputs.clauses() + " MERGE " + pattern + actions + " RETURN place, entity", inputs.parameters);
    }

    /// MERGE takes whole batches only if it can see that no identifying property is changed.
    private static String action(
            String event, Function<Call, Map<?, ?>> properties, Map<String, String> identity, Inputs inputs) {
        List<Call> calls = inputs.calls;
        Set<?> keys = properties.apply(calls.getFirst()).keySet();
        boolean alike = calls.stream().allMatch(call -> properties.apply(call).keySet().equals(keys));
        if (alike && keys.isEmpty()) {
            return "";
        }
        String start = " ON " + event + " SET entity += ";
        if (!alike || calls.size() < LEAST_CALLS_TO_SPELL_OUT) {
            return start + inputs.add(properties::apply);
        }
        Map<String, String> entries = new LinkedHashMap<>();
        for (Object key : keys) {
            String known = identity.get(key);
            boolean kept =
                    known != null
                            && calls.stream()
                                    .allMatch(
                                            call ->
                                                    Objects.equals(
                                                            call.identity().get(key), properties.apply(call).get(key)));
            entries.put(
                    Options.name("key", key),
                    kept ? requireNonNull(known) : inputs.add(call -> properties.apply(call).get(key)));
        }
        return start + mapOf(entries);
    }

    private static String mapOf(Map<String, String> variables) {
        return variables.entrySet().stream()
                .map(entry -> ValueText.quoted(entry.getKey()) + ": " + entry.getValue())
                .collect(Collectors.joining(", ", "{", "}"));
    }

    /// The variables of a statement that has a row for each call. Each comes from a parameter that lists its values.
    private static final class Inputs {
        final List<Call> calls;
        final Map<String, Object> parameters = new HashMap<>();
        private final StringBuilder clauses = new StringBuilder("UNWIND range(0, $last) AS place WITH place");

        Inputs(List<Call> calls) {
            this.calls = calls;
            parameters.put("last", calls.size() - 1L);
        }

        /// Returns the variable's name.
        String add(Function<Call, @Nullable Object> value) {
            String name = "v" + parameters.size();
            List<@Nullable Object> values = new ArrayList<>(calls.size());
            calls.forEach(call -> values.add(value.apply(call)));
            parameters.put(name, values);
            clauses.append(", $").append(name).append("[place] AS ").append(name);
            return name;
        }

        String clauses() {
            return clauses.toString();
        }
    }
}
