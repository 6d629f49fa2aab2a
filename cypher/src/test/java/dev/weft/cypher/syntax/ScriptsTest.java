package dev.weft.cypher.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

class ScriptsTest {
    @Test
    void splitsOnlyAtSemicolonsBetweenStatements() {
        assertThat(Scripts.split("// a;\nRETURN ';🙂' /* ; */ AS `;`;; \n RETURN 2 // b;\n; /* end */"))
                .containsExactly("RETURN ';🙂' /* ; */ AS `;`", "RETURN 2");
        assertThat(Scripts.split("RETURN 1;RETURN 2")).containsExactly("RETURN 1", "RETURN 2");
        assertThat(Scripts.split(" ; ")).isEmpty();
    }

    @Test
    void aShellCommandEndsWithItsLine() {
        assertThat(Scripts.pieces("\n:begin // go\nMATCH (n\n:A) RETURN '🙂'; :commit\n:source it's\nRETURN 1"))
                .containsExactly(
                        new Scripts.Piece(1, 2, ":begin"),
                        new Scripts.Piece(14, 3, "MATCH (n\n:A) RETURN '🙂'"),
                        new Scripts.Piece(39, 4, ":commit"),
                        new Scripts.Piece(47, 5, ":source it's\n"),
                        new Scripts.Piece(60, 6, "RETURN 1"));
    }

    @Test
    void lexingLineByLineSplitsAsLexingTheWholeDoes() {
        String[] parts = {"a", "🙂", " ", "\n", "\r\n", ";", ";", "'", "\"", "`", "\\", "/*", "*/", "//", "$"};
        var random = new Random(9);
        for (int round = 0; round < 3000; round++) {
            String script = random.ints(14, 0, parts.length).mapToObj(i -> parts[i]).collect(Collectors.joining());
            List<Scripts.Piece> expected = new ArrayList<>();
            List<Lexeme> tokens = Lexeme.scan(script);
            for (int first = 0, next = 0; next <= tokens.size(); next++) {
                if (next == tokens.size() || tokens.get(next).is(";")) {
                    if (next > first) {
                        String before = script.substring(0, tokens.get(first).start());
                        expected.add(
                                new Scripts.Piece(
                                        before.codePointCount(0, before.length()),
                                        before.split("\n", -1).length,
                                        script.substring(before.length(), tokens.get(next - 1).end())));
                    }
                    first = next + 1;
                }
            }
            assertThat(Scripts.pieces(script)).as(script).isEqualTo(expected);
        }
    }

    @Test
    void neverRunsWhatFollowsAnUnclosedQuote() {
        assertThat(Scripts.split("RETURN 1; RETURN 'a; MATCH (n) DELETE n"))
                .containsExactly("RETURN 1", "RETURN 'a; MATCH (n) DELETE n");
    }
}
