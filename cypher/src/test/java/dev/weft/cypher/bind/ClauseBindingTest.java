package dev.weft.cypher.bind;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.weft.cypher.bound.Listing;
import dev.weft.cypher.bound.Statement;
import dev.weft.cypher.bound.Step;
import dev.weft.importer.source.FileFormat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

class ClauseBindingTest {
    private static final String LOAD = "LOAD CSV WITH HEADERS FROM 'f' AS row ";

    /// Each statement is followed by its steps.
    static Stream<Arguments> statements() {
        List<String> lines =
                """
            MATCH (a:A:B {k: 1})<-[:T|U]-(b), (b)--(a) WHERE a.x AND (b.x AND b.y) RETURN a AS c
                match a INCOMING[T, U] b, b BOTH[] a if a:A, a:B, a.k = 1, a.x, b.x, b.y
            OPTIONAL MATCH p = (a)-[r:!T*2.. {k: 1}]->(b) RETURN a
                optional a OUTGOING[]*2.. ALL[NOT r:T, r.k = 1] b
            MATCH p = (a)-[r WHERE r.k > 1]->{,3}(b) RETURN p
                match a OUTGOING[]*0..3 ALL[r.k > 1] b as p := (a)-[r]-()
            MATCH shortestPath((a)-[rs*]-(b)) WHERE none(r IN rs WHERE r.shut) AND a.k RETURN a
                match a BOTH[]*1.. ANY_SHORTEST[let(r = rs | NOT r.shut)] b if a.k
            MATCH (case:Case)-[when]->(order) RETURN case.k AS where ORDER BY when DESC, where
                match case OUTGOING[] order if case:Case; project where := case.k; sort when desc, where
            MATCH (n) WITH n.k AS k ORDER BY n.x SKIP 1 LIMIT 2 WHERE n.y RETURN k
                match n; project k := n.k; project sort key := n.x; sort sort key; page 1, 2; filter n.y
            MATCH (n) RETURN n.k, n.k + count(*) AS c ORDER BY n.k + COUNT(*) DESC
                match n; project n.k := n.k; group [n.k] [count()]; project c := n.k + count; sort c desc
            MATCH (n) RETURN DISTINCT n AS a, n AS b ORDER BY n.k
                match n; group [n] []; project sort key := n.k; sort sort key
            MATCH (n) RETURN n.k AS n ORDER BY n.k + 1
                match n; project n := n.k; project sort key := n.k + 1; sort sort key
            MATCH () WITH DISTINCT * FINISH
                match anon_0; page 1
            RETURN 1 AS a UNION RETURN 2 AS a
                union {project a := 1}, {project a := 2}; group [a] []
            UNWIND $l AS k OPTIONAL CALL (k) { RETURN k AS j } RETURN j
                unwind $l; call {project j := k} [j]
            FOREACH (x IN $l | CREATE (a:$(x) $map)<-[:T]-(b) SET a.k = x REMOVE b:B)
                call {unwind $l; call {create a[x]$map, b[]{}, b-"T"->a{}; update a, "k", x; update b, "B"} []} []
            MATCH (a) MERGE p = (a)-[r:T {k: 1}]-(b:B) RETURN p
                match a; merge a BOTH[T] b if b:B, r.k = 1 or b["B"]{}, a-"T"->b{k: 1}; project p := (a)-[r]-()
            SHOW RANGE INDEXES YIELD name AS n WHERE n > 'a' RETURN count(*) AS c
                show; filter type IN ["RANGE"]; filter name > "a"; group [] [count()]
            """
                        .lines()
                        .toList();
        return IntStream.range(0, lines.size() / 2)
                .mapToObj(i -> arguments(lines.get(2 * i), lines.get(2 * i + 1).strip()));
    }

    @ParameterizedTest
    @MethodSource("statements")
    void lowers(String statement, String steps) {
        assertThat(StepText.of(statement).replace('\'', '"')).isEqualTo(steps);
    }

    @ParameterizedTest
    @CsvSource(
            delimiterString = " => ",
            quoteCharacter = '~',
            textBlock =
                    """
        RETURN row.a, row['b'], row.a + 1 => load [row.a, row.b]
        WITH row AS r WHERE r.a WITH * RETURN r {.b} => load [row.a, row.b]
        CALL { WITH row CREATE ({k: row.a}) } RETURN EXISTS { ({k: row.b}) } => load [row.a, row.b]
        CALL (row) { MATCH (n) WITH count(n) AS c RETURN c + row.a AS d } RETURN d => load [row.a]
        RETURN [row IN $l | row.a] => load []
        RETURN row[$key] => load [] whole
        CREATE (n) SET n = row, n.a = row.a => load [row.a] whole
        WITH DISTINCT row RETURN row.a => load [] whole
        """)
    void readsOnlyTheFieldsThatAreUsed(String rest, String load) {
        assertThat(StepText.of(LOAD + rest)).startsWith(load + ";");
    }

    @Test
    void readsFieldsByIndexWhenThereIsNoHeader() {
        assertThat(StepText.of("LOAD CSV FROM 'f' AS row RETURN row[3]")).startsWith("load [row[3]];");
        assertThat(StepText.of("LOAD CSV FROM 'f' AS row RETURN row[-1]")).startsWith("load [] whole;");
    }

    @Test
    void knowsTheLineOnlyUntilRowsAreGrouped() {
        assertThat(StepText.of(LOAD + "WITH DISTINCT linenumber() AS a RETURN linenumber() AS b"))
                .isEqualTo("load []; project a := linenumber(); group [a] []; project b := null");
    }

    @Test
    void keepsTheOptionsOfBothSyntaxes() {
        assertThat(syntax(LOAD + "IGNORE EXTRA ESCAPE '\\\\' FIELDTERMINATOR ';' ENCODING 'UTF-16' FINISH"))
                .isEqualTo(
                        new Step.CsvSyntax(
                                FileFormat.CSV, true, false, ";", null, "\\", "UTF-16", null, true, false, 0));
        assertThat(syntax("LOAD CSV FROM 'f' NO HEADER IGNORE BAD DELIMITER '::' QUOTE '|' NULLIF '' AS row FINISH"))
                .isEqualTo(new Step.CsvSyntax(FileFormat.CSV, false, true, "::", "|", null, null, "", false, true, 0));
        assertThat(syntax(LOAD + "NULLIF '-' IGNORE 1 ROW QUOTE '|' IGNORE BAD FINISH"))
                .isEqualTo(new Step.CsvSyntax(FileFormat.CSV, true, false, null, "|", null, null, "-", false, true, 1));
        assertThat(syntax("LOAD jsonl FROM 'f' AS json ENCODING 'UTF-16' RETURN json.parquet"))
                .isEqualTo(
                        new Step.CsvSyntax(
                                FileFormat.JSONL, true, false, null, null, null, "UTF-16", null, false, false, 0));
    }

    @Test
    void namesColumnsAsTheyWereWritten() {
        Statement.Query query = StepText.query("CYPHER 5 MATCH (b), (a) RETURN *, ( 1 +a.x ), $p AS `x``y`;");
        assertThat(query.columns()).extracting(Statement.Output::name).containsExactly("a", "b", "( 1 +a.x )", "x`y");
        assertThat(query.parameters()).containsExactly("p");
        assertThat(StepText.query("SHOW CONSTRAINTS").columns())
                .extracting(Statement.Output::name)
                .isEqualTo(Listing.CONSTRAINTS.briefColumns());
    }

    private static Step.CsvSyntax syntax(String statement) {
        return ((Step.LoadCsv) StepText.query(statement).steps().getFirst()).syntax();
    }
}
