package dev.weft.cypher.procedure;

import dev.weft.api.Product;
import dev.weft.cypher.procedure.Procedure.Field;
import dev.weft.cypher.procedure.Procedure.Mode;

import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/// The procedures by which tools learn what they are connected to.
final class ServerProcedures {
    private ServerProcedures() {}

    static List<Procedure> all(Instant start) {
        String id = UUID.randomUUID().toString();
        return List.of(
                new Procedure(
                        "db.ping",
                        List.of(),
                        List.of(new Field("success", "BOOLEAN")),
                        Mode.DBMS,
                        "Answers true, to show that the database takes statements.",
                        (_, _) -> List.of(List.of(true))),
                new Procedure(
                        "db.info",
                        List.of(),
                        List.of(
                                new Field("id", "STRING"),
                                new Field("name", "STRING"),
                                new Field("creationDate", "STRING")),
                        Mode.DBMS,
                        "The database's name, when it was opened, and an id that lasts until it is closed.",
                        (_, _) -> List.of(List.of(id, Product.DATABASE, DateTimeFormatter.ISO_INSTANT.format(start)))),
                new Procedure(
                        "dbms.showCurrentUser",
                        List.of(),
                        List.of(
                                new Field("username", "STRING"),
                                new Field("roles", "LIST<STRING>"),
                                new Field("flags", "LIST<STRING>")),
                        Mode.DBMS,
                        "Who is logged in. The name is empty if no password is required.",
                        (context, _) -> {
                            Map<String, Object> user =
                                    context.access().showCurrentUser().stream().findAny().orElse(Map.of());
                            return List.of(
                                    List.of(
                                            user.getOrDefault("user", ""),
                                            user.getOrDefault("roles", List.of()),
                                            List.of()));
                        }),
                new Procedure(
                        "dbms.components",
                        List.of(),
                        List.of(
                                new Field("name", "STRING"),
                                new Field("versions", "LIST<STRING>"),
                                new Field("edition", "STRING")),
                        Mode.DBMS,
                        "The release of Neo4j that Weft is compatible with, and then Weft's own version.",
                        // Some tools take the first row, and others look for it by this name.
                        (_, _) ->
                                List.of(
                                        List.of("Neo4j Kernel", List.of(Product.NEO4J_VERSION), "community"),
                                        List.of("Weft", List.of(Product.VERSION), ""))));
    }
}
