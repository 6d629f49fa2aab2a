package dev.weft.cypher.procedure.apoc;

import dev.weft.cypher.procedure.Options;
import dev.weft.cypher.procedure.Procedure;
import dev.weft.cypher.procedure.Procedure.Field;
import dev.weft.cypher.procedure.Procedure.Mode;
import dev.weft.cypher.procedure.ProcedureContext;
import dev.weft.cypher.procedure.survey.SchemaPicture;
import dev.weft.cypher.procedure.survey.Survey;
import dev.weft.cypher.procedure.survey.Survey.Link;
import dev.weft.cypher.procedure.survey.Tally;
import dev.weft.engine.schema.EntityKind;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/// `apoc.meta.*`: what the graph holds, by label and by type.
final class ApocMeta {
    private static final String OBSERVATIONS =
            "propertyName STRING, propertyTypes LIST<STRING>, mandatory BOOLEAN, propertyObservations INTEGER, totalObservations INTEGER";

    private ApocMeta() {}

    static List<Procedure> all() {
        return List.of(
                surveying(
                        "data",
                        "label STRING, property STRING, count INTEGER, unique BOOLEAN, index BOOLEAN, existence BOOLEAN, type STRING,"
                                + " array BOOLEAN, sample LIST<ANY>, left INTEGER, right INTEGER, other LIST<STRING>, otherLabels LIST<STRING>, elementType STRING",
                        "A row for each property of each label and type, and for each type that leaves a label.",
                        graph -> new MetaTable(graph).rows()),
                surveying(
                        "schema",
                        "value MAP",
                        "What `apoc.meta.data` finds, as one map by label and type.",
                        graph -> List.of(List.of(new MetaTable(graph).asMap()))),
                surveying(
                        "nodeTypeProperties",
                        "nodeType STRING, nodeLabels LIST<STRING>, " + OBSERVATIONS,
                        "The properties of each combination of labels, with their types.",
                        ApocMeta::nodeProperties),
                surveying(
                        "relTypeProperties",
                        "relType STRING, sourceNodeLabels LIST<STRING>, targetNodeLabels LIST<STRING>, " + OBSERVATIONS,
                        "The properties of each relationship type between each two combinations of labels, with their types.",
                        ApocMeta::relationshipProperties),
                new Procedure(
                        "apoc.meta.graph",
                        List.of(Options.CONFIG),
                        SchemaPicture.OUTPUTS,
                        Mode.READ,
                        "A node for each label, and a relationship for each type that joins two labels, with their counts. Within the statement they are maps.",
                        (context, given) -> List.of(picture(new MetaGraph(context, given.getFirst(), false)))),
                new Procedure(
                        "apoc.meta.stats",
                        List.of(),
                        Field.list(
                                "labelCount INTEGER, relTypeCount INTEGER, propertyKeyCount INTEGER, nodeCount INTEGER, relCount INTEGER, labels MAP, relTypes MAP, relTypesCount MAP, stats MAP"),
                        Mode.READ,
                        "The numbers of nodes by label, and of relationships by type and by the label at either end.",
                        (context, _) -> List.of(statistics(context))));
    }

    private static Procedure surveying(
            String name, String outputs, String description, Function<MetaGraph, List<List<?>>> rows) {
        return new Procedure(
                "apoc.meta." + name,
                List.of(Options.CONFIG),
                Field.list(outputs),
                Mode.READ,
                description,
                (context, given) -> rows.apply(new MetaGraph(context, given.getFirst(), true)));
    }

    private static List<List<?>> nodeProperties(MetaGraph graph) {
        List<List<?>> rows = new ArrayList<>();
        graph.nodes()
                .forEach(
                        (labels, tally) ->
                                rows.addAll(
                                        tally.rows(
                                                List.of(Tally.title(labels), labels),
                                                (key, holders) ->
                                                        List.of(
                                                                labels.stream()
                                                                        .anyMatch(
                                                                                label ->
                                                                                        graph.isRequired(
                                                                                                EntityKind.NODE,
                                                                                                label,
                                                                                                key)),
                                                                holders,
                                                                tally.read))));
        return rows;
    }

    private static List<List<?>> relationshipProperties(MetaGraph graph) {
        List<List<?>> rows = new ArrayList<>();
        graph.relationships()
                .forEach(
                        (link, tally) ->
                                rows.addAll(
                                        tally.rows(
                                                List.of(Tally.title(List.of(link.type())), link.start(), link.end()),
                                                (key, holders) ->
                                                        List.of(
                                                                graph.isRequired(
                                                                        EntityKind.RELATIONSHIP, link.type(), key),
                                                                holders,
                                                                tally.read))));
        return rows;
    }

    private static List<?> picture(MetaGraph graph) {
        SchemaPicture picture = new SchemaPicture();
        Survey.byLabel(graph.nodes())
                .forEach((label, tally) -> picture.addNode(label, Map.of("name", label, "count", tally.members)));
        Survey.byConnection(graph.relationships())
                .forEach(
                        (connection, tally) ->
                                picture.addRelationship(
                                        connection, Map.of("type", connection.type(), "count", tally.members)));
        return picture.row();
    }

    private static List<?> statistics(ProcedureContext context) {
        MetaGraph graph = new MetaGraph(context, null, false);
        Map<List<String>, Tally> nodes = graph.nodes();
        Map<Link, Tally> links = graph.relationships();
        Map<String, Long> labels = counts(Survey.byLabel(nodes));
        Map<String, Long> types = counts(Survey.byType(links));
        Map<String, Object> all = new LinkedHashMap<>();
        all.put("labelCount", (long) labels.size());
        all.put("relTypeCount", (long) types.size());
        all.put("propertyKeyCount", (long) context.graph().newInventory().propertyKeys().size());
        all.put("nodeCount", nodes.values().stream().mapToLong(tally -> tally.members).sum());
        all.put("relCount", links.values().stream().mapToLong(tally -> tally.members).sum());
        all.put("labels", labels);
        all.put("relTypes", counts(Survey.regroup(links, ApocMeta::patterns)));
        List<Object> row = new ArrayList<>(all.values());
        row.add(types);
        row.add(all);
        return row;
    }

    private static List<String> patterns(Link link) {
        String arrow = "-[:" + link.type() + "]->";
        List<String> patterns = new ArrayList<>(List.of("()" + arrow + "()"));
        link.start().forEach(label -> patterns.add("(:" + label + ")" + arrow + "()"));
        link.end().forEach(label -> patterns.add("()" + arrow + "(:" + label + ")"));
        return patterns;
    }

    private static Map<String, Long> counts(Map<String, Tally> tallies) {
        Map<String, Long> counts = new LinkedHashMap<>();
        tallies.forEach((name, tally) -> counts.put(name, tally.members));
        return counts;
    }
}
