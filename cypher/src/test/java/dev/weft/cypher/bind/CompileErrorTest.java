package dev.weft.cypher.bind;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.Position;
import dev.weft.engine.error.WeftException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/// In each statement, `»` marks the place that the error must point at.
class CompileErrorTest {
    @ParameterizedTest
    @CsvSource(
            delimiterString = " => ",
            quoteCharacter = '~',
            textBlock =
                    """
        » => expected a statement
        MATCH (n) »RETRUN n => Did you mean `RETURN`?
        MATCH (n »RETURN n => ')'
        RETURN 1 +» => Invalid input '': expected an expression
        RETURN [1, 2 »3] => expected an operator, ']' or ','
        RETURN n.»+ => expected a name
        RETURN 1; »RETURN 2 => the end of the statement
        RETURN '🙂' + »'open => never closed
        RETURN »9223372036854775808 => integer is too large
        RETURN »1e999 => too large
        RETURN »12ab => invalid literal number
        RETURN »1.5d => invalid literal number
        RETURN »'\\u12' => four hexadecimal digits
        MATCH (n:»A:B|C) RETURN n => Mixing
        RETURN 1 AS a UNION RETURN 1 AS a »UNION ALL RETURN 1 AS a => Invalid combination
        RETURN 1 AS a UNION »RETURN 1 AS b => same return column names
        LOAD CSV FROM 'f' AS r FIELDTERMINATOR »';;' RETURN r => one character
        MATCH (person) RETURN »persno => not defined. Did you mean `person`?
        RETURN »toIntger(1) => Did you mean `toInteger`?
        RETURN »toInteger() => Insufficient parameters
        RETURN toUpper(»1) => Type mismatch
        RETURN »'a' % 2 => expected Float or Integer but was String
        MATCH (n) WHERE »n RETURN n => expected Boolean but was Node
        MATCH (n)-[»n]->() RETURN n => conflicting type Node
        MATCH (n) CREATE (»n:L) => already declared
        CREATE ()»-[:T]-() => Only directed
        MERGE (n »$map) => Parameter maps
        CREATE (n) »MATCH (m) RETURN m => WITH is required
        »MATCH (n) => cannot conclude
        MATCH (n) WHERE »count(n) > 1 RETURN n => Invalid use of aggregating function
        MATCH (n) RETURN »n.k + count(*) => implicit grouping
        MATCH (n) RETURN count(*) + COUNT { (»n)--() } => implicit grouping
        MATCH (n) RETURN DISTINCT n.a ORDER BY »n.b => not defined
        MATCH (n) RETURN n LIMIT »n.k => refer to variables
        RETURN 1 SKIP »-1 => non-negative
        MATCH (n) WITH »n.k RETURN 1 => must be aliased
        MATCH (n) WHERE (n)-->(»m) RETURN n => cannot introduce
        MATCH (n) RETURN »(n)-->() => only be used as a condition
        WITH 1 AS a CALL () { RETURN »a AS b } RETURN b => not defined
        WITH 1 AS a CALL { »WITH a AS b RETURN b } RETURN b => Importing WITH
        WITH 1 AS a RETURN COUNT { WITH »2 AS a RETURN a } => shadowing
        MATCH (n {id: {id»}}) RETURN n => written $name
        MATCH (n) RETURN n.k, count(*) »GROUP BY n.k => no GROUP BY
        MATCH (n) WHERE n.k »NOT IN [1] RETURN n => NOT comes before
        MATCH (n) WHERE n.k IN (1», 2) RETURN n => square brackets
        MATCH (n)-»>(m) RETURN n => two hyphens
        MATCH (n:Big »Town) RETURN n => backticks
        MATCH (n:Town »RETURN n => The '(' at 1:7 may lack its ')'
        TERMINATE TRANSACTIONS » => expected a parameter, a string or '['
        MATCH (n) RETURN »size((n)--()) => write COUNT {
        MATCH (n)-->(m) WITH n RETURN »m => out of scope here
        RETURN »toInt('1') => Use toInteger()
        RETURN »apoc.none() => only a part of APOC
        RETURN [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 1, 2, 3, 4, 5], »x => not defined
        RETURN [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 1, 2, 3, 4, 5,»] => expected an expression
        RETURN [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 1, 2, 3, 4, »9223372036854775808] => too large
        RETURN EXISTS { »CREATE () } => cannot contain any updates
        """)
    void pointsAtWhatIsWrong(String marked, String message) {
        assertFails(marked, ErrorCode.SYNTAX, message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "MATCH (a)-[*BFS »(r, n, p | size(p) < 3)]->(b) RETURN b",
                "»STORAGE MODE ON_DISK_TRANSACTIONAL",
                "»GRANT MATCH {*} ON GRAPH * TO reader"
            })
    void refusesByNameWhatItOnlyParses(String marked) {
        assertFails(marked, ErrorCode.UNSUPPORTED, "is not supported");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "MATCH (a)–[:R]—>(b) WHERE (b)<––() RETURN a",
                "MATCH (case) WITH case WHERE case.k > 0 RETURN case {.k}, CASE WHEN true THEN 2 END"
            })
    void takesWhatOnlyLooksWrong(String statement) {
        assertThatCode(() -> Binder.bind(statement)).doesNotThrowAnyException();
    }

    @Test
    void suggestsAProcedure() {
        assertFails(
                "CALL »db.lables() YIELD label RETURN label",
                ErrorCode.PROCEDURE_NOT_FOUND,
                "Did you mean `db.labels`?");
    }

    @Test
    void showsTheLineWithACaret() {
        WeftException error =
                catchThrowableOfType(WeftException.class, () -> Binder.bind("MATCH (n)\r\nRETURN m\r\nLIMIT 1"));
        assertThat(error.position()).isEqualTo(new Position(18, 2, 8));
        assertThat(error)
                .hasMessage(
                        """
            Variable `m` not defined (line 2, column 8 (offset: 18))
            "RETURN m"
                    ^""");
    }

    /// A statement with pieces cut out and moved about binds, or fails as a user's error with a place.
    @Test
    void survivesDamagedStatements() {
        List<String> words =
                ClauseBindingTest.statements()
                        .flatMap(each -> Stream.of(((String) each.get()[0]).split("\\b")))
                        .toList();
        SplittableRandom random = new SplittableRandom(1);
        ClauseBindingTest.statements()
                .forEach(
                        each -> {
                            for (int round = 0; round < 100; round++) {
                                List<String> damaged = new ArrayList<>(List.of(((String) each.get()[0]).split("\\b")));
                                damaged.set(
                                        random.nextInt(damaged.size()),
                                        random.nextBoolean() ? "" : words.get(random.nextInt(words.size())));
                                try {
                                    assertThat(Binder.bind(String.join("", damaged))).isNotNull();
                                } catch (WeftException e) {
                                    assertThat(e.position()).isNotNull();
                                }
                            }
                        });
    }

    private static void assertFails(String marked, ErrorCode code, String message) {
        WeftException error = catchThrowableOfType(WeftException.class, () -> Binder.bind(marked.replace("»", "")));
        assertThat(error).hasMessageContaining(message);
        assertThat(error.code()).isEqualTo(code);
        assertThat(error.position().offset()).as(error.getMessage()).isEqualTo(marked.indexOf('»'));
    }
}
