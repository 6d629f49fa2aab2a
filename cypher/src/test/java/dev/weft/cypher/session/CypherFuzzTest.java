package dev.weft.cypher.session;

import static org.assertj.core.api.Assertions.assertThat;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.Weft;
import dev.weft.api.Database;
import dev.weft.api.Result;
import dev.weft.api.Settings;
import dev.weft.api.TransactionOptions;
import dev.weft.cypher.syntax.Scripts;
import dev.weft.cypher.syntax.Secrets;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// The target of `build/fuzz Cypher`. An input is a script, whose statements either run on a tiny graph or are refused
/// with an error that is the user's.
public final class CypherFuzzTest {
    private static final String GRAPH =
            """
            CREATE (a:A:Person {id: 1, name: 'Ada', x: 1.5, list: [1, 2], born: date('1815-12-10')}),
                   (b:B:Person {id: 2, name: 'é🧵', x: -1, at: point({x: 1, y: 2})}), (c {id: 3}),
                   (a)-[:R {w: 1}]->(b), (b)-[:R]->(c), (c)-[:KNOWS {w: 0.5}]->(a), (a)-[:T]->(a)
            """;
    private static final Map<String, Object> PARAMETERS =
            Map.of("id", 1, "name", "Ada", "rows", List.of(Map.of("id", 1), Map.of("id", 4.5)));

    @TempDir static Path scratch;

    /// It serves input after input, until one changes it.
    private static Database database;

    public static void fuzzerInitialize(String[] arguments) {
        scratch = Path.of(arguments[0]);
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        String script = new String(input, UTF_8);
        if (database == null) {
            Files.writeString(scratch.resolve("a.csv"), "id,name\n1,Ada\n2,\n");
            database = Weft.inMemory(new Settings(scratch, 64 << 20, 1));
            database.query(GRAPH);
        }
        long commits = database.commitCount();
        String blanked = Secrets.blank(script);
        assertThat(blanked.equals(script) || blanked.contains("******")).isTrue();
        for (Scripts.Piece piece : Scripts.pieces(script)) {
            assertThat(script.substring(script.offsetByCodePoints(0, piece.start()))).startsWith(piece.text());
            assertThat(Scripts.split(piece.text())).containsExactly(piece.text());
            run(piece.text());
        }
        if (database.commitCount() != commits) {
            fuzzerTearDown();
        }
    }

    @AfterAll
    public static void fuzzerTearDown() {
        if (database != null) {
            database.close();
            database = null;
        }
    }

    /// The scripts of the cases, and the lines of the tables of expressions and procedures.
    public static List<byte[]> seeds() throws IOException {
        Path cases = Path.of(System.getProperty("weft.test.data"), "cases");
        List<String> scripts = new ArrayList<>();
        try (Database reader = Weft.inMemory(Settings.defaults().withImportDirectory(cases));
                Stream<Path> files = Files.list(cases)) {
            for (Path file : files.filter(each -> each.toString().endsWith(".jsonl")).sorted().toList()) {
                scripts.addAll(
                        reader.query(
                                        """
                                        LOAD JSONL FROM $file AS row
                                        WITH coalesce(row.setup, []) + [step IN row.steps | step.query] AS statements
                                        RETURN reduce(script = '', statement IN statements | script + statement + ';')
                                        """,
                                        Map.of("file", file.getFileName().toString()))
                                .list(String.class));
            }
        }
        for (String table : List.of("functions", "operators", "spatial", "temporal")) {
            firstColumn("/dev/weft/cypher/function/" + table + ".txt", " => ")
                    .forEach(expression -> scripts.add("RETURN " + expression.replace("<<", "(").replace(">>", ")")));
        }
        scripts.addAll(firstColumn("apoc.txt", " ==> "));
        return scripts.stream().map(script -> script.replaceAll("[\\w-]+\\.csv", "a.csv").getBytes(UTF_8)).toList();
    }

    /// A sample will do, since other tests run them all.
    @Test
    void seedsPass() throws IOException {
        List<byte[]> seeds = seeds();
        assertThat(seeds).hasSizeGreaterThan(1000);
        for (int i = 0; i < seeds.size(); i += 20) {
            fuzzerTestOneInput(seeds.get(i));
        }
    }

    private static void run(String statement) {
        TransactionOptions brief = TransactionOptions.defaults().withTimeout(Duration.ofMillis(300));
        try (Result result = database.query(statement, PARAMETERS, brief)) {
            result.stream().limit(100).forEach(row -> assertThat(row.toString()).isNotEmpty());
        } catch (WeftException failure) {
            if (failure.code() == ErrorCode.INTERNAL || failure.getCause() instanceof VirtualMachineError) {
                throw new AssertionError(statement, failure);
            }
        }
    }

    private static List<String> firstColumn(String table, String arrow) throws IOException {
        try (var in = CypherFuzzTest.class.getResourceAsStream(table)) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> line.contains(arrow))
                    .map(line -> line.substring(0, line.indexOf(arrow)))
                    .toList();
        }
    }
}
