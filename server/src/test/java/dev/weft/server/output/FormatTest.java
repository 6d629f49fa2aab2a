package dev.weft.server.output;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.api.GraphPath;
import dev.weft.api.Node;
import dev.weft.api.Relationship;
import dev.weft.engine.value.NodeRef;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import java.io.IOException;
import java.io.StringWriter;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;

class FormatTest {
    private static final Node MOON = new Node(1, "n1", List.of("Moon"), Map.of("name", "Io"));
    private static final Node PLANET = new Node(2, "n2", List.of(), Map.of());
    private static final Relationship ORBITS =
            new Relationship(3, "r3n1", "GOES ROUND", new NodeRef(1), new NodeRef(2), Map.of());

    @Test
    void aTableAlignsItsColumns() throws IOException {
        assertThat(
                        print(
                                Format.TABLE,
                                List.of("name", "n"),
                                List.of(List.of("Île", 100L), Arrays.asList("Ganymede", null))))
                .isEqualTo(
                        """
                    +----------+------+
                    | name     | n    |
                    +----------+------+
                    | Île      | 100  |
                    | Ganymede | null |
                    +----------+------+
                    """);
        assertThat(print(Format.TABLE, List.of("a"), List.of())).isEqualTo("+---+\n| a |\n+---+\n");
    }

    @Test
    void aLongTableIsWrittenBeforeItEnds() throws IOException {
        var out = new StringWriter();
        RowWriter rows = Format.TABLE.begin(List.of("n"), out, false);
        for (long n = 0; n < 1500; n++) {
            rows.write(List.of(n));
        }
        assertThat(out.toString()).hasLineCount(1503).contains("| 7   |\n").endsWith("| 1499 |\n");
    }

    @Test
    void storedTextCannotDriveTheTerminal() throws IOException {
        String hostile = "a" + (char) 0x1B + "[2J" + (char) 0x9B + (char) 0x202E + "\r\n";
        String table =
                print(Format.TABLE, List.of(hostile), List.of(List.of(hostile), List.of(Map.of(hostile, hostile))));
        assertThat(table).hasLineCount(6).matches("[ -~\n]*").contains("a\\u001b[2J\\u009b\\u202e\\r\\n");
        assertThat(TerminalText.lines("one\n" + (char) 7 + "two")).isEqualTo("one\n\\u0007two");
    }

    @Test
    void graphElementsReadAsPatterns() {
        assertThat(CellText.of(List.of(new GraphPath(List.of(PLANET, MOON), List.of(ORBITS)), "x")))
                .isEqualTo("[()<-[:`GOES ROUND`]-(:Moon {name: 'Io'}), 'x']");
    }

    @Test
    void csvQuotesWhatNeedsIt() throws IOException {
        List<Object> row = Arrays.asList("a,\"b\"\n", null, -1.5, LocalDate.of(2024, 2, 29));
        assertThat(print(Format.CSV, List.of("=a", "b", "c", "d"), List.of(row)))
                .isEqualTo("'=a,b,c,d\n\"a,\"\"b\"\"\n\",,-1.5,2024-02-29\n");
        assertThat(print(Format.CSV, List.of("a"), List.of(Collections.singletonList(null)))).isEqualTo("a\n\"\"\n");
    }

    @ParameterizedTest
    @CsvSource(
            quoteCharacter = '"',
            value = {
                "=1+1, '=1+1",
                "@SUM(A1), '@SUM(A1)",
                "-2+3, '-2+3",
                "+A1, '+A1",
                "\" =1\", ' =1",
                "\"\tx\", \"'\tx\"",
                "-12.5, -12.5",
                "a=b, a=b"
            })
    void csvKeepsFormulasAsText(String stored, String written) throws IOException {
        assertThat(print(Format.CSV, List.of("a"), List.of(List.of(stored)))).isEqualTo("a\n" + written + "\n");
    }

    @Test
    void jsonKeepsTypesAndStructure() throws IOException {
        List<Object> values = Arrays.asList(1L, 1.0, Double.NaN, null, true, "\"\n", new byte[] {7}, LocalTime.NOON);
        var path = new GraphPath(List.of(MOON, PLANET), List.of(ORBITS));
        assertThat(print(Format.JSON, List.of("v"), List.of(List.of(values), List.of(Map.of("p", path)))))
                .isEqualTo(
                        """
                    [{"v":[1,1.0,"NaN",null,true,"\\"\\n",[7],"12:00:00"]},{"v":{"p":{"nodes":[\
                    {"elementId":"n1","labels":["Moon"],"properties":{"name":"Io"}},\
                    {"elementId":"n2","labels":[],"properties":{}}],"relationships":[\
                    {"elementId":"r3n1","type":"GOES ROUND","start":"n1","end":"n2","properties":{}}]}}}]
                    """);
    }

    private static String print(Format format, List<String> columns, List<List<Object>> rows) throws IOException {
        var out = new StringWriter();
        RowWriter writer = format.begin(columns, out, false);
        for (List<Object> row : rows) {
            writer.write(row);
        }
        writer.end();
        return out.toString();
    }
}
