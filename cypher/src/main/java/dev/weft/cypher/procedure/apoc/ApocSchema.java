package dev.weft.cypher.procedure.apoc;

import dev.weft.cypher.procedure.Options;
import dev.weft.cypher.procedure.Procedure;
import dev.weft.cypher.procedure.Procedure.Field;
import dev.weft.cypher.procedure.Procedure.Mode;
import dev.weft.cypher.procedure.ProcedureContext;
import dev.weft.engine.column.Column;
import dev.weft.engine.graph.GraphReader;
import dev.weft.engine.graph.NodeScan;
import dev.weft.engine.schema.Definition;
import dev.weft.engine.schema.EntityKind;
import dev.weft.engine.schema.RuleKind;
import dev.weft.engine.schema.Subject;
import dev.weft.engine.value.Ordering;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;

/// `apoc.schema.*`: the indexes and the constraints. One that owns an index has a row as each.
final class ApocSchema {
    private static final String ONLINE = "ONLINE";

    private ApocSchema() {}

    static List<Procedure> all() {
        return List.of(
                new Procedure(
                        "apoc.schema.nodes",
                        List.of(Options.CONFIG),
                        Field.list(
                                "name STRING, label ANY, properties LIST<STRING>, status STRING, type STRING, failure STRING,"
                                        + " populationProgress FLOAT, size INTEGER, valuesSelectivity FLOAT, userDescription STRING"),
                        Mode.READ,
                        "The indexes and constraints on nodes.",
                        (context, given) -> ofNodes(context, Options.of(given.getFirst()))),
                new Procedure(
                        "apoc.schema.relationships",
                        List.of(Options.CONFIG),
                        Field.list(
                                "name STRING, type STRING, properties LIST<STRING>, status STRING, relationshipType ANY"),
                        Mode.READ,
                        "The indexes and constraints on relationships.",
                        (context, given) -> ofRelationships(context, Options.of(given.getFirst()))),
                new Procedure(
                        "apoc.schema.properties.distinct",
                        Field.list("label STRING, key STRING"),
                        Field.list("value LIST<ANY>"),
                        Mode.READ,
                        "The distinct values of a property among the nodes with a label. It reads each of them, and needs no index.",
                        (context, given) ->
                                List.of(
                                        List.of(
                                                distinct(
                                                        context,
                                                        Options.name("label", given.getFirst()),
                                                        Options.name("key", given.getLast()))))));
    }

    private static List<List<?>> ofNodes(ProcedureContext context, Options options) {
        List<List<?>> rows = new ArrayList<>();
        for (Definition rule :
                rules(context, EntityKind.NODE, options.nameSet("labels"), options.nameSet("excludeLabels"))) {
            Subject subject = rule.subject();
            long size = context.transaction().statistics().indexed(subject);
            double selectivity =
                    size == 0
                            ? 1
                            : Math.min(1, context.transaction().statistics().indexedKeys(subject) / (double) size);
            forEachRole(
                    rule,
                    (type, status) -> {
                        boolean index = status.equals(ONLINE);
                        rows.add(
                                List.of(
                                        nameOf(subject),
                                        labelOf(subject),
                                        subject.keys(),
                                        status,
                                        type,
                                        "NO FAILURE",
                                        index ? 100.0 : 0.0,
                                        index ? size : 0L,
                                        index ? selectivity : 0.0,
                                        "%s( id=%d, name='%s', type='%s', schema=%s )"
                                                .formatted(
                                                        index ? "Index" : "Constraint",
                                                        rule.id(),
                                                        rule.name(),
                                                        type,
                                                        subject)));
                    });
        }
        return rows;
    }

    private static List<List<?>> ofRelationships(ProcedureContext context, Options options) {
        List<List<?>> rows = new ArrayList<>();
        for (Definition rule :
                rules(
                        context,
                        EntityKind.RELATIONSHIP,
                        options.nameSet("relationships"),
                        options.nameSet("excludeRelationships"))) {
            Subject subject = rule.subject();
            forEachRole(
                    rule,
                    (type, status) ->
                            rows.add(List.of(nameOf(subject), type, subject.keys(), status, labelOf(subject))));
        }
        return rows;
    }

    private static List<Definition> rules(
            ProcedureContext context, EntityKind entity, Set<String> included, Set<String> excluded) {
        return context.transaction().definitions().stream()
                .filter(
                        rule ->
                                rule.subject().entity() == entity
                                        && Collections.disjoint(excluded, rule.subject().labels()))
                .filter(rule -> included.isEmpty() || !Collections.disjoint(included, rule.subject().labels()))
                .sorted(Comparator.comparing(rule -> nameOf(rule.subject())))
                .toList();
    }

    /// Gives the type and the status of the rule as an index, and as a constraint.
    private static void forEachRole(Definition rule, BiConsumer<String, String> role) {
        RuleKind index = rule.kind().indexType();
        if (index != null) {
            role.accept(index.name(), ONLINE);
        }
        if (rule.kind().isConstraint()) {
            role.accept(rule.kind().constraintType(rule.subject().entity()), "");
        }
    }

    private static String nameOf(Subject subject) {
        return ":" + labelOf(subject) + "(" + String.join(",", subject.keys()) + ")";
    }

    /// A list if there are several.
    private static Object labelOf(Subject subject) {
        if (subject.keys().isEmpty()) {
            return subject.entity() == EntityKind.NODE ? "<any-labels>" : "<any-types>";
        }
        return subject.labels().size() > 1 ? subject.labels() : subject.label();
    }

    private static List<Object> distinct(ProcedureContext context, String label, String key) {
        Set<Object> distinct = new TreeSet<>(Ordering::compare);
        GraphReader reader = context.graph().newReader();
        NodeScan.Cursor cursor = context.graph().newScan(label).newCursor();
        Column nodes = new Column();
        Column values = new Column();
        while (cursor.claim() != NodeScan.END) {
            while (cursor.next(nodes)) {
                reader.readProperty(nodes, key, values);
                for (int row = 0; row < nodes.size(); row++) {
                    Object value = values.get(row);
                    if (value != null && distinct.add(value)) {
                        context.holding().addValue(value);
                    }
                }
            }
        }
        return List.copyOf(distinct);
    }
}
