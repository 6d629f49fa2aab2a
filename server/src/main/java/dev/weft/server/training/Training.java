package dev.weft.server.training;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// Typical imports and queries, sent to a server over Bolt.
public final class Training {
    private static final String WITH_HEADERS = "LOAD CSV WITH HEADERS FROM 'file:///";
    private static final String WIDE_PROPERTIES =
            IntStream.range(0, TrainingFiles.WIDE_COLUMNS)
                    .mapToObj(column -> "c" + column + ": row[" + column + "]")
                    .collect(Collectors.joining(", "));

    private static final List<String> IMPORTS =
            List.of(
                    "CREATE CONSTRAINT FOR (n:Place) REQUIRE n.id IS UNIQUE",
                    "CREATE CONSTRAINT FOR (n:Account) REQUIRE n.code IS UNIQUE",
                    "CREATE CONSTRAINT FOR (n:Reading) REQUIRE n.key IS UNIQUE",
                    "CREATE INDEX FOR (n:Reading) ON (n.site)",
                    WITH_HEADERS
                            + """
                places.csv' AS row
                CREATE (:Place {id: toInteger(row.id), size: toInteger(row.size), kind: row.kind,
                                height: toInteger(row.height)})""",
                    WITH_HEADERS
                            + """
                roads.csv' AS row
                MATCH (a:Place {id: toInteger(row.from)}), (b:Place {id: toInteger(row.to)})
                CREATE (a)-[:ROAD]->(b)""",
                    WITH_HEADERS + "accounts.csv' AS row MERGE (n:Account {code: row.code}) SET n.name = row.name",
                    WITH_HEADERS
                            + """
                payments.csv' AS row
                MATCH (a:Account {code: row.from}), (b:Account {code: row.to})
                CREATE (a)-[:PAID {amount: toFloat(row.amount), day: date(row.day)}]->(b)""",
                    WITH_HEADERS
                            + """
                readings.csv' AS row
                CREATE (:Reading {key: toInteger(row.key), count: toInteger(row.count), level: toFloat(row.level),
                                  time: localdatetime(row.time), site: row.site, note: row.note})""",
                    """
                    UNWIND range(1, 64) AS round LOAD PARQUET FROM 'file:///trips.parquet' AS row
                    RETURN max(row.to), max(row.seats), max(row.kind), max(row.code), max(row.fare), max(row.time)""",
                    """
                    LOAD PARQUET FROM 'file:///trips.parquet' AS row MATCH (a:Place {id: row.from}), (b:Place {id: row.to})
                    CREATE (a)-[:TRIP {fare: row.fare, day: row.day, code: row.code}]->(b)""",
                    WITH_HEADERS
                            + """
                roads.csv' AS row
                MERGE (a:Stop {id: toInteger(row.from)}) MERGE (b:Stop {id: toInteger(row.to)}) MERGE (a)-[:LINE]->(b)""",
                    WITH_HEADERS
                            + """
                places.csv' AS row
                CALL (row) { MATCH (n:Stop {id: toInteger(row.id)}) SET n.kind = row.kind } IN TRANSACTIONS OF 10000 ROWS""",
                    WITH_HEADERS
                            + """
                accounts.csv' AS row
                CREATE (:Note {words: split(row.name, ' '), key: toLower(trim(row.code)), first: coalesce(row.name, '')})""",
                    "LOAD CSV FROM 'file:///wide.csv' AS row CREATE (:Wide {" + WIDE_PROPERTIES + "})",
                    """
            LOAD CSV FROM 'file:///log.csv' AS row WITH row WHERE row[0] = 'GET'
            RETURN count(*), sum(toInteger(row[1])), min(toInteger(row[2])), max(toFloat(row[3]))""");

    private static final List<String> SCANS =
            List.of(
                    "MATCH (n:Place) RETURN n.height AS height, count(*) AS places ORDER BY places DESC LIMIT 10",
                    "MATCH (a:Place)-[:ROAD]->(b) WHERE a.size < 20 RETURN b.kind, count(*), avg(b.height)",
                    "MATCH (a:Account)-[p:PAID]->(b) WHERE p.amount > 98000 RETURN a, p, b.name",
                    "MATCH (n:Reading) WHERE n.site = 'ridge' RETURN count(*), max(n.time), collect(n.note)[0]",
                    "MATCH (a:Place {id: 1}), (b:Place {id: 2}) MATCH p = shortestPath((a)-[*..15]->(b)) RETURN p",
                    "UNWIND range(1, 1000) AS i OPTIONAL MATCH (n:Place {id: i}) SET n.seen = true");

    private static final List<String> SUMMARIES =
            List.of(
                    "MATCH (n:Place) RETURN n.size, count(*)",
                    "MATCH (n:Reading) RETURN n.site, count(*), sum(n.key), max(n.level)",
                    "MATCH (n:Reading) WHERE n.level > 50000 RETURN n.key ORDER BY n.time DESC LIMIT 10",
                    "MATCH (n:Reading) WHERE n.level >= 500 AND n.level < 900 RETURN count(*), sum(n.key)",
                    "MATCH (n:Reading) RETURN n.key, n.time ORDER BY n.time DESC, n.key LIMIT 10");

    private static final List<String> LOOKUPS =
            List.of(
                    "MATCH (n:Place {id: $id}) RETURN n.id, n.size, n.kind",
                    "MATCH (:Place {id: $id})-->(n:Place) RETURN n.id",
                    "MATCH (:Place {id: $id})-->()-->(n:Place) WITH DISTINCT n.id AS id RETURN count(id), sum(id)",
                    "MATCH (:Place {id: $id})-[*1..2]->(n:Place) WITH DISTINCT n RETURN count(*), max(n.kind)",
                    "CREATE (n:Visit {id: $id}) RETURN n.id",
                    "MATCH (a:Place {id: $id}), (b:Place {id: $other}) CREATE (a)-[:NEAR]->(b)");

    private static final int SUMMARY_ROUNDS = 140;
    private static final int UNCACHED_ROUNDS = 80;
    private static final int LOOKUP_ROUNDS = 1000;
    private static final int ROUNDS_PER_EXPLICIT_TRANSACTION = 10;

    private Training() {}

    /// Fills the server's import directory, and runs everything, whatever fails on the way.
    ///
    /// @param shrink divides the rows and the rounds
    /// @return the statements that failed, each with its message
    public static Map<String, String> run(InetSocketAddress server, Path importDirectory, int shrink)
            throws IOException {
        TrainingFiles.writeTo(importDirectory, shrink);
        Map<String, String> failures = new LinkedHashMap<>();
        var random = new SplittableRandom(2);
        try (var client = new TrainingClient(server)) {
            runAll(client, IMPORTS, Map.of(), false, failures);
            runAll(client, SCANS, Map.of(), false, failures);
            for (int round = 0; round < SUMMARY_ROUNDS / shrink; round++) {
                runAll(client, SUMMARIES, Map.of(), false, failures);
                // This drops the cached columns, so that reading from records is trained too.
                if (round < UNCACHED_ROUNDS) {
                    runAll(client, List.of("FREE MEMORY"), Map.of(), false, failures);
                }
            }
            for (int round = 0; round < LOOKUP_ROUNDS / shrink; round++) {
                Map<String, Object> parameters =
                        Map.of(
                                "id",
                                random.nextLong(TrainingFiles.PLACES),
                                "other",
                                random.nextLong(TrainingFiles.PLACES));
                runAll(client, LOOKUPS, parameters, round % ROUNDS_PER_EXPLICIT_TRANSACTION == 0, failures);
            }
        }
        return failures;
    }

    private static void runAll(
            TrainingClient client,
            List<String> statements,
            Map<String, Object> parameters,
            boolean inTransaction,
            Map<String, String> failures)
            throws IOException {
        for (String statement : statements) {
            String failure = client.run(statement, parameters, inTransaction);
            if (failure != null) {
                failures.put(statement, failure);
            }
        }
    }
}
