package dev.weft.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.Weft;
import dev.weft.api.Database;
import dev.weft.api.Node;
import dev.weft.engine.value.CypherDuration;
import dev.weft.engine.value.Point;
import dev.weft.server.output.Formulas;

import org.apache.commons.csv.CSVFormat;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;

final class ExportTest {
    private static final List<String> TEXTS =
            List.of(
                    "", " ", "a", "=1+1", "-x", "@a", "'", "'=", "a;b", "|", "\"", "a,b", "a\r\nb", "\t", "007", "true",
                    "é😀", "\\", "`", "a:int", "x{y}", " pad ", "\0", "%s");

    private Workbench bench;
    private SplittableRandom random;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        bench = new Workbench(folder);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void aRandomGraphComesBackFromBothFormats(int seed) throws IOException {
        random = new SplittableRandom(seed);
        build(seed * seed * 3);
        List<String> graph = bench.graph("g");

        assertThat(bench.run("export", "--data", "~g", seed % 3 == 0 ? "--raw" : "--format=csv", "~csv"))
                .as(() -> bench.messages)
                .isZero();
        assertThat(bench.imported("fromCsv", "--from ~csv")).isEqualTo(graph);
        assertThat(bench.schema("fromCsv")).isEqualTo(bench.schema("g"));
        assertThat(byteArrays("fromCsv")).isEqualTo(byteArrays("g"));
        assertThat(fields(bench.path("csv")).anyMatch(Formulas::isFormula)).isEqualTo(seed % 3 == 0);

        assertThat(bench.run("export", "--data", "~g", "--format", "cypher", "~script")).isZero();
        assertThat(bench.run("query", "--data", "~fromScript", "-f", "~script")).as(() -> bench.messages).isZero();
        assertThat(bench.graph("fromScript")).isEqualTo(graph);
        assertThat(bench.schema("fromScript")).isEqualTo(bench.schema("g"));
    }

    /// A result's first thousand rows reach the export in another form than the rest.
    @Test
    void aLargerGraphComesBack() {
        bench.run(
                "query",
                "--data",
                "~g",
                "UNWIND range(1, 1500) AS i CREATE (n:A {i: i, s: 's' + i}) CREATE (n)-[:R {l: [i]}]->(n)");
        assertThat(bench.run("export", "--data", "~g", "~csv")).isZero();
        assertThat(bench.imported("copy", "--from ~csv")).hasSize(3000).isEqualTo(bench.graph("g"));
    }

    /// Past some hundred keys, a row's properties reach the export as one map.
    @Test
    void nodesWithKeysOfTheirOwnComeBack() {
        bench.run("query", "--data", "~g", "UNWIND range(1, 300) AS i CREATE (n:A {z: i}) SET n['k' + i] = 'v' + i");

        assertThat(bench.run("export", "--data", "~g", "~csv")).isZero();
        assertThat(bench.imported("copy", "--from ~csv")).hasSize(300).isEqualTo(bench.graph("g"));
    }

    @Test
    void anEmptyGraphComesBackAndNothingIsOverwritten() {
        assertThat(bench.graph("g")).isEmpty();
        assertThat(bench.run("export", "--data", "~g", "~csv")).isZero();
        assertThat(bench.imported("copy", "--from ~csv")).isEmpty();
        assertThat(bench.run("export", "--data", "~g", "~csv")).isEqualTo(2);
        assertThat(bench.messages).contains("exists already");
    }

    @Test
    void aQuerysCsvIsGuardedUnlessRaw() {
        bench.run("query", "--format=csv", "RETURN '=1+1' AS x");
        assertThat(bench.out).isEqualTo("x\n'=1+1\n");
        bench.run("query", "--format=csv", "--raw", "RETURN '=1+1' AS x");
        assertThat(bench.out).isEqualTo("x\n=1+1\n");
    }

    private void build(int nodes) {
        try (Database database = Weft.open(bench.path("g"))) {
            database.query("CREATE CONSTRAINT `one of a ``kind` FOR (n:a) REQUIRE n.serial IS UNIQUE").consume();
            database.query("CREATE INDEX FOR ()-[r:`a;b`]-() ON (r.a)").consume();
            database.query(
                            "CREATE FULLTEXT INDEX FOR ()-[r:a|`a;b`]-() ON EACH [r.a, r.b] OPTIONS {indexConfig: {`fulltext.analyzer`: 'stop'}}")
                    .consume();
            database.query("CREATE VECTOR INDEX FOR (n:a) ON n.a OPTIONS {indexConfig: {`vector.dimensions`: 2}}")
                    .consume();
            for (long serial = 0; serial < nodes; serial++) {
                List<String> labels = Stream.generate(this::name).limit(random.nextInt(3)).toList();
                database.query(
                                "CREATE (n:$($labels)) SET n = $properties, n.serial = $serial",
                                Map.of("labels", labels, "properties", properties(), "serial", serial))
                        .consume();
            }
            for (int link = 0; link < nodes; link++) {
                database.query(
                                "MATCH (a {serial: $a}), (b {serial: $b}) CREATE (a)-[r:$($type)]->(b) SET r = $properties",
                                Map.of(
                                        "a",
                                        random.nextLong(nodes),
                                        "b",
                                        random.nextLong(nodes),
                                        "type",
                                        name(),
                                        "properties",
                                        properties()))
                        .consume();
            }
        }
    }

    private Map<String, Object> properties() {
        Map<String, Object> properties = new HashMap<>();
        for (int count = random.nextInt(8); count > 0; count--) {
            int type = random.nextInt(13);
            Object value =
                    switch (random.nextInt(8)) {
                        case 0, 1 -> Stream.generate(() -> value(type)).limit(random.nextInt(4)).toList();
                        case 2 -> new byte[][] {{}, {-128, 0, 127}}[random.nextInt(2)];
                        default -> value(type);
                    };
            properties.put(name(), value);
        }
        return properties;
    }

    private Object value(int type) {
        LocalDate date = LocalDate.ofEpochDay(random.nextLong(-4_000_000, 4_000_000) >> random.nextInt(12));
        LocalTime time = LocalTime.ofSecondOfDay(random.nextInt(86_400)).withNano(pick(0, 500_000_000, 123_456_789));
        ZoneOffset offset = ZoneOffset.ofTotalSeconds(pick(0, 3600, -19_800));
        return switch (type) {
            case 0 -> random.nextBoolean();
            case 1 -> pick(0L, Long.MIN_VALUE, Long.MAX_VALUE, random.nextLong() >> random.nextInt(64));
            case 2 ->
                    pick(
                            -0.0,
                            1.234,
                            Double.NaN,
                            Double.NEGATIVE_INFINITY,
                            Double.MIN_VALUE,
                            -1e21,
                            Double.longBitsToDouble(random.nextLong()));
            case 3 -> date;
            case 4 -> time;
            case 5 -> time.atOffset(offset);
            case 6 -> date.atTime(time);
            case 7 -> date.atTime(time).atZone(pick(offset, ZoneId.of("Europe/Oslo"), ZoneId.of("America/St_Johns")));
            case 8 ->
                    CypherDuration.of(
                            random.nextInt(-30, 30), random.nextInt(-3, 3), random.nextInt(-9999, 9999), pick(0, 1));
            case 9 -> new Point(4326, random.nextDouble(-180, 180), pick(0.0, -33.5), Double.NaN);
            case 10 -> new Point(9157, -1e-9, 2, 1e20);
            default -> text() + pick("", text());
        };
    }

    private String text() {
        return TEXTS.get(random.nextInt(TEXTS.size()));
    }

    private String name() {
        String text = text();
        return text.isBlank() || text.equals("\0") ? "a" : text;
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    /// They equal lists of integers in a query, but a driver tells them apart.
    private long byteArrays(String graph) {
        try (Database database = Weft.open(bench.path(graph))) {
            return database.query("MATCH (n) RETURN n").rows().stream()
                    .flatMap(row -> ((Node) row.getFirst()).properties().values().stream())
                    .filter(byte[].class::isInstance)
                    .count();
        }
    }

    private static Stream<String> fields(Path folder) throws IOException {
        List<String> fields = new ArrayList<>();
        try (var files = Files.newDirectoryStream(folder, "*.csv")) {
            for (Path file : files) {
                try (var records = CSVFormat.RFC4180.parse(Files.newBufferedReader(file))) {
                    records.forEach(record -> fields.addAll(record.toList()));
                }
            }
        }
        return fields.stream();
    }
}
