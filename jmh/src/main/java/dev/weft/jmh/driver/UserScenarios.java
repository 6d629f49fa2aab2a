package dev.weft.jmh.driver;

import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Driver;
import org.neo4j.driver.Result;
import org.neo4j.driver.Session;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/// Small queries and one large result, on a million users of whom some have friends.
final class UserScenarios {
    private static final int USERS = 1_000_000;
    private static final int USERS_PER_SOCIABLE = 50;
    private static final int FRIENDS_EACH = 20;
    private static final int ROWS_PER_TRANSACTION = 50_000;
    private static final String IMPORTED_FILE = "driver-benchmark.csv";
    private static final String FIND_NODE = "MATCH (n:User {id: $id}) RETURN n.id, n.completion, n.gender, n.age";

    private final int users;

    /// The users before this one have friends, among each other.
    private final int sociable;

    UserScenarios(double effort) {
        users = (int) (USERS * effort);
        sociable = users / USERS_PER_SOCIABLE;
    }

    int count() {
        return users;
    }

    void load(Driver driver) {
        try (Session session = driver.session()) {
            session.run("CREATE CONSTRAINT FOR (n:User) REQUIRE n.id IS UNIQUE").consume();
            repeat(
                    session,
                    users,
                    "CREATE (:User {id: i, completion: i % 101, gender: ['man', 'woman'][i % 2], age: i % 83})");
            repeat(
                    session,
                    sociable * FRIENDS_EACH,
                    """
                    MATCH (a:User {id: i % $sociable}), (b:User {id: (i * 2654435761 % 4294967291) % $sociable})
                    CREATE (a)-[:FRIEND]->(b)""");
        }
    }

    List<Scenario> all(@Nullable Path importDirectory) throws IOException {
        List<Scenario> scenarios =
                new ArrayList<>(
                        List.of(
                                new Scenario("point_reads_16", 16, this::findNode),
                                new Scenario("point_reads_4", 4, this::findNode),
                                new Scenario("point_reads_1", 1, this::findNode),
                                new Scenario("literals", 4, this::findNodeByLiteral),
                                new Scenario("hop1", 1, this::hop1),
                                new Scenario("mix_90_10", 4, this::readOrWrite),
                                new Scenario("insert_node", 1, this::insertNode),
                                new Scenario("insert_edge", 1, this::insertEdge),
                                new Scenario("stream_nodes", 1, this::streamNodes),
                                new Scenario("reads_beside_hop4", 1, this::findNode, this::hop4)));
        if (importDirectory != null) {
            Path file = importDirectory.resolve(IMPORTED_FILE);
            Files.write(file, IntStream.range(0, users / 4).mapToObj(i -> i + ",name " + i + "," + i % 83).toList());
            file.toFile().deleteOnExit();
            scenarios.add(new Scenario("reads_beside_import", 1, this::findNode, this::importFile));
        }
        return scenarios;
    }

    private long findNode(Session session, RandomGenerator random) {
        return rows(session.run(FIND_NODE, Map.of("id", random.nextInt(users))));
    }

    private long findNodeByLiteral(Session session, RandomGenerator random) {
        return rows(session.run(FIND_NODE.replace("$id", Integer.toString(random.nextInt(users)))));
    }

    private long hop1(Session session, RandomGenerator random) {
        return rows(
                session.run(
                        "MATCH (s:User {id: $id})-[:FRIEND]->(n:User) RETURN n.id",
                        Map.of("id", random.nextInt(sociable))));
    }

    private long readOrWrite(Session session, RandomGenerator random) {
        if (random.nextInt(10) > 0) {
            return findNode(session, random);
        }
        return rows(
                session.run(
                        "MATCH (n:User {id: $id}) SET n.completion = $completion RETURN n.id",
                        Map.of("id", random.nextInt(users), "completion", random.nextInt(101))));
    }

    private long insertNode(Session session, RandomGenerator random) {
        return rows(session.run("CREATE (n:UserTemp {id: $id}) RETURN n.id", Map.of("id", random.nextInt(users))));
    }

    private long insertEdge(Session session, RandomGenerator random) {
        return rows(
                session.run(
                        "MATCH (a:User {id: $id}), (b:User {id: $other}) CREATE (a)-[:Temp]->(b) RETURN a.id",
                        Map.of("id", random.nextInt(users), "other", random.nextInt(users))));
    }

    private long streamNodes(Session session, RandomGenerator random) {
        return rows(session.run("MATCH (n:User) RETURN n"));
    }

    private long hop4(Session session, RandomGenerator random) {
        return rows(
                session.run(
                        """
                        MATCH (s:User) WHERE s.id IN range($id, $id + 9)
                        MATCH (s)-[:FRIEND]->()-[:FRIEND]->()-[:FRIEND]->()-[:FRIEND]->(n:User)
                        RETURN n.age, count(*)""",
                        Map.of("id", random.nextInt(sociable))));
    }

    private long importFile(Session session, RandomGenerator random) {
        return session.run(
                        """
                        LOAD CSV FROM $file AS row
                        CREATE (:Imported {id: toInteger(row[0]), name: row[1], age: toInteger(row[2])})""",
                        Map.of("file", "file:///" + IMPORTED_FILE))
                .consume()
                .counters()
                .nodesCreated();
    }

    private void repeat(Session session, int times, String clauses) {
        for (int first = 0; first < times; first += ROWS_PER_TRANSACTION) {
            int last = Math.min(times, first + ROWS_PER_TRANSACTION) - 1;
            session.run(
                            "UNWIND range($first, $last) AS i " + clauses,
                            Map.of("first", first, "last", last, "sociable", sociable))
                    .consume();
        }
    }

    private static long rows(Result result) {
        long rows = 0;
        for (; result.hasNext(); rows++) {
            result.next();
        }
        return rows;
    }
}
