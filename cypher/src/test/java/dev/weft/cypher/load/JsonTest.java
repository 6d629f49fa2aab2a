package dev.weft.cypher.load;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

class JsonTest extends LoadFixture {
    private static final String LINES = "LOAD JSONL FROM 'a' AS row ";
    private static final String ARRAY = "LOAD JSON FROM 'a' AS row ";

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            textBlock =
                    """
                    -9223372036854775808 | -9223372036854775808
                    9223372036854775808 | '9223372036854775808'
                    1.0 | 1.0
                    1e2 | 100.0
                    0.10000000000000001 | 0.1
                    0.10000000000000000555 | 0.1
                    12345678901234567890.12 | '12345678901234567890.12'
                    1e400 | '1e400'
                    -1e-400 | '-1e-400'
                    -Infinity | -1.0 / 0
                    "Zo\\u00eb ✓\\n" | 'Zoë ✓\\n'
                    "" | ''
                    true | true
                    null | null
                    [1, "a", [null]] | [1, 'a', [null]]
                    {"b": {}, "a": 1} | {b: {}, a: 1}
                    """)
    void eachValueIsKeptWithoutLoss(String json, String cypher) throws IOException {
        List<Object> expected = values("RETURN " + cypher);
        write("a", "{\"skipped\": [{}], \"v\": " + json + "}");
        assertThat(values(LINES + "RETURN row.v")).isEqualTo(expected);
        assertThat(values(LINES + "RETURN row['' + 'v']")).isEqualTo(expected);
        write("a", "\uFEFF [\n{\"v\":\n" + json + "}]\n");
        assertThat(values(ARRAY + "RETURN row.v")).isEqualTo(expected);
    }

    @Test
    void eachObjectIsMatchedByItself() throws IOException {
        write("a", "{\"id\": 1}\n\n{\" ID\": \"x\"}\r\n{\"Id\": 0, \"ID\": 0, \"id\": 3.5, \"iD\": 0}\n{}");
        assertThat(rows(LINES + "RETURN linenumber(), row.id")).hasToString("[[1, 1], [3, x], [4, 3.5], [5, null]]");
        assertThat(values(LINES + "RETURN keys(row)").get(2)).isEqualTo(List.of("Id", "ID", "id", "iD"));
        assertThat(notices(LINES + "RETURN row.id, row.gone"))
                .containsExactlyInAnyOrder(
                        "'a': the query reads 'id' from the key ' ID'.",
                        "'a': no object that was read has 'gone', which the query reads as null.");
        assertThat(failure(LINES + "RETURN row.` id`")).startsWith("'a', line 4: ' id' could mean the key 'Id' or");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void threadsShareLinesAndAnArrayStreams(String lineBreak) throws IOException {
        List<String> objects = IntStream.range(0, 100_000).mapToObj("{\"id\":%s,\"t\":\"\\\"\"}"::formatted).toList();
        write("a", String.join(lineBreak, objects));
        assertThat(values(LINES + "RETURN row.id")).isEqualTo(LongStream.range(0, 100_000).boxed().toList());
        assertThat(values(LINES + "RETURN collect(DISTINCT linenumber() - row.id)")).containsExactly(List.of(1L));
        assertThat(failure(LINES + "RETURN 1 / (row.id - 70500)")).startsWith("'a', line 70501: ");
        assertThat(values("UNWIND ['a', 'a'] AS f LOAD JSONL FROM f AS row RETURN count(row.t)"))
                .containsExactly(200_000L);
        write("a", "[" + String.join("," + lineBreak, objects) + "]");
        assertThat(values(ARRAY + "RETURN collect(DISTINCT linenumber() - row.id)")).containsExactly(List.of(1L));
        assertThat(failure(ARRAY + "RETURN 1 / (row.id - 70500)")).startsWith("'a', line 70501: ");
        assertThat(values("UNWIND ['a', 'a'] AS f LOAD JSON FROM f AS row RETURN count(row.t)"))
                .containsExactly(200_000L);
    }

    @Test
    void findsTheRowsWithinAnObject() throws IOException {
        write(
                "a",
                """
                {"tags": [1, [{}]], "errors": [], "page": {"items": [{"v": 1}, {"v": 2}]}, "more": [true]}""");
        assertThat(values(ARRAY + "RETURN row.v")).containsExactly(1L, 2L);
        assertThat(notices(ARRAY + "RETURN row.v"))
                .containsExactly("'a': the rows are the objects of the array '/page/items'.");

        write("a", "{\"total\": 0, \"data\": []}");
        assertThat(values(ARRAY + "RETURN row")).isEmpty();
    }

    @Test
    void storesWholeRows() throws IOException {
        write("a", "[{\"a\": 1, \"b\": [\"x\"]}, {\"c\": true, \"a\": null}]");
        assertThat(values(ARRAY + "CREATE (n) SET n = row RETURN properties(n)"))
                .containsExactly(Map.of("a", 1L, "b", List.of("x")), Map.of("c", true));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            textBlock =
                    """
                    JSONL | {"v":1}/{"v":} | line 2: this is not valid JSON
                    JSONL | {"v":1}/{"v":/1} | line 2: the object does not end on this line
                    JSONL | {"v":1}/{"v":1 | line 2: the object does not end on this line
                    JSONL | {"v":1} {"v":1} | line 1: a second object
                    JSONL | {"v":1}/[1] | line 2: a row must be an object
                    JSONL | {"v":1,"v":2} | the key 'v' twice
                    JSONL | {"v":{"a":1,"a":1}} | the key 'a' twice
                    JSONL | {"v":"\\ud800"} | half of a character
                    JSONL | v,w/1,2 | line 1: this is not valid JSON
                    JSONL | [{"v":1}] | Use LOAD JSON.
                    JSON | {"v":1} | use LOAD JSONL.
                    JSON | [{"v":1},/{"v" | line 2: the JSON stops short
                    JSON | [{"v":1}, | line 1:
                    JSON | [{"v":1},/2] | line 2: a row must be an object
                    JSON | [{"v":1}]/[] | line 2: more follows
                    JSON | ~~ | does not start with '['
                    JSON | {"a":[{"v":1}],/"b":{"c":[{}]}} | line 2: the rows could be either of the arrays '/a', '/b/c'
                    JSON | {"a":[{"v":1}]}/{"a":[]} | line 2: more follows
                    """)
    void saysWhatIsWrongAndWhere(String format, String lines, String message) throws IOException {
        write("a", lines.replace('/', '\n'));
        assertThat(failure("LOAD " + format + " FROM 'a' AS row RETURN row.v")).contains("'a'", message);
    }

    @Test
    void mergeDoesNotTakeAFieldForText() throws IOException {
        write("a", "{\"labels\": [\"A\", \"B\"], \"x\": 1, \"y\": 2.0}\n{\"labels\": \"B\", \"x\": 2, \"y\": 1.0}");
        assertThat(values(LINES + "MERGE (n:$(row.labels)) RETURN count(DISTINCT n)")).containsExactly(1L);
        assertThat(values(LINES + "MERGE (:N {k: row.x}) MERGE (n:N {k: row.y}) RETURN n.k")).containsExactly(2L, 1L);
    }

    @Test
    void statesItsLimits() throws IOException {
        write("a", "{\"v\":" + "[".repeat(63) + "]".repeat(63) + "}");
        assertThat(values(LINES + "RETURN size(row.v)")).containsExactly(1L);
        write("a", "{\"v\":" + "[".repeat(64) + "]".repeat(64) + "}");
        assertThat(failure(LINES + "RETURN row.v")).contains("limit of 64 levels");
        write("a", "{\"v\":" + "1".repeat(1001) + "}");
        assertThat(failure(LINES + "RETURN row.v")).contains("past a limit", "1000").doesNotContain("`");
    }

    @Test
    void takesAnEncoding() throws IOException {
        Files.write(folder.resolve("a"), "{\"v\":\"Zoë\"}".getBytes(StandardCharsets.ISO_8859_1));
        assertThat(failure(LINES + "RETURN row.v")).contains("line 1", "ENCODING");
        assertThat(values(LINES + "ENCODING 'latin1' RETURN row.v")).containsExactly("Zoë");
    }
}
