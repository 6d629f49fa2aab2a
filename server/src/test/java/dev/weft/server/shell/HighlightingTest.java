package dev.weft.server.shell;

import static org.assertj.core.api.Assertions.assertThat;

import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStyle;
import org.junit.jupiter.api.Test;

import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

class HighlightingTest {
    private static final Map<AttributedStyle, String> LETTERS =
            Map.of(
                    Highlighting.KEYWORD,
                    "k",
                    Highlighting.LABEL,
                    "l",
                    Highlighting.STRING,
                    "s",
                    Highlighting.NUMBER,
                    "n",
                    Highlighting.PARAMETER,
                    "p",
                    Screen.FAINT,
                    "c");

    @Test
    void aWordIsColouredByItsPlace() {
        assertPainted(
                "match (row:Order {limit: null})-[:IN|ON]->(m) /* a */SET m.end = $x + 1.5, m.a = '🙂', m:B, m.b = 'open",
                "kkkkk      lllll         kkkk     ll ll      cccccccckkk         pp   nnn        ssss    l        sssss");
    }

    private static void assertPainted(String text, String letters) {
        AttributedString painted = Highlighting.paint(text);
        assertThat(painted).hasToString(text);
        assertThat(
                        IntStream.range(0, text.length())
                                .mapToObj(i -> LETTERS.getOrDefault(painted.styleAt(i), " "))
                                .collect(Collectors.joining()))
                .isEqualTo(letters);
    }
}
