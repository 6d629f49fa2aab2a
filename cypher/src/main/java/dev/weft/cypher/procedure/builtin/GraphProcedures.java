package dev.weft.cypher.procedure.builtin;

import dev.weft.cypher.procedure.Procedure;
import dev.weft.cypher.procedure.Procedure.Field;
import dev.weft.cypher.procedure.Procedure.Mode;
import dev.weft.cypher.procedure.ProcedureContext;
import dev.weft.cypher.procedure.survey.RulesByName;
import dev.weft.cypher.procedure.survey.SchemaPicture;
import dev.weft.cypher.procedure.survey.Survey;
import dev.weft.cypher.procedure.survey.Tally;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.graph.Inventory;
import dev.weft.engine.schema.Definition;
import dev.weft.engine.schema.EntityKind;
import dev.weft.engine.value.ValueText;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/// The procedures that describe the graph and its indexes.
final class GraphProcedures {
    private static final Field TIME_OUT = new Field("timeOutSeconds", "INTEGER", 300L);
    private static final Field PROPERTY_NAME = new Field("propertyName", "STRING");
    private static final Field PROPERTY_TYPES = new Field("propertyTypes", "LIST<STRING>");
    private static final Field MANDATORY = new Field("mandatory", "BOOLEAN");

    private GraphProcedures() {}

    static List<Procedure> all() {
        return List.of(
                names("db.labels", "label", "The labels that some node has.", Inventory::labels),
                names(
                        "db.relationshipTypes",
                        "relationshipType",
                        "The types that some relationship has.",
                        Inventory::relationshipTypes),
                names(
                        "db.propertyKeys",
                        "propertyKey",
                        "Every property key that has been used.",
                        Inventory::propertyKeys),
                new Procedure(
                        "db.awaitIndexes",
                        List.of(TIME_OUT),
                        List.of(),
                        Mode.READ,
                        "Waits until every vector and full-text index is built. Any other is complete once created.",
                        (context, arguments) ->
                                SearchProcedures.await(
                                        context, context.transaction().definitions(), arguments.getFirst())),
                new Procedure(
                        "db.awaitIndex",
                        List.of(new Field("indexName", "STRING"), TIME_OUT),
                        List.of(),
                        Mode.READ,
                        "Like db.awaitIndexes, for one index. Fails unless that exists.",
                        GraphProcedures::awaitIndex),
                new Procedure(
                        "db.schema.nodeTypeProperties",
                        List.of(),
                        List.of(
                                new Field("nodeType", "STRING"),
                                new Field("nodeLabels", "LIST<STRING>"),
                                PROPERTY_NAME,
                                PROPERTY_TYPES,
                                MANDATORY),
                        Mode.READ,
                        "The properties of each combination of labels, with their types. It reads every node.",
                        (context, _) -> nodeProperties(context)),
                new Procedure(
                        "db.schema.relTypeProperties",
                        List.of(),
                        List.of(new Field("relType", "STRING"), PROPERTY_NAME, PROPERTY_TYPES, MANDATORY),
                        Mode.READ,
                        "The properties of each relationship type, with their types. It reads every relationship.",
                        (context, _) -> relationshipProperties(context)),
                new Procedure(
                        "db.schema.visualization",
                        List.of(),
                        SchemaPicture.OUTPUTS,
                        Mode.READ,
                        "A node for each label, and a relationship for each type that joins two labels. Within the statement they are maps.",
                        (context, _) -> List.of(picture(context))));
    }

    private static Procedure names(
            String name, String output, String description, Function<Inventory, List<String>> names) {
        return new Procedure(
                name,
                List.of(),
                List.of(new Field(output, "STRING")),
                Mode.READ,
                description,
                (context, _) -> names.apply(context.graph().newInventory()).stream().map(List::of).toList());
    }

    private static List<List<?>> nodeProperties(ProcedureContext context) {
        List<List<?>> rows = new ArrayList<>();
        new Survey(context, Survey.ALL)
                .nodes()
                .forEach((labels, tally) -> rows.addAll(rowsOf(tally, List.of(Tally.title(labels), labels))));
        return rows;
    }

    private static List<List<?>> relationshipProperties(ProcedureContext context) {
        List<List<?>> rows = new ArrayList<>();
        Survey.byType(new Survey(context, Survey.ALL).relationships(_ -> true))
                .forEach((type, tally) -> rows.addAll(rowsOf(tally, List.of(Tally.title(List.of(type))))));
        return rows;
    }

    private static List<List<?>> rowsOf(Tally tally, List<?> start) {
        return tally.rows(start, (_, holders) -> List.of(holders == tally.members));
    }

    private static List<?> picture(ProcedureContext context) {
        SchemaPicture picture = new SchemaPicture();
        RulesByName rules = new RulesByName(context.transaction().definitions());
        context.graph().newInventory().labels().forEach(label -> picture.addNode(label, describe(label, rules)));
        for (Survey.Connection connection :
                Survey.byConnection(new Survey(context, Survey.NONE).relationships(_ -> true)).keySet()) {
            picture.addRelationship(connection, Map.of("name", connection.type()));
        }
        return picture.row();
    }

    private static Map<String, Object> describe(String label, RulesByName rules) {
        List<String> indexes = new ArrayList<>();
        List<String> constraints = new ArrayList<>();
        for (Definition definition : rules.on(EntityKind.NODE, label)) {
            if (definition.kind().isConstraint()) {
                constraints.add(definition.name());
            } else {
                indexes.add(String.join(",", definition.subject().keys()));
            }
        }
        return Map.of("name", label, "indexes", indexes, "constraints", constraints);
    }

    private static List<List<?>> awaitIndex(ProcedureContext context, List<@Nullable Object> arguments) {
        Object name = arguments.getFirst();
        List<Definition> named =
                context.transaction().definitions().stream()
                        .filter(each -> each.name().equals(name) && each.kind().indexType() != null)
                        .toList();
        if (named.isEmpty()) {
            throw new WeftException(
                    ErrorCode.INDEX_NOT_FOUND,
                    "No such index %s. SHOW INDEXES lists those that exist.".formatted(ValueText.brief(name)));
        }
        return SearchProcedures.await(context, named, arguments.get(1));
    }
}
