package dev.weft.server;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/// The shell and `query`, with no terminal.
@Timeout(60)
class ScriptTest {
    @TempDir Path scratch;

    @ParameterizedTest
    @ValueSource(strings = {"shell", "query", "query -f -"})
    void pipedInputRunsToItsLastStatement(String command) {
        Run run =
                Run.piped(
                        "\uFEFF:param {a: 1}\r\n:param b => $a + 1\nRETURN $b AS b, 'x;\r\n' AS s;\nRETURN 3 AS c",
                        (command + " --format=json").split(" "));
        assertThat(run).isEqualTo(new Run(0, "[{\"b\":2,\"s\":\"x;\\r\\n\"}]\n[{\"c\":3}]\n", ""));
    }

    @Test
    void theFirstFailureEndsAScriptAndNamesItsLine() throws IOException {
        Path script =
                Files.writeString(
                        scratch.resolve("a b.cypher"), "RETURN 1 AS a;\n\nWITH 1 AS a\n\tRETURN b;\nRETURN 2 AS c;");
        assertThat(Run.piped(":source " + script + "\nRETURN 3 AS d;", "shell", "--format=csv"))
                .isEqualTo(
                        new Run(
                                1,
                                "a\n1\n",
                                """
                        Statement 2 of %s (line 3) failed with Neo.ClientError.Statement.SyntaxError:
                        Variable `b` not defined
                          4 |  RETURN b
                            |         ^
                        """
                                        .formatted(script)));
    }

    @Test
    void onlyWhatIsCommittedIsKept() {
        String data = "--data=" + scratch;
        Run run =
                Run.piped(
                        ":begin\nCREATE ({n: 1});\n:commit\n:begin; CREATE ({n: 2}); :rollback\n:begin\nCREATE ({n: 3})",
                        "shell",
                        data);
        assertThat(run.exit()).isOne();
        assertThat(run.messages()).endsWith("The open transaction was rolled back, as there was no :commit.\n");
        assertThat(Run.piped("MATCH (x) RETURN x.n;\n:exit\nnonsense", "shell", data, "--format=csv"))
                .isEqualTo(new Run(0, "x.n\n1\n", ""));
    }

    @Test
    void parametersAreCypherOrText() {
        assertThat(
                        Run.piped(
                                        "",
                                        "query",
                                        "--format=json",
                                        "--param=n=[1, 2.0]",
                                        "--param-text=t=it's = 1",
                                        "RETURN $n AS n, $t AS t")
                                .out())
                .isEqualTo("[{\"n\":[1,2.0],\"t\":\"it's = 1\"}]\n");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                ":param name => Ann | text needs quotes",
                ":param 1 + 2 | needs a name and a value",
                ":param a => 1, 2 | one value",
                "CREATE (); :param a => COLLECT { MATCH (n) RETURN n } | cannot hold a node",
                ":commit | No transaction is open",
                ":begin; :begin | open already",
                ":begin now | takes no argument",
                ":rows -1 | Write it as :rows COUNT",
                ":format xml | Write it as :format table",
                ":source missing.cypher | no such file",
                "RETURN 1 /* never closed; | SyntaxError"
            })
    void aBadCommandIsExplained(String script, String words) {
        Run run = Run.piped(script, "shell");
        assertThat(run.exit()).isOne();
        assertThat(run.messages()).contains(words);
    }

    @Test
    void aScriptThatRunsItselfIsStopped() throws IOException {
        Path script = scratch.resolve("loop.cypher");
        Files.writeString(script, ":source '" + script + "'");
        assertThat(Run.piped("", "query", "-f", script.toString()).messages())
                .containsOnlyOnce("nested more than 16 deep");
    }
}
