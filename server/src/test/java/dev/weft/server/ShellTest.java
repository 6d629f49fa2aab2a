package dev.weft.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.server.output.TerminalText;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

@Timeout(25)
class ShellTest {
    static final String ENDLESS = "UNWIND range(1, 1000000) AS a UNWIND range(1, 1000000) AS b RETURN max(a + b);";

    @TempDir Path home;

    @Test
    void aStatementRunsAtItsSemicolon() throws IOException {
        Typist shell = shell(80);
        assertThat(shell.enter("UNWIND [7, 100] AS n // not yet;\rRETURN n, '日本;\r!\\\\' AS text, null AS nothing;"))
                .contains(
                        """
                        ┌─────┬───────────┬─────────┐
                        │ n   │ text      │ nothing │
                        ├─────┼───────────┼─────────┤
                        │   7 │ 日本;\\n!\\ │ null    │
                        │ 100 │ 日本;\\n!\\ │ null    │
                        └─────┴───────────┴─────────┘
                        2 rows in""");
        assertThat(shell.enter("UNWIND range(1, 1200) AS i CREATE (:A);")).contains("Done in", "nodes created: 1,200");
        assertThat(shell.enter("MATCH (n:Nope) RETURN n;")).contains("0 rows", "warning: ");
        assertThat(shell.enter("help")).contains(":source FILE");
        assertThat(shell.enter(":hlep")).contains("Did you mean `:help`?");
        shell.leave();
    }

    @Test
    void aLongPasteArrivesWhole() throws IOException {
        Typist shell = shell(80);
        String lines = ("'" + "x".repeat(98) + "😀',\r").repeat(450);
        assertThat(shell.enter("UNWIND [\r" + lines + "''] AS text RETURN sum(size(text)) AS size;"))
                .contains("│ 44550 │");
        shell.leave();
    }

    @Test
    void everythingFitsTheTerminal() throws IOException {
        Typist shell = shell(40);
        String printed =
                shell.enter("UNWIND range(1, 30) AS i RETURN i, range(1, 500) AS list;")
                        + shell.enter("RETURN reduce(s = '', i IN range(1, 50) | s + '語😀') AS wide, 1 AS one;")
                        + shell.enter("SHOW INDEXES;")
                        + shell.enter("PROFILE MATCH (someLongName) RETURN count(*) AS n UNION RETURN 1 AS n;")
                        + shell.enter("RETURN 1 + 2 + 3 + 4 + 5 + 6 + 7 + 8 + 9 + * 1 + 2 + 3 + 4 + 5 + 6 + 7;");
        assertThat(printed).contains("…", "Long values are cut", "── 2 ──", "└ ");
        assertThat(printed.lines().filter(line -> !line.contains("Running")))
                .allSatisfy(line -> assertThat(TerminalText.width(line)).isLessThanOrEqualTo(40));
        shell.leave();
    }

    @Test
    void aHugeResultShowsItsStart() throws IOException {
        Typist shell = shell(80);
        assertThat(shell.enter(ENDLESS.replace("max(a + b)", "b")))
                .contains("│ 100 │", "Only the first 100 rows")
                .doesNotContain("│ 101 │");
        shell.enter(":rows 2");
        assertThat(shell.enter("UNWIND range(1, 5) AS i CREATE () RETURN i;"))
                .contains("first 2 rows", "nodes created: 5");
        shell.enter(":rows all");
        assertThat(shell.enter("UNWIND range(1, 1001) AS i RETURN i;")).contains("│ 1001 │", "1,001 rows in");
        shell.leave();
    }

    @Test
    void anErrorPointsAtItsPlace() throws IOException {
        Typist shell = shell(80);
        assertThat(shell.enter("WITH 1 AS x\rRETURN '日本', y;"))
                .contains(
                        """
                        SyntaxError: Variable `y` not defined
                          2 | RETURN '日本', y
                            |                ^
                        """);
        shell.leave();
    }

    @Test
    void storedTextCannotDriveTheTerminal() throws IOException {
        Typist shell = shell(80, "--param-text=t=\u001B]0;x\u0007\u009B\u202E");
        var printed = new StringBuilder(shell.enterRaw(":params") + shell.enterRaw("RETURN date($t);"));
        for (String format : List.of("table", "csv", "json")) {
            shell.enter(":format " + format);
            printed.append(shell.enterRaw("RETURN $t, [$t];"));
        }
        assertThat(printed).contains("\\u009b").doesNotContain("\u001B]", "\u0007", "\u009B", "\u202E");
        shell.leave();
    }

    @Test
    void aFailedTransactionRunsNothingMore() throws IOException {
        Typist shell = shell(80);
        shell.enter(":begin");
        shell.await("weft*>");
        shell.enter("CREATE (:A);");
        assertThat(shell.enter(":typo")).doesNotContain("rolled back");
        assertThat(shell.enter("RETURN 1 / 0;")).contains("The transaction was rolled back");
        shell.await("weft!>");
        assertThat(shell.enter("CREATE (:B);")).contains("Not run");
        assertThat(shell.enter(":commit")).contains("Nothing was committed");
        assertThat(shell.enter("MATCH (n) RETURN count(n) AS n;")).contains("│ 0 │");
        shell.enter(":begin");
        assertThat(shell.leave()).contains("The open transaction was rolled back");
    }

    @Test
    void ctrlCCancelsTheStatementAndThoseAfterIt() throws IOException {
        Typist shell = shell(80);
        shell.type("'");
        shell.await("'");
        shell.interrupt();
        shell.start(ENDLESS + " CREATE ();");
        shell.await("Ctrl-C cancels");
        assertThat(shell.interrupt()).contains("Terminated");
        assertThat(shell.enter("MATCH (n) RETURN count(n) AS n;")).contains("│ 0 │");
        shell.leave();
    }

    @Test
    void tabCompletes() throws IOException {
        Typist shell = shell(80);
        shell.enter("CREATE (:Planet {radius: 1})-[:ORBITS]->(:`Red Dwarf`);");
        shell.enter(":param scale => 7");
        assertThat(
                        shell.enter(
                                "mat\t(world:pl\t {rad\t: 1})-[:o\t]->(:`R\t) retu\tworl\t.ra\t * $sc\t + toFloatO\t'1') AS n;"))
                .contains("│ 8.0 │");
        assertThat(shell.enter("CALL db.lab\t);")).contains("Red Dwarf");
        assertThat(shell.enter(":beg\t")).doesNotContain("Error");
        shell.leave();
    }

    @Test
    void historyIsPrivateAndHoldsNoSecrets() throws IOException {
        Typist shell = shell(80);
        shell.enter("RETURN 'two  spaces'\rAS kept;");
        shell.enter("ALTER USER nobody SET PASSWORD 'hunter2' oops;");
        shell.enter(":param p => 'hunter2'");
        shell.enter("EXPLAIN LOAD CSV FROM 'https://me:hunter2@example.org/a.csv' AS row RETURN row;");
        shell.leave();
        Path file = home.resolve(".weft_history");
        assertThat(file).content().contains("ALTER USER nobody").doesNotContain("hunter2").hasLineCount(3);
        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rw-------"));

        shell = shell(80);
        assertThat(shell.enter("\u0012kept")).contains("│ two  spaces │");
        shell.leave();
    }

    @Test
    void aLongHistoryLosesItsOldestEntries() throws IOException {
        Path file =
                Files.write(
                        home.resolve(".weft_history"),
                        IntStream.range(0, 1500).mapToObj(i -> "1:RETURN " + i + ";").toList());
        Typist shell = shell(80);
        assertThat(shell.enter("\u0010")).contains("│ 1499 │");
        shell.leave();
        assertThat(file).content().hasLineCount(1000).startsWith("1:RETURN 500;");
    }

    /// `script` gives its command a pseudo-terminal, so here Ctrl-C is a real signal. This one reports no size.
    @Test
    @EnabledOnOs(OS.LINUX)
    void itWorksInARealTerminal() throws IOException {
        Typist.inRealTerminal(
                "xterm",
                "shell --history off",
                shell -> {
                    shell.await("weft>");
                    shell.start(ENDLESS);
                    shell.await("Ctrl-C cancels");
                    assertThat(shell.interrupt()).contains("Terminated");
                    assertThat(shell.enter("retu\t'é' AS e;")).contains("│ é │");
                    shell.leave();
                });
    }

    private Typist shell(int columns, String... options) throws IOException {
        return new Typist(
                columns,
                Map.of("HOME", home.toString()),
                Stream.concat(Stream.of("shell"), Stream.of(options)).toArray(String[]::new));
    }
}
