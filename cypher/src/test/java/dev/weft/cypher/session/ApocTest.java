package dev.weft.cypher.session;

import static org.assertj.core.api.Assertions.assertThat;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.weft.api.TransactionOptions;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.work.Cancellation;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// Each line of `apoc.txt` runs on a small graph of its own.
class ApocTest extends DatabaseFixture {
    private static final String GRAPH =
            """
            CREATE (a:Person {name: 'Ann', born: 1970}), (b:Person:Star {name: 'Bo', tags: ['x']}), (m:Movie {title: 'M'}),
                (a)-[:ACTED {roles: ['r']}]->(m), (b)-[:ACTED {roles: ['s']}]->(m), (a)-[:KNOWS]->(b)""";

    static Stream<String> lines() throws IOException {
        try (var in = requireNonNull(ApocTest.class.getResourceAsStream("apoc.txt"))) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"));
        }
    }

    @ParameterizedTest
    @MethodSource("lines")
    void gives(String line) {
        String[] parts = line.split(" ==> ", 2);
        run(GRAPH);
        run("CREATE CONSTRAINT names FOR (p:Person) REQUIRE p.name IS UNIQUE");
        if (parts[1].startsWith("!")) {
            assertThat(failure(() -> rows(parts[0])).code()).hasToString(parts[1].substring(1));
        } else {
            assertThat(rows(parts[0])).isEqualTo(row("RETURN [" + parts[1] + "]").getFirst());
        }
    }

    @Test
    void aReadTransactionMayChooseAndSetMetadataButNotWrite() {
        var reading = new TransactionOptions(true, false, new Cancellation());
        String reads = "CALL tx.setMetaData({k: 1}) CALL apoc.when(true, 'RETURN 1 AS k') YIELD value RETURN value.k";
        assertThat(database.query(reads, Map.of(), reading).rows()).containsExactly(List.of(1L));
        String writes = "CALL apoc.do.when(true, 'CREATE ()', '')";
        assertThat(failure(() -> database.query(writes, Map.of(), reading)).code()).isEqualTo(ErrorCode.ACCESS_MODE);
    }

    @Test
    void assertsASchemaWholeOrNotAtAll() {
        run("CREATE (:A {k: 1}), (:A {k: 1})");
        run("CALL apoc.schema.assert({A: ['k']}, {B: ['k']})");
        String names =
                "SHOW INDEXES YIELD labelsOrTypes AS labels, type WHERE type = 'RANGE' RETURN labels[0] AS label ORDER BY label";
        assertThat(failure(() -> run("CALL apoc.schema.assert({}, {A: ['k']})")).code())
                .isEqualTo(ErrorCode.CONSTRAINT_CREATION_FAILED);
        assertThat(rows("CALL apoc.schema.assert({}, {}, false)")).isEmpty();
        assertThat(rows(names)).containsExactly(List.of("A"), List.of("B"));
        assertThat(rows("CALL apoc.schema.assert({}, {})")).hasSize(2);
        assertThat(rows(names)).isEmpty();
    }

    @Test
    void readsASampleButCountsEverything() {
        run("UNWIND range(0, 99) AS i CREATE (:N {odd: CASE i WHEN 15 THEN 1 END, even: CASE i WHEN 20 THEN 1 END})");
        run("MATCH (n:N {odd: 1}) CREATE (n)-[:RARE]->(n)");
        assertThat(rows("CALL apoc.meta.data({sample: 10}) YIELD label, property WHERE label = 'N' RETURN property"))
                .containsExactly(List.of("RARE"), List.of("even"));
        assertThat(rows("CALL apoc.meta.data({sample: -1}) YIELD label WHERE label = 'N' RETURN label")).hasSize(3);
    }
}
