package dev.weft.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.weft.Weft;
import dev.weft.api.Database;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

@Timeout(120)
class CommandLineTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter messages = new StringWriter();
    @TempDir Path scratch;

    @Test
    void theSampleLoadsAndAnswers() {
        Path sample = Path.of(System.getProperty("weft.test.data"), "sample");
        assertExit(0, "query", "--format=csv", "--import-dir=" + sample, "-f", sample + "/sample.cypher");
        assertThat(out)
                .hasToString(
                        """
            mission,launched,planets,last_arrival
            Voyager 2,1977-08-20,4,1989
            Cassini,1997-10-15,3,2004
            Pioneer 11,1973-04-06,2,1979

            moon,planet,radius_km
            Ganymede,Jupiter,2634
            Titan,Saturn,2575

            chain
            "['Titan', 'Saturn', 'Voyager 2', 'Neptune', 'Triton']"
            """);
        assertThat(messages.toString()).contains("nodes created: 15, relationships created: 15");
    }

    @Test
    void scriptsRunBeforeStatementsOnOneGraph() throws IOException {
        Path script = Files.writeString(scratch.resolve("a.cypher"), "\uFEFFCREATE (:A {x: 'é;'}); // Done;\n");
        assertExit(
                0,
                "query",
                "--format",
                "json",
                "--threads=1",
                "--memory-limit=256m",
                "MATCH (n:A) RETURN n.x AS x; RETURN 2 AS y",
                "-f",
                script.toString());
        assertThat(out).hasToString("[{\"x\":\"é;\"}]\n[{\"y\":2}]\n");
    }

    @Test
    void theFirstPasswordComesFromAFileAndStays() throws IOException {
        Path file = Files.writeString(scratch.resolve("password"), "from a file \r\nand not this line\n");
        Path data = scratch.resolve("data");
        // A taken port ends the command where it would begin to serve.
        try (var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertExit(
                    1,
                    "serve",
                    "--data=" + data,
                    "--password-file=" + file,
                    "--bolt=127.0.0.1:" + taken.getLocalPort());
            Files.writeString(file, "a later one");
            assertExit(
                    1,
                    "serve",
                    "--data=" + data,
                    "--password-file=" + file,
                    "--bolt=127.0.0.1:" + taken.getLocalPort());
            assertThat(messages.toString()).contains("--password-file is ignored", "another address with --bolt");
            try (Database database = Weft.open(data)) {
                var from = (InetSocketAddress) taken.getLocalSocketAddress();
                assertThat(database.users().logIn("neo4j", "from a file ", from, "").mayAdminister()).isTrue();
                assertThatCode(() -> database.users().requireSafeToListenOn(new InetSocketAddress(0)))
                        .doesNotThrowAnyException();
            }
        }
    }

    @Test
    void theFirstFailureEndsTheRun() {
        assertExit(1, "query", "RETURN 1 AS first", "RETURN 1 +", "RETURN 3 AS third");
        assertThat(out).hasToString("+-------+\n| first |\n+-------+\n| 1     |\n+-------+\n");
        assertThat(messages.toString())
                .startsWith("Statement 2 of the command line failed with Neo.ClientError.Statement.SyntaxError");
    }

    @Test
    void explainPrintsThePlan() {
        assertExit(0, "query", "--format=csv", "EXPLAIN MATCH (n) RETURN n");
        assertThat(out.toString()).startsWith("plan\n").contains("estimated rows");
    }

    @Test
    void profilePrintsTheRowsAndThenThePlan() {
        assertExit(0, "query", "--format=csv", "PROFILE UNWIND [7, 8] AS x RETURN x");
        assertThat(out.toString()).startsWith("x\n7\n8\n\nplan\n").contains("rows: 2, time: ");
    }

    @Test
    void aClosedOutputStopsTheStatement() throws IOException {
        Writer closed = Writer.nullWriter();
        closed.close();
        assertThat(Main.run(closed, new PrintWriter(messages), "query", "UNWIND range(1, 100000) AS i RETURN i"))
                .isOne();
        assertThat(messages.toString()).contains("closed");
    }

    @ParameterizedTest
    @CsvSource({
        "'', Commands:",
        "qeury, Did you mean `query`?",
        "--data x query, Options follow the command",
        "query --fromat=csv x, Did you mean `--format`?",
        "check --data . x, no place for the argument 'x'",
        "query, Give a statement",
        "query load.cypher, write -f load.cypher",
        "restore, to --data",
        "import --dry-run --nodes pom.xml --edges x, no option '--edges'",
        "query --format xml x, --format",
        "query -f missing.cypher, no such file",
        "query --import-dir missing x, not a directory",
        "query --threads 0 x, from 1 to",
        "check, Missing required option",
        "backup --data missing --to copy, not a directory",
        "serve --bolt 127.0.0.1:0 --http on, not an address",
        "serve --bolt 127.0.0.1:0 --http 0.0.0.0:0, not a loopback address",
        "serve --tls-key key.pem, Give both",
        "serve --allow-origin *, not an origin",
        "serve --bolt 0.0.0.0:0, not a loopback address"
    })
    void wrongUsageIsExplained(String arguments, String words) {
        assertExit(2, arguments.isEmpty() ? new String[0] : arguments.split(" "));
        assertThat(messages.toString()).contains(words, "--help");
        assertThat(out.toString()).isEmpty();
    }

    @Test
    void helpListsTheCommands() {
        assertExit(0, "--help");
        assertThat(out.toString()).contains("serve", "query").doesNotContain("train");
        assertExit(0, "help", "backup");
        assertThat(out.toString()).contains("Usage: weft backup");
    }

    @Test
    void everyTrainingStatementRuns() {
        assertExit(0, "train", "--shrink=40");
    }

    @Test
    void dataOutlivesTheCommandBesideOtherFiles() throws IOException {
        Path other = Files.writeString(scratch.resolve("log-1.weft"), "not a log");
        String copy = scratch.resolve("backups/first").toString();
        assertExit(
                0,
                "query",
                "--data",
                scratch.toString(),
                "CREATE INDEX FOR (n:A) ON (n.x); CREATE (:A {x: 1})-[:R]->()");
        assertExit(0, "backup", "--data", scratch.toString(), "--to", copy);
        assertExit(0, "query", "--data", scratch.toString(), "CREATE SNAPSHOT; MATCH (n) DETACH DELETE n");
        assertExit(0, "check", "--data", copy);
        assertExit(0, "query", "--data", copy, "--format=json", "MATCH (n:A {x: 1})-->() RETURN n.x AS x");
        assertThat(out.toString())
                .contains("is sound. Nodes: 2. Relationships: 1. Indexes and constraints: 1.")
                .endsWith("[{\"x\":1}]\n");
        assertThat(other).hasContent("not a log");

        assertExit(1, "backup", "--data", scratch.toString(), "--to", copy);
        assertThat(messages.toString()).contains("already holds a database");
    }

    @Test
    void aGraphThatHadToBeCreatedIsToldOf() {
        assertExit(0, "query", "--data=" + scratch, "RETURN 1");
        assertExit(0, "query", "--data=" + scratch, "RETURN 1");
        assertThat(messages.toString()).containsOnlyOnce("so an empty one was created");
    }

    @Test
    void noQueryReadsADatabasesFiles() throws IOException {
        Path data = scratch.resolve("graph");
        assertExit(0, "query", "--data=" + data, "CREATE USER ann SET PASSWORD 'a password'; CREATE SNAPSHOT");
        try (Stream<Path> files = Files.list(data)) {
            List<Path> all = files.toList();
            assertThat(all).hasSizeGreaterThan(3);
            for (Path file : all) {
                assertThat(
                                Run.piped(
                                                "LOAD CSV FROM '" + file + "' AS row RETURN row",
                                                "query",
                                                "--import-dir=" + scratch)
                                        .messages())
                        .contains("one of Weft's own files");
            }
        }
    }

    @Test
    void aDirectoryThatCannotBeUsedIsExplained() throws IOException {
        assertExit(1, "check", "--data", scratch.toString());
        assertExit(1, "export", "--data", scratch.toString(), scratch.resolve("dump").toString());
        assertThat(scratch).isEmptyDirectory();
        assertExit(1, "query", "--data", Files.createFile(scratch.resolve("file")).toString(), "RETURN 1");
        try (Database _ = Weft.open(scratch)) {
            assertExit(1, "query", "--data", scratch.toString(), "RETURN 1");
        }
        Files.delete(scratch.resolve("log-000001.weft"));
        assertExit(1, "serve", "--bolt=127.0.0.1:0", "--data", scratch.toString());
        assertThat(messages.toString())
                .containsSubsequence(
                        "There is no database", "is not a directory", "is in use", "log-000001.weft is missing");
    }

    private void assertExit(int code, String... arguments) {
        int actual = Main.run(out, new PrintWriter(messages, true), arguments);
        assertThat(actual).as("%s", messages).isEqualTo(code);
    }
}
