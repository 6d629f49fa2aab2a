package dev.weft.cypher.procedure.apoc;

import dev.weft.cypher.procedure.Procedure;

import java.util.List;
import java.util.stream.Stream;

/// The procedures of the APOC library that importers and frameworks call, written from its manual.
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
}
