package dev.weft.cypher.procedure.builtin;

import dev.weft.api.Product;
import dev.weft.cypher.procedure.Options;
import dev.weft.cypher.procedure.Procedure;
import dev.weft.cypher.procedure.Procedure.Field;
import dev.weft.cypher.procedure.Procedure.Mode;
import dev.weft.cypher.procedure.ProcedureContext;
import dev.weft.cypher.procedure.ServerFacts;
import dev.weft.cypher.security.Right;
import dev.weft.engine.log.Identity;
import dev.weft.engine.value.ValueText;

import org.jspecify.annotations.Nullable;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/// The procedures by which tools learn what they are connected to.
final class ServerProcedures {
    private static final String EDITION = "community";
    private static final int LONGEST_METADATA = 2048;
    private static final List<Field> SETTING =
            Field.list(
                    "name STRING, description STRING, value STRING, dynamic BOOLEAN, defaultValue STRING, startupValue STRING, explicitlySet BOOLEAN, validValues STRING");

    private ServerProcedures() {}

    static List<Procedure> all() {
        return List.of(
                new Procedure(
                        "db.ping",
                        List.of(),
                        List.of(new Field("success", "BOOLEAN")),
                        Mode.DBMS,
                        "Answers true, to show that the database takes statements.",
                        (_, _) -> List.of(List.of(true))),
                new Procedure(
                        "db.clearQueryCaches",
                        List.of(),
                        Field.list("value STRING"),
                        Mode.DBMS,
                        "Forgets every plan. It is for administrators.",
                        (context, _) -> {
                            context.access().require(Right.ADMINISTER);
                            context.session().forgetPlans();
                            return List.of(List.of("Query caches successfully cleared."));
                        }),
                new Procedure(
                        "tx.getMetaData",
                        List.of(),
                        Field.list("metadata MAP"),
                        Mode.DBMS,
                        "The transaction's metadata.",
                        (context, _) -> List.of(List.of(context.session().metadata()))),
                new Procedure(
                        "tx.setMetaData",
                        Field.list("data MAP"),
                        List.of(),
                        Mode.DBMS,
                        "Replaces the transaction's metadata, which SHOW TRANSACTIONS lists.",
                        ServerProcedures::setMetadata),
                new Procedure(
                        "db.info",
                        List.of(),
                        List.of(
                                new Field("id", "STRING"),
                                new Field("name", "STRING"),
                                new Field("creationDate", "STRING")),
                        Mode.DBMS,
                        "The database's id, its name and when it was created. A backup has the same.",
                        (context, _) -> {
                            Identity identity = context.server().identity();
                            return List.of(
                                    List.of(identity.toString(), Product.DATABASE, identity.created().toString()));
                        }),
                new Procedure(
                        "dbms.listConfig",
                        List.of(new Field("searchString", "STRING", "")),
                        SETTING,
                        Mode.DBMS,
                        "The settings whose names contain a text, as SHOW SETTINGS lists them.",
                        (context, given) ->
                                rowsOf(
                                        context.server().settingsFor(context.access()),
                                        given.getFirst() instanceof String part ? part : "")),
                new Procedure(
                        "dbms.clientConfig",
                        List.of(),
                        SETTING,
                        Mode.DBMS,
                        "The settings by which a client decides how to behave.",
                        (context, _) -> rowsOf(context.server().clientSettings(), "")),
                new Procedure(
                        "dbms.listCapabilities",
                        List.of(),
                        Field.list("name STRING, description STRING, value ANY"),
                        Mode.DBMS,
                        "The release, the edition and the mode of Neo4j that Weft is compatible with.",
                        (_, _) ->
                                List.of(
                                        List.of("dbms.instance.edition", "The edition.", EDITION),
                                        List.of(
                                                "dbms.instance.operational_mode",
                                                "Whether it is in a cluster.",
                                                "SINGLE"),
                                        List.of("dbms.instance.version", "The release.", Product.NEO4J_VERSION))),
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
                                        List.of("Neo4j Kernel", List.of(Product.NEO4J_VERSION), EDITION),
                                        List.of("Weft", List.of(Product.VERSION), ""))));
    }

    private static List<List<?>> setMetadata(ProcedureContext context, List<@Nullable Object> given) {
        Map<?, ?> entries = Options.of(given.getFirst()).entries();
        if (ValueText.literal(entries, Object::toString, LONGEST_METADATA).length() >= LONGEST_METADATA) {
            throw Options.invalid("data", "fewer than " + LONGEST_METADATA + " characters", entries);
        }
        context.session().setMetadata(entries);
        return List.of();
    }

    private static List<? extends List<?>> rowsOf(List<ServerFacts.Setting> settings, String partOfName) {
        return settings.stream()
                .filter(setting -> setting.name().contains(partOfName.toLowerCase(Locale.ROOT)))
                .map(
                        setting ->
                                Arrays.asList(
                                        setting.name(),
                                        setting.description(),
                                        setting.value(),
                                        false,
                                        null,
                                        null,
                                        null,
                                        null))
                .toList();
    }
}
