import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.nio.file.Files;
import java.nio.file.Path;

/// Neo4j's shell, running scripts. It takes its address and login from the environment.
class CypherShellTest {
    @TempDir Path home;

    @Test
    void aScriptWithParametersAndTransactions() throws Exception {
        String script =
                """
                :param {name: 'Ada', born: date('1815-12-10')}
                :begin
                CREATE (:Person {name: 'Nobody'});
                :rollback
                :begin
                CREATE (:Person {name: $name})-[:BORN {on: $born}]->(:City);
                :commit
                MATCH p = (:Person)-->() RETURN p, COUNT { (:Person) } AS people;
                :use system
                SHOW DATABASES YIELD name WHERE name = 'neo4j';
                """;
        assertThat(run(script, "plain", 0).lines())
                .containsExactly(
                        "p, people", "(:Person {name: \"Ada\"})-[:BORN {on: 1815-12-10}]->(:City), 1",
                        "name", "\"neo4j\"");
        assertThat(Files.readAllLines(errors())).allMatch(line -> line.isEmpty() || line.startsWith("WARNING: "));
    }

    @Test
    void countersPlansProfilesAndErrors() throws Exception {
        String script =
                """
                CREATE (:Item {n: 1}), (:Item {n: 2});
                EXPLAIN MATCH (i:Item) WHERE i.n > 1 RETURN i;
                PROFILE MATCH (i:Item) RETURN sum(i.n);
                RETRUN 1;
                """;
        assertThat(run(script, "verbose", 1))
                .containsSubsequence("Added 2 nodes", "EXPLAIN", "COST", "Filter i.n > 1", "PROFILE", "rows: 2");
        assertThat(errors()).content().contains("Invalid input 'RETRUN'");
    }

    private String run(String script, String format, int exitCode) throws Exception {
        Process shell =
                new ProcessBuilder(
                                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                                "-Duser.home=" + home,
                                "--class-path=" + System.getProperty("java.class.path"),
                                "org.neo4j.shell.Main",
                                "--format=" + format)
                        .redirectInput(Files.writeString(home.resolve("script"), script).toFile())
                        .redirectError(errors().toFile())
                        .start();
        String output = new String(shell.getInputStream().readAllBytes());
        assertThat(shell.waitFor()).as(Files.readString(errors())).isEqualTo(exitCode);
        return output;
    }

    /// Kept apart from the results, as newer JVMs warn there of the shell's libraries.
    private Path errors() {
        return home.resolve("errors");
    }
}
