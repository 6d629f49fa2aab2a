package dev.weft.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.bolt.TestServer;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.neo4j.driver.Driver;
import org.neo4j.driver.EagerResult;
import org.neo4j.driver.GraphDatabase;
import org.neo4j.driver.QueryConfig;
import org.neo4j.driver.Record;
import org.neo4j.driver.RoutingControl;
import org.neo4j.driver.Value;
import org.neo4j.driver.exceptions.ClientException;
import org.neo4j.driver.summary.QueryType;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/// APOC and introspection as frameworks use them: through a driver, in managed transactions.
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ApocDriverTest {
    private final TestServer server = TestServer.start();
    private final Driver driver = GraphDatabase.driver(server.uri());

    @AfterEach
    void disconnect() {
        driver.close();
        server.close();
    }

    @Test
    void buildsAGraphFromDocumentsAndDescribesIt() {
        List<Map<String, Object>> rows =
                IntStream.range(0, 40)
                        .mapToObj(
                                i ->
                                        Map.<String, Object>of(
                                                "id",
                                                i % 20,
                                                "type",
                                                "T" + i % 2,
                                                "properties",
                                                Map.of("name", "n" + i)))
                        .toList();
        EagerResult merged =
                driver.executableQuery(
                                """
                                UNWIND $rows AS row
                                CALL apoc.merge.node([row.type], {id: row.id}, row.properties, {}) YIELD node AS source
                                CALL apoc.merge.node(['Hub'], {id: 0}) YIELD node AS target
                                CALL apoc.merge.relationship(source, 'TO', {}, row.properties, target) YIELD rel
                                RETURN DISTINCT rel""")
                        .withParameters(Map.of("rows", rows))
                        .execute();
        assertThat(merged.summary().queryType()).isEqualTo(QueryType.READ_WRITE);
        assertThat(merged.summary().counters().nodesCreated()).isEqualTo(21);
        assertThat(merged.records()).hasSize(20);

        String elementId = merged.records().getLast().get(0).asRelationship().elementId();
        assertThat(single("MATCH ()-[r]->() WHERE elementId(r) = '" + elementId + "' RETURN r.name").get(0).asString())
                .isEqualTo("n19");
        assertThat(
                        single(
                                        "CALL apoc.meta.data({sample: 1000}) YIELD label, type, other WHERE label = 'T1' AND type = 'RELATIONSHIP' RETURN other")
                                .get(0)
                                .asList())
                .containsExactly("Hub");
        assertThat(single("CALL apoc.meta.graph()").get("nodes").asList(Value::asNode))
                .extracting(node -> node.get("count").asInt())
                .containsExactlyInAnyOrder(10, 10, 1);
    }

    @Test
    void iteratesWithinAManagedTransaction() {
        Record score =
                single(
                        "CALL apoc.periodic.iterate('UNWIND range(-2, 7) AS i RETURN i', 'CREATE ({k: 1 / i})', {batchSize: 4})");
        assertThat(score.get("batch").get("failed").asInt()).isOne();
        assertThat(score.get("committedOperations").asInt())
                .isEqualTo(single("MATCH (n) RETURN count(n)").get(0).asInt())
                .isEqualTo(6);
    }

    @Test
    void refusesToWriteInReadMode() {
        QueryConfig reading = QueryConfig.builder().withRouting(RoutingControl.READ).build();
        for (String call :
                List.of(
                        "merge.node(['A'], {k: 1})",
                        "create.node([], {})",
                        "periodic.iterate('RETURN 1', 'CREATE ()', {})",
                        "schema.assert({}, {})")) {
            assertThatThrownBy(() -> driver.executableQuery("CALL apoc." + call).withConfig(reading).execute())
                    .isInstanceOfSatisfying(
                            ClientException.class,
                            failure -> assertThat(failure.code()).isEqualTo("Neo.ClientError.Statement.AccessMode"));
        }
    }

    @Test
    void answersToolsOnTheSystemDatabase() {
        QueryConfig system = QueryConfig.builder().withDatabase("system").build();
        for (String statement :
                List.of(
                        "CALL dbms.clientConfig()",
                        "CALL dbms.listConfig()",
                        "CALL dbms.listCapabilities()",
                        "SHOW SETTINGS",
                        "SHOW HOME DATABASE YIELD *",
                        "SHOW TRANSACTIONS YIELD *")) {
            assertThat(driver.executableQuery(statement).withConfig(system).execute().records())
                    .as(statement)
                    .isNotEmpty();
        }
        assertThat(single("SHOW DEFAULT DATABASE YIELD databaseID").get(0))
                .isEqualTo(single("CALL db.info()").get("id"));
    }

    private Record single(String statement) {
        List<Record> records = driver.executableQuery(statement).execute().records();
        assertThat(records).hasSize(1);
        return records.getFirst();
    }
}
