package dev.weft.jmh;

import dev.weft.Weft;
import dev.weft.api.Database;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Times a vector and a full-text index: building, querying, and coming back after a restart. Its arguments are a new
/// directory, a number of nodes, and a number of dimensions.
///
/// Like real embeddings, the vectors vary in far fewer directions than they have dimensions. The words follow Zipf's
/// law.
public final class SearchTiming {
    private static final int DIRECTIONS = 24;
    private static final int VOCABULARY = 50_000;
    private static final int WORDS = 40;
    private static final int BATCH = 1000;
    private static final int QUERIES = 2000;
    private static final int CHECKED_QUERIES = 30;
    private static final String NEAREST = "CALL db.index.vector.queryNodes('v', $k, $q) YIELD node RETURN id(node)";
    private static final String MATCHING =
            "CALL db.index.fulltext.queryNodes('t', $q, {limit: 10}) YIELD node RETURN id(node)";

    private final SplittableRandom random = new SplittableRandom(1);
    private final double[][] directions;

    private SearchTiming(int dimensions) {
        directions =
                Stream.generate(() -> random.doubles(DIRECTIONS, -1, 1).toArray())
                        .limit(dimensions)
                        .toArray(double[][]::new);
    }

    public static void main(String[] arguments) {
        new SearchTiming(Integer.parseInt(arguments[2])).run(Path.of(arguments[0]), Integer.parseInt(arguments[1]));
    }

    private void run(Path directory, int nodes) {
        try (Database database = Weft.open(directory)) {
            for (int made = 0; made < nodes; made += BATCH) {
                var rows = Stream.generate(() -> Map.of("v", vector(), "t", text(WORDS))).limit(BATCH).toList();
                database.query("UNWIND $rows AS row CREATE (d:Doc) SET d = row", Map.of("rows", rows)).consume();
            }
            build(database, "CREATE FULLTEXT INDEX t FOR (d:Doc) ON EACH [d.t]", () -> matching(database));
            build(database, "CREATE VECTOR INDEX v FOR (d:Doc) ON d.v", () -> nearest(database, vector(), 10));
            long found = 0;
            for (int i = 0; i < CHECKED_QUERIES; i++) {
                List<Double> query = vector();
                List<Long> exact = nearest(database, query, nodes).subList(0, 10);
                found += nearest(database, query, 10).stream().filter(exact::contains).count();
            }
            System.out.printf("  of the true ten nearest: %.1f%%%n", 10.0 * found / CHECKED_QUERIES);
        }
        try (Database database = Weft.open(directory)) {
            report("both ready after a restart", 1, () -> database.query("CALL db.awaitIndexes()").consume());
        }
    }

    private void build(Database database, String creation, Runnable query) {
        System.out.println(creation);
        long before = indexBytes(database);
        database.query(creation).consume();
        report("first answer", 1, query);
        report("then merging", 1, () -> database.query("CALL db.awaitIndexes(3600)").consume());
        System.out.printf("  memory: %.1f MB%n", (indexBytes(database) - before) / 1e6);
        report("a query, warming up", QUERIES, query);
        report("a query", QUERIES, query);
    }

    private static long indexBytes(Database database) {
        return database.query(
                        "SHOW STORAGE INFO YIELD `storage info` AS name, value WHERE name = 'memory_indexes' RETURN value")
                .single(Long.class);
    }

    private static List<Long> nearest(Database database, List<Double> query, int count) {
        return database.query(NEAREST, Map.of("q", query, "k", count)).list(Long.class);
    }

    private void matching(Database database) {
        database.query(MATCHING, Map.of("q", text(3))).rows();
    }

    private static void report(String what, int times, Runnable work) {
        long start = System.nanoTime();
        long cpuAtStart = cpuNanos();
        for (int i = 0; i < times; i++) {
            work.run();
        }
        System.out.printf(
                "  %s: %.2f ms, with %.2f ms of CPU%n",
                what, (System.nanoTime() - start) / 1e6 / times, (cpuNanos() - cpuAtStart) / 1e6 / times);
    }

    private static long cpuNanos() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos();
    }

    private List<Double> vector() {
        double[] weights = random.doubles(DIRECTIONS, -1, 1).toArray();
        List<Double> vector = new ArrayList<>(directions.length);
        for (double[] parts : directions) {
            double sum = random.nextDouble(-0.5, 0.5);
            for (int i = 0; i < DIRECTIONS; i++) {
                sum += parts[i] * weights[i];
            }
            vector.add(sum);
        }
        return vector;
    }

    private String text(int words) {
        return random.doubles(words)
                .mapToObj(share -> "w" + (int) Math.pow(VOCABULARY, share))
                .collect(Collectors.joining(" "));
    }
}
