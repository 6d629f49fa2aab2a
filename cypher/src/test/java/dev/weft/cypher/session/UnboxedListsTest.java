package dev.weft.cypher.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.Weft;
import dev.weft.api.Settings;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;

/// Whatever a query does with the lists that `split` makes, or with a file's rows, it does to their boxed copies.
class UnboxedListsTest extends DatabaseFixture {
    private static final String LOAD =
            "LOAD CSV WITH HEADERS FROM 'file:///rows.csv' AS row WITH toInteger(row.id) AS id, ";

    @TempDir Path directory;

    @BeforeEach
    void writeAFile() throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        StringBuilder file = new StringBuilder("id,parts\n");
        for (int id = 0; id < 1500; id++) {
            String parts =
                    random.ints(random.nextInt(random.nextInt(20) == 0 ? 30 : 4), 0, 9)
                            .mapToObj(part -> part == 8 ? "é" : "" + part)
                            .collect(Collectors.joining(";"));
            file.append(id).append(',').append(parts).append('\n');
        }
        Files.writeString(directory.resolve("rows.csv"), file);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "RETURN x, size(x), x[1], x[-1], x[1..3], tail(x), '3' IN x, toIntegerList(x)",
                "UNWIND x AS part RETURN id, part, x, part IN x",
                "WHERE id % 3 = 0 RETURN [part IN x WHERE part <> '1' | toFloat(part)], [part IN x | split(part + ';', ';')]",
                "RETURN CASE WHEN id % 3 = 0 THEN [] WHEN id % 3 = 1 THEN x ELSE tail(x) END, coalesce(x, ['none'])",
                "RETURN reduce(all = '', part IN x | all + part), any(part IN x WHERE part > '5'), reduce(same = x, part IN x | same)",
                "RETURN x, id ORDER BY x, id",
                "RETURN x, count(*), min(tail(x)) ORDER BY x",
                "RETURN collect(DISTINCT x)",
                "CREATE (n {x: x, sizes: [part IN x | size(part)]}) SET n.id = id RETURN n.x, n.sizes, n.x[0]",
                "MERGE (n:N {x: coalesce(x, [])}) SET n.last = x WITH DISTINCT n RETURN n.x, n.last ORDER BY n.x"
            })
    void lists(String rest) {
        List<List<Object>> boxed = rowsOf(LOAD + "[] + split(row.parts, ';') AS x " + rest);
        assertThat(rowsOf(LOAD + "split(row.parts, ';') AS x " + rest)).isNotEmpty().isEqualTo(boxed);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "RETURN x, x.parts, x['i' + 'd'], keys(x)",
                "RETURN CASE id % 4 WHEN 0 THEN [] WHEN 1 THEN split(x.parts, ';') WHEN 2 THEN x END",
                "UNWIND [1, 2] AS copy RETURN x, [one IN [x] | one] ORDER BY id DESC, copy",
                "WITH collect(x) AS all RETURN all",
                "WHERE id % 3 > 0 CREATE (n {parts: 'old'}) SET n += x RETURN properties(n)",
                "WITH CASE WHEN id % 9 = 0 THEN {} ELSE x END AS y CREATE (n) SET n = y RETURN properties(n)"
            })
    void wholeRows(String rest) {
        List<List<Object>> boxed = rowsOf(LOAD + "{id: row.id, parts: row.parts} AS x " + rest);
        assertThat(rowsOf(LOAD + "coalesce(row, 0) AS x " + rest)).isNotEmpty().isEqualTo(boxed);
    }

    private List<List<Object>> rowsOf(String statement) {
        database.close();
        database = Weft.inMemory(Settings.defaults().withImportDirectory(directory));
        return database.query(statement).rows();
    }
}
