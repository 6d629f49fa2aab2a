package dev.weft.cypher.session;

import static org.assertj.core.api.Assertions.assertThat;

import static java.util.Objects.requireNonNull;

import dev.weft.Weft;
import dev.weft.api.PlanDescription;
import dev.weft.api.Settings;
import dev.weft.api.Transaction;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.value.CypherDuration;
import dev.weft.engine.value.Point;

import org.junit.jupiter.api.Test;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;

/// Each query is asked twice in one transaction: as written, and with its properties hidden from the planner.
class IndexRangesTest extends DatabaseFixture {
    private static final int KINDS = 18;
    private static final List<String> CONDITIONS =
            List.of(
                    "e.x > $a",
                    "$a >= e.x",
                    "e.x >= $a AND e.x < $b",
                    "$a < e.x <= $b",
                    "e.x STARTS WITH $prefix",
                    "e.x IS NOT NULL",
                    "e.x CONTAINS $part",
                    "e.x ENDS WITH $part",
                    "e.x IN range($n, $n + 9)",
                    "e.x IN range($n, -$limit * $limit, -3)",
                    "point.distance(e.x, $p) < $reach",
                    "e.g = $g AND $reach >= point.distance($p, e.y)",
                    "point.withinBBox(e.x, $p, $q)",
                    "(e.x < $a OR e.x >= $b)",
                    "(e.x = $a OR e.g = $g AND e.y = $b OR e.x CONTAINS $part)",
                    "e.x IN [$a, $b, $a, null]",
                    "(e.x = $a OR $b = e.x)",
                    "e.g = $g AND e.y >= $a",
                    "e.g = $g AND e.y IN [$a, $b]",
                    "e.g = $g",
                    "e.g IN [1, $g, $a] AND e.y >= $a",
                    "true");
    private static final List<String> ENDINGS =
            List.of(
                    "RETURN e.id ORDER BY e.id",
                    "WITH min(e.x) AS x UNWIND [x, $a, $b] AS y RETURN x < y, x = y",
                    "WITH max(e.x) AS x UNWIND [x, $a, $b] AS y RETURN x < y, x = y",
                    "RETURN e.id ORDER BY e.x, e.id LIMIT $limit",
                    "RETURN e.id ORDER BY e.x DESC, e.id SKIP 2 LIMIT $limit",
                    "RETURN e.id ORDER BY e.y DESC, e.id LIMIT $limit",
                    "WITH e.x AS x ORDER BY x LIMIT $limit RETURN count(*), count(DISTINCT x), count(x)",
                    "WITH e.x AS x ORDER BY x DESC LIMIT $limit RETURN count(*), count(DISTINCT x), count(x)");
    private static final List<String> CREATIONS =
            List.of(
                    "UNWIND $rows AS row CREATE (n:A) SET n = row",
                    "UNWIND $rows AS row CREATE (n:B) SET n = row",
                    "MATCH (h:Hub) UNWIND $rows AS row CREATE (h)-[r:R]->(h) SET r = row",
                    "MATCH (h:Hub) UNWIND $rows AS row CREATE (h)-[r:S]->(h) SET r = row");
    private static final List<String> CHANGES =
            List.of(
                    "MATCH (e:A) WHERE e.id % $every = 0 SET e.x = $a, e.y = $b",
                    "MATCH (e:A) WHERE e.x >= $a AND e.x < $b SET e.x = $b",
                    "MATCH (e:A) WHERE e.id % $every = 1 REMOVE e.x SET e.g = $g",
                    "MATCH (e:A) WHERE e.id % $every = 2 REMOVE e:A SET e:B",
                    "MATCH (e:B) WHERE e.id % $every = 0 SET e:A",
                    "MATCH (e:A) WHERE e.id % $every = 1 DELETE e",
                    "MATCH ()-[e:R]->() WHERE e.id % $every = 0 SET e.x = $a",
                    "MATCH ()-[e:R]->() WHERE e.id % $every = 1 DELETE e");

    private final AtomicLong ids = new AtomicLong();

    @Test
    void anIndexChangesNoAnswerUnderOldSnapshotsOwnWritesAndRollbacks() {
        soak(
                random -> {
                    fill(random, 1500);
                    Deque<Transaction> old = new ArrayDeque<>();
                    for (int round = 0; round < 60; round++) {
                        try (Transaction writer = database.begin()) {
                            for (int i = random.nextInt(3); i >= 0; i--) {
                                write(writer, random);
                                ask(writer, random, 3);
                                old.forEach(reader -> ask(reader, random, 2));
                            }
                            if (random.nextInt(3) > 0) {
                                writer.commit();
                            }
                        }
                        if (round % 10 < 2) {
                            old.add(database.begin());
                        } else if (round % 10 > 4 && !old.isEmpty()) {
                            old.pop().close();
                        }
                    }
                });
    }

    @Test
    void readersAndWritersMayRace() {
        soak(
                random -> {
                    fill(random, 600);
                    race(
                            4,
                            60,
                            random,
                            own -> {
                                try (Transaction transaction = database.begin()) {
                                    ask(transaction, own, 2);
                                    write(transaction, own);
                                    ask(transaction, own, 1);
                                    if (own.nextBoolean()) {
                                        transaction.commit();
                                    }
                                } catch (WeftException failure) {
                                    assertThat(failure.code().toString()).containsAnyOf("CONFLICT", "DEADLOCK");
                                }
                            });
                });
    }

    @Test
    void aRelationshipOfAnotherTypeThatTakesAnIdIsNotFound() {
        run("CREATE INDEX FOR ()-[r:R]-() ON (r.x)");
        run("CREATE (h:Hub)-[:R {x: 1}]->(h)");
        String count = "MATCH ()-[r:R]->() WHERE r.x > 0 RETURN count(*)";
        assertThat(number(count)).isOne();
        long id = number("MATCH ()-[r:R]->() WITH r, id(r) AS id DELETE r RETURN id");
        run("FREE MEMORY");
        assertThat(number("MATCH (h:Hub) CREATE (h)-[r:S {x: 1}]->(h) RETURN id(r)")).isEqualTo(id);
        assertThat(number(count)).isZero();
    }

    @Test
    void keysThatOnlyALongReaderSeesAreKeptForItAndMayComeBack() {
        run("CREATE INDEX FOR (n:A) ON (n.x)");
        run("UNWIND range(1, 4000) AS i CREATE (:A {x: i})");
        String greatest = "MATCH (n:A) RETURN max(n.x)";
        try (Transaction old = database.begin()) {
            old.query("RETURN 1");
            run("MATCH (n:A) SET n.x = -n.x");
            for (long back = 1000; back < 4000; back += 1000) {
                for (int pass = 0; pass < 3; pass++) {
                    assertThat(number(greatest)).isEqualTo(back == 1000 ? -1 : back - 1000);
                }
                run("MATCH (n:A {x: -%d}) SET n.x = -n.x".formatted(back));
            }
            assertThat(old.query("MATCH (n:A) WHERE 2500 < n.x <= 2700 RETURN n").rows()).hasSize(200);
        }
    }

    @Test
    void aSmallRangeAndAShortOrderReadLittle() {
        run("CREATE INDEX FOR (n:A) ON (n.x)");
        run(
                "UNWIND range(1, 20000) AS i CREATE (:A {x: 'https://example.org/a/long/way/down/' + (100000 + i), id: i})");
        assertThat(rowsScanned("MATCH (n:A) WHERE n.x STARTS WITH 'https://example.org/a/long/way/down/1001' RETURN n"))
                .isEqualTo(100);
        assertThat(rowsScanned("MATCH (n:A) RETURN n.id ORDER BY n.x DESC LIMIT 3")).isLessThan(100);
        assertThat(rowsScanned("MATCH (n:A) UNWIND range(1, 9) AS i RETURN n.id, i ORDER BY n.x LIMIT 3"))
                .isLessThan(100);
        assertThat(rowsScanned("MATCH (n:A) RETURN max(n.x)")).isLessThan(100);
        assertThat(rowsScanned("MATCH (n:A) WHERE n.x > 'https://example.org/a/long/way/down/11' RETURN n"))
                .as("a scan of the label")
                .isEqualTo(20_000);
    }

    @Test
    void whatAScanServesAsWellSortsAnIndexOnlyOnceItIsRepeated() {
        run("UNWIND range(1, 30000) AS i CREATE (:A {x: i, y: i, z: i})");
        List.of("x", "y", "z").forEach(key -> run("CREATE INDEX FOR (n:A) ON (n.%s)".formatted(key)));
        long unsorted = indexBytes();
        String greatest = "MATCH (n:A) RETURN max(n.x)";
        String ends = "MATCH (n:A) WHERE n.y < 5 OR n.y > 29995 RETURN count(*)";
        assertThat(number(greatest)).isEqualTo(30_000);
        assertThat(number("CALL () { MATCH (n:A) RETURN min(n.x) AS x } RETURN x")).isOne();
        assertThat(number(ends)).isEqualTo(9);
        assertThat(rowsScanned("MATCH (n:A) WHERE n.z IN range(-9, 2100, 2) RETURN n")).isEqualTo(1050);
        assertThat(number("MATCH (n:A) WHERE n.z IN range(29001, 999999999999) RETURN count(*)")).isEqualTo(1000);
        assertThat(indexBytes()).isEqualTo(unsorted);

        for (int i = 0; i < 16; i++) {
            assertThat(number(greatest)).isEqualTo(30_000);
            assertThat(number(ends)).isEqualTo(9);
        }
        assertThat(rowsScanned(greatest)).isLessThan(100);
        assertThat(rowsScanned(ends)).isLessThan(100);
    }

    @Test
    void wideRangesInAnOrShareOneScan() {
        run("CREATE INDEX FOR (n:A) ON (n.x)");
        run("UNWIND range(1, 4000) AS i CREATE (:A {x: i})");
        String wide = "MATCH (n:A) WHERE n.x < 1001 OR n.x > 3000 RETURN count(*)";
        assertThat(number(wide)).isEqualTo(2000);
        PlanDescription step = requireNonNull(run("PROFILE " + wide).plan());
        while (!step.operator().equals("Union")) {
            step = step.inputs().getFirst();
        }
        assertThat(requireNonNull(step.measured()).rows()).isEqualTo(4000);
    }

    @Test
    void relationshipsAreScannedIfThereIsNoRoomToSortThem() {
        database.close();
        database = Weft.inMemory(Settings.defaults().withThreads(2).withMemoryLimit(12 << 20));
        run("CREATE INDEX FOR ()-[r:R]-() ON (r.x)");
        run("UNWIND range(1, 40000) AS i CREATE ()-[:R {x: '%s' + i}]->()".formatted("x".repeat(80)));
        long unsorted = indexBytes();
        assertThat(number("MATCH ()-[r:R]->() WHERE r.x >= '%s999' RETURN count(*)".formatted("x".repeat(80))))
                .isEqualTo(11);
        assertThat(indexBytes()).isEqualTo(unsorted);
    }

    @Test
    void partsOfTextsPointsAndDynamicLabelsReadLittle() {
        run("CREATE TEXT INDEX FOR (n:A) ON (n.name)");
        run("CREATE POINT INDEX FOR (n:A) ON (n.home)");
        run("CREATE INDEX FOR (n:A) ON (n.id)");
        run(
                "UNWIND range(0, 9999) AS i CREATE (:A {id: i, name: 'number ' + i, home: point({longitude: (i % 100 - 50) / 100.0, latitude: 51 + i / 100 / 100.0})})");
        run("UNWIND range(1, 7) AS i CREATE (:B {id: i})");
        Map.of(
                        "(n:A) WHERE n.name CONTAINS 'r 123'", 11,
                        "(n:A) WHERE n.name ENDS WITH '123'", 10,
                        "(n:A) WITH n, point.distance(n.home, point({longitude: 0, latitude: 51.5})) AS d WHERE d < 1200",
                                5,
                        "(n:A) WHERE point.withinBBox(n.home, point({longitude: -0.1, latitude: 51.2}), point({longitude: 0.1, latitude: 51.205}))",
                                21,
                        "(n:A) WHERE n.id IN range(5, 24)", 20,
                        "(n:$('A' + '') {id: 5})", 1,
                        "(n:$(['A', 'B']))", 0,
                        "(n:$any(['B', 'C', 'B']))", 7,
                        "(n:$any(['A', 'B']) {id: 5})", 2)
                .forEach(
                        (match, count) -> {
                            assertThat(rows("MATCH " + match + " RETURN n")).as(match).hasSize(count);
                            assertThat(rowsScanned("MATCH " + match + " RETURN n")).as(match).isLessThan(50);
                        });
        assertThat(run("EXPLAIN MATCH (n:A|B) WHERE n.id = 3 OR n.id < 2 RETURN n").plan().toString())
                .contains("Union", "NodeIndexSeekByRange");
    }

    @Test
    void aFewRowsUseACompositeIndexForListsOfBothKeys() {
        run("CREATE INDEX FOR (n:A) ON (n.g, n.y)");
        run("UNWIND range(0, 9999) AS i CREATE (:A {g: i / 100, y: i % 100})");
        String query = "UNWIND [3, 5] AS g MATCH (n:A) WHERE n.g IN [g, 7] AND n.y IN [1, 2] RETURN count(*)";
        assertThat(number(query)).isEqualTo(8);
        assertThat(run("EXPLAIN " + query).plan().toString()).contains("NodeIndexSeekByRange");
    }

    @Test
    void idsAreLookedUpFromAList() {
        run("UNWIND range(1, 100) AS i CREATE (:A)");
        for (String function : List.of("id", "elementId")) {
            String query =
                    "MATCH (a:A) WITH collect(%1$s(a))[0..3] AS ids MATCH (n) WHERE %1$s(n) IN ids + ids + [null, -1] RETURN n"
                            .formatted(function);
            assertThat(rows(query)).hasSize(3);
            assertThat(run("EXPLAIN " + query).plan().toString()).contains("IdSeek");
        }
    }

    private long indexBytes() {
        return requireNonNull(database.status().memory().byUse().get("indexes"));
    }

    private long rowsScanned(String query) {
        PlanDescription step = requireNonNull(run("PROFILE " + query).plan());
        while (!step.inputs().isEmpty()) {
            step = step.inputs().getFirst();
        }
        return requireNonNull(step.measured()).rows();
    }

    private void fill(SplittableRandom random, int count) {
        for (String keys : List.of("(e.x)", "(e.g, e.y)")) {
            run("CREATE INDEX FOR (e:A) ON " + keys);
            run("CREATE INDEX FOR ()-[e:R]-() ON " + keys);
        }
        run("CREATE TEXT INDEX FOR (e:A) ON (e.x)");
        run("CREATE TEXT INDEX FOR ()-[e:R]-() ON (e.x)");
        run("CREATE (:Hub)");
        for (int kind = 0; kind < KINDS; kind++) {
            for (String creation : List.of(CREATIONS.get(0), CREATIONS.get(2))) {
                database.query(creation, Map.of("rows", rows(random, kind, count / KINDS))).consume();
            }
        }
    }

    private void write(Transaction transaction, SplittableRandom random) {
        if (random.nextInt(3) == 0) {
            List<Object> rows = rows(random, random.nextInt(KINDS), 1 << random.nextInt(9));
            transaction.query(pick(CREATIONS, random), Map.of("rows", rows)).consume();
        } else {
            transaction.query(pick(CHANGES, random), parameters(random)).consume();
        }
    }

    private static void ask(Transaction transaction, SplittableRandom random, int queries) {
        for (int i = 0; i < queries; i++) {
            String query =
                    "MATCH %s WHERE %s %s"
                            .formatted(
                                    pick(
                                            List.of(
                                                    "(e:A)",
                                                    "(e:A)",
                                                    "()-[e:R]->()",
                                                    "(:Hub) MATCH (e:A|B)",
                                                    "(h:Hub) WITH h ORDER BY h MATCH (e:A)"),
                                            random),
                                    pick(CONDITIONS, random),
                                    pick(ENDINGS, random));
            Map<String, Object> parameters = parameters(random);
            assertThat(transaction.query(query, parameters).rows())
                    .as("%s with %s", query, parameters)
                    .isEqualTo(transaction.query(query.replaceAll("e\\.[xyg]", "coalesce($0)"), parameters).rows());
        }
    }

    private List<Object> rows(SplittableRandom random, int kind, int count) {
        List<Object> rows = new ArrayList<>();
        while (rows.size() < count) {
            Map<String, Object> row = new HashMap<>(Map.of("id", ids.incrementAndGet(), "g", group(random)));
            row.put("x", value(kind, random));
            row.put("y", value(random.nextInt(4) == 0 ? random.nextInt(KINDS) : kind, random));
            rows.add(row);
        }
        return rows;
    }

    private static Map<String, Object> parameters(SplittableRandom random) {
        int kind = random.nextInt(KINDS);
        Map<String, Object> parameters = new HashMap<>();
        parameters.put("a", value(kind, random));
        parameters.put("b", value(random.nextInt(4) == 0 ? random.nextInt(KINDS) : kind, random));
        String text = (String) value(5 + random.nextInt(3), random);
        parameters.put(
                "prefix",
                random.nextInt(10) == 0 ? parameters.get("a") : text.substring(0, text.length() - random.nextInt(2)));
        parameters.put("part", text.replaceFirst(".*?(.{0," + random.nextInt(6) + "})$", "$1"));
        int points = 15 + random.nextInt(2);
        parameters.put("p", value(points, random));
        parameters.put("q", random.nextInt(10) == 0 ? parameters.get("a") : value(points, random));
        parameters.put("reach", Math.pow(random.nextInt(-1, 9), random.nextInt(9)));
        parameters.put("n", (long) random.nextInt(-40, 40));
        parameters.put("g", group(random));
        parameters.put("limit", (long) random.nextInt(1 << random.nextInt(11)));
        parameters.put("every", 3L + random.nextInt(1 << random.nextInt(9)));
        return parameters;
    }

    private static Object group(SplittableRandom random) {
        return pick(List.of(1L, 1.0, 2L, "x".repeat(90) + 1, "x".repeat(90) + 2), random);
    }

    private static Object value(int kind, SplittableRandom random) {
        int n = random.nextInt(-40, 40);
        return switch (kind) {
            case 0 -> (long) n;
            case 1 -> n / 4.0;
            case 2 -> (1L << 60) * Integer.signum(n) + n * 37L;
            case 3 -> 0x1p60 + n * 256.0;
            case 4 ->
                    pick(
                            List.of(Double.NaN, -0.0, Double.NEGATIVE_INFINITY, Long.MAX_VALUE, Long.MIN_VALUE, 0x1p63),
                            random);
            case 5 -> "é\0😀".repeat(n & 3) + n;
            case 6 -> "a".repeat(n + 40) + "b";
            case 7 -> "a".repeat(82) + n + "z";
            case 8 -> LocalDate.ofEpochDay(n);
            case 9 ->
                    LocalDateTime.ofEpochSecond(
                            n / 8 * (n % 3 == 0 ? 10_000_000_000L : 1), (n & 7) * 500, ZoneOffset.UTC);
            case 10 ->
                    Instant.ofEpochSecond(n / 4)
                            .atZone(ZoneId.of(pick(List.of("Z", "+01:00", "Europe/Paris"), random)));
            case 11 -> LocalTime.ofSecondOfDay(n + 40).atOffset(ZoneOffset.ofHours(n % 2));
            case 12 -> List.of((long) n / 4, (long) n % 4);
            case 13 -> n > 0;
            case 14 -> new CypherDuration(0, 0, n / 8, 0);
            case 15 -> new Point(4326, n * 4.5, random.nextInt(-9, 10) * 10, Double.NaN);
            case 16 -> new Point(9157, n / 8.0, random.nextInt(-40, 40) / 3.0, n % 2);
            default -> null;
        };
    }

    private static <T> T pick(List<T> choices, SplittableRandom random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
