package dev.weft.cypher.procedure.apoc;

import dev.weft.cypher.procedure.Procedure;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// The procedures of the APOC library that importers, frameworks and everyday queries call, written from its manual.
public final class Apoc {
    private Apoc() {}

    public static List<Procedure> all() {
        Procedure setJsonProperty =
                Procedure.writing(
                        "apoc.convert.setJsonProperty",
                        Procedure.Field.list("node NODE, key STRING, value ANY"),
                        List.of(),
                        "Stores a value in a property as JSON.",
                        "SET node[key] = apoc.convert.toJson(value)",
                        null);
        return Stream.of(
                        conditionals("apoc.", Procedure.Mode.READ, "only read"),
                        conditionals("apoc.do.", Procedure.Mode.WRITE, "may write"),
                        ApocPath.all(),
                        ApocCreate.all(),
                        ApocMerge.all(),
                        ApocMeta.all(),
                        ApocSchema.all(),
                        List.of(
                                ApocPeriodic.iterate(),
                                NodeMerging.mergeNodes(),
                                SchemaAssertion.procedure(),
                                setJsonProperty))
                .flatMap(List::stream)
                .toList();
    }

    private static List<Procedure> conditionals(String prefix, Procedure.Mode mode, String effect) {
        Procedure.Field otherwise = new Procedure.Field("elseQuery", "STRING", "");
        Procedure.Field parameters = new Procedure.Field("params", "MAP", Map.of());
        List<Procedure.Field> value = Procedure.Field.list("value MAP");
        return List.of(
                new Procedure(
                        prefix + "when",
                        List.of(
                                new Procedure.Field("condition", "BOOLEAN"),
                                new Procedure.Field("ifQuery", "STRING"),
                                otherwise,
                                parameters),
                        value,
                        mode,
                        "Runs one of two queries, which " + effect + ", and gives each of its rows as a map.",
                        new Procedure.Choosing()),
                new Procedure(
                        prefix + "case",
                        List.of(new Procedure.Field("conditionals", "LIST<ANY>"), otherwise, parameters),
                        value,
                        mode,
                        "Like `" + prefix + "when`, for a list of conditions that are each followed by a query.",
                        new Procedure.Choosing()));
    }
}
