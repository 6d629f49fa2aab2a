package dev.weft.cypher.bind;

import dev.weft.cypher.syntax.NearNames;

import org.jspecify.annotations.Nullable;

import java.util.Collection;
import java.util.Locale;

/// What to say of a function or a procedure that does not exist.
final class MissingNames {
    private MissingNames() {}

    /// A sentence to append to the error.
    static String advice(String name, Collection<String> known, String listing) {
        String instead = replacement(name.toLowerCase(Locale.ROOT));
        if (instead != null) {
            return ". Use " + instead;
        }
        String near = NearNames.suggest(name, known);
        String lists = listing + " and docs/functions.md list ";
        if (name.startsWith("apoc.")) {
            return ". Weft has only a part of APOC, which " + lists.strip() + near;
        }
        return near.isEmpty() ? ". " + lists + "what Weft has" : near;
    }

    /// For the names that SQL, earlier versions of Neo4j and APOC have for what Cypher does.
    private static @Nullable String replacement(String name) {
        return switch (name) {
            case "toint", "int" -> "toInteger()";
            case "len" -> "size()";
            case "concat" -> "the operator +";
            case "now", "getdate" -> "datetime()";
            case "distance" -> "point.distance()";
            case "rels" -> "relationships()";
            case "ifnull", "isnull", "nvl" -> "coalesce()";
            case "year", "month", "day" -> "a component, as in date()." + name;
            case "db.indexes" -> "SHOW INDEXES";
            case "db.constraints" -> "SHOW CONSTRAINTS";
            case "db.schema" -> "db.schema.visualization()";
            case "db.resampleindex", "db.resampleoutdatedindexes", "db.prepareforreplanning" ->
                    "db.clearQueryCaches(). Statistics are always up to date";
            case "db.stats.retrieve" -> "apoc.meta.stats()";
            case "dbms.procedures", "apoc.help" -> "SHOW PROCEDURES";
            case "dbms.functions" -> "SHOW FUNCTIONS";
            case "dbms.listqueries", "dbms.listtransactions" -> "SHOW TRANSACTIONS";
            case "dbms.killquery", "dbms.killtransaction" -> "TERMINATE TRANSACTIONS";
            case "apoc.load.csv" -> "LOAD CSV";
            case "apoc.load.json" -> "LOAD JSON FROM 'file:///...' AS value";
            case "apoc.cypher.run", "apoc.cypher.doit" ->
                    "CALL { ... }, with $(...) for a label or a type that is a value";
            case "apoc.periodic.commit" -> "CALL { ... } IN TRANSACTIONS";
            case "apoc.node.degree" -> "COUNT { (n)--() }";
            case "apoc.algo.dijkstra" -> "a weighted search, as in (a)-[*WSHORTEST (r, n | r.length) total]->(b)";
            default -> name.startsWith("apoc.export.") ? "the command `weft export`" : null;
        };
    }
}
