package dev.weft.server.console;

import static dev.weft.server.console.Caller.at;
import static dev.weft.server.console.Caller.json;
import static dev.weft.server.console.Caller.text;
import static dev.weft.server.console.ConsoleServer.ENDLESS;
import static dev.weft.server.console.ConsoleServer.await;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;

import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/// Running statements through the console's requests.
@Timeout(60)
class StatementsTest {
    @AutoClose private final ConsoleServer server;
    private final Caller caller;

    StatementsTest(@TempDir Path uploads) throws IOException {
        server = new ConsoleServer(uploads);
        caller = new Caller(server);
    }

    @Test
    void valuesAreExactTexts() throws Exception {
        assertThat(at(caller.query("RETURN 9223372036854775807, 1.0, null, 'null', [1, {a: 'b'}]"), "result.rows.0"))
                .isEqualTo(
                        json(
                                """
                        [{kind: number, text: '9223372036854775807', cut: false}, {kind: number, text: '1.0', cut: false},
                         {kind: 'null', text: 'null', cut: false}, {kind: text, text: 'null', cut: false},
                         {kind: other, text: "[1, {a: 'b'}]", cut: false}]
                        """));
    }

    @Test
    void aCappedWriteCommitsWhole() throws Exception {
        JsonElement result = at(caller.query("UNWIND range(1, 5000) AS i CREATE (n:N {i: i}) RETURN n"), "result");
        assertThat(at(result, "rows").getAsJsonArray()).hasSize(Answer.MOST_ROWS);
        assertThat(at(result, "graph.nodes").getAsJsonArray()).hasSize(Drawing.MOST_NODES);
        assertThat(List.of(text(result, "moreRows"), text(result, "graph.capped"))).containsOnly("true");
        assertThat(at(result, "counters.0")).isEqualTo(json("{name: 'nodes created', value: 5000}"));
        assertThat(server.count("(:N)")).isEqualTo(5000);
    }

    @Test
    void onlyAResultWithMoreRowsIsCalledCapped() throws Exception {
        assertThat(text(caller.query("UNWIND range(1, 1000) AS i RETURN i"), "result.moreRows")).isEqualTo("false");
        assertThat(text(caller.query("UNWIND range(1, 1000000000000) AS i RETURN i"), "result.moreRows"))
                .isEqualTo("true");
    }

    @Test
    void hugeValuesAreCutBetweenCharacters() throws Exception {
        server.database.query("CREATE (:N {text: $text})", Map.of("text", "a" + "😀".repeat(100_000))).close();
        JsonElement result = at(caller.query("MATCH (n) UNWIND range(1, 500) AS i RETURN n.text, [n, n], n"), "result");
        assertThat(text(result, "rows.0.0.text")).isEqualTo("a" + "😀".repeat(4999));
        assertThat(List.of("rows.0.0.cut", "rows.0.1.cut", "graph.nodes.0.properties.0.value.cut", "moreRows"))
                .allMatch(path -> at(result, path).getAsBoolean());
        assertThat(result.toString().length()).isLessThan(1_100_000);
    }

    @Test
    void aRelationshipBringsItsEnds() throws Exception {
        JsonElement graph = at(caller.query("CREATE ()-[r:R]->(b:B) RETURN {deep: [r]}, b"), "result.graph");
        assertThat(text(graph, "nodes.0.unread")).isEqualTo("true");
        assertThat(text(graph, "nodes.1.labels.0")).isEqualTo("B");
        assertThat(text(graph, "relationships.0.end")).isEqualTo(text(graph, "nodes.1.id"));
    }

    @Test
    void failuresAndPiecesHaveTheirPlaces() throws Exception {
        assertThat(caller.call("split", Map.of("script", "// RETURN x\nRETURN x; RETURN ';'")))
                .isEqualTo(
                        json("[{start: 12, line: 2, text: 'RETURN x'}, {start: 22, line: 2, text: \"RETURN ';'\"}]"));
        JsonElement failure = at(caller.query("RETURN x"), "failure");
        assertThat(text(failure, "code")).isEqualTo("Neo.ClientError.Statement.SyntaxError");
        assertThat(text(failure, "offset")).isEqualTo("7");
    }

    @Test
    void explainRunsNothingAndProfileCountsEveryRow() throws Exception {
        assertThat(text(caller.query("EXPLAIN CREATE ()"), "result.wrote")).isEqualTo("false");
        assertThat(server.count("()")).isZero();
        assertThat(text(caller.query("PROFILE UNWIND range(1, 5000) AS i RETURN i"), "result.plan.0.rows"))
                .isEqualTo("5000");
    }

    @Test
    void cancellingStopsAndRollsBack() throws Exception {
        try (BufferedReader lines = caller.start("CREATE (n) WITH n " + ENDLESS)) {
            caller.call("cancel", json(lines.readLine()));
            assertThat(text(json(lines.lines().toList().getLast()), "failure.code")).endsWith("Terminated");
        }
        assertThat(server.count("()")).isZero();
    }

    @Test
    void aLostClientStopsItsStatement() throws Exception {
        try (BufferedReader _ = caller.start(ENDLESS)) {
            await(() -> server.isRunning(ENDLESS));
            assertThat(text(caller.call("status", ""), "transactions.0.statement")).isEqualTo(ENDLESS);
        }
        await(() -> !server.isRunning(ENDLESS));
    }

    @Test
    void theSchemaCountsAnyName() throws Exception {
        server.run("CREATE (:`a``) %s \\u0060`)-[:R]->(:B), (:B)");
        server.run("CREATE INDEX byKey FOR (b:B) ON (b.key)");
        assertThat(at(caller.call("schema", ""), "result"))
                .isEqualTo(
                        json(
                                """
                        {nodes: 3, relationships: 1,
                         labels: {total: 2, first: [{name: B, count: 2}, {name: 'a`) %s \\\\u0060', count: 1}]},
                         types: {total: 1, first: [{name: R, count: 1}]},
                         indexes: {total: 1, first: [{name: byKey, type: RANGE, owners: [B], properties: [key]}]},
                         constraints: {total: 0, first: []}}
                        """));
    }

    @Test
    void malformedRequestsAreRefused() throws Exception {
        for (String body :
                List.of(
                        "",
                        "[]",
                        "{",
                        "{}",
                        "{\"statement\": 1}",
                        "{\"statement\": \"\", \"parameters\": 1}",
                        "[".repeat(10_000))) {
            assertThat(caller.post("query", body).statusCode()).as(body).isEqualTo(400);
        }
        assertThat(caller.post("query", " ".repeat(Json.LARGEST_REQUEST + 1)).body()).contains("1 MB");
        assertThat(caller.get("api/query").statusCode()).isEqualTo(405);
        for (String path :
                List.of("other", "assets/missing.js", "assets/Console.class", "assets/..%2Fconsole%2Fapi.js")) {
            assertThat(caller.get(path).statusCode()).as(path).isEqualTo(404);
        }
    }
}
