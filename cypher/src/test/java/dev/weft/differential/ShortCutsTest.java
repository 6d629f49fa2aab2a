package dev.weft.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.api.Database;
import dev.weft.api.Result;
import dev.weft.api.Settings;
import dev.weft.api.Transaction;
import dev.weft.cypher.session.Instance;
import dev.weft.tck.SmallBatches;

import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.function.Function;

/// Frontiers, degrees and intersections against the plan that lists every match, on small multigraphs full of loops and
/// cycles, while transactions change them.
public class ShortCutsTest {
    private static final int GRAPHS = 18;
    private static final int QUERIES = 25;

    @Test
    void changeNoAnswer() {
        main(new String[] {"1"});
    }

    /// Tiny batches also make every frontier large enough to share out.
    @Test
    void changeNoAnswerInTinyBatches() throws IOException, InterruptedException {
        assertThat(SmallBatches.run(2, ShortCutsTest.class, "2")).isEmpty();
    }

    /// Takes the seeds to try.
    public static void main(String[] seeds) {
        for (String seed : seeds) {
            SplittableRandom random = new SplittableRandom(Long.parseLong(seed));
            for (int graph = 0; graph < GRAPHS; graph++) {
                try (Database fast = open(true);
                        Database plain = open(false)) {
                    check(fast, plain, random);
                }
            }
        }
    }

    private static Database open(boolean rewrites) {
        return new Instance(new Settings(Path.of(""), 1L << 30, rewrites ? 3 : 1), rewrites, List.of());
    }

    private static void check(Database fast, Database plain, SplittableRandom random) {
        int size = 2 + random.nextInt(7);
        List<String> history = new ArrayList<>(List.of(create(random, size)));
        if (random.nextBoolean()) {
            // With many ids in use, a few nodes are kept in hash tables instead of bitmaps.
            fast.query("UNWIND range(1, 30000) AS i CREATE (:Filler)").consume();
            fast.query(history.getFirst()).consume();
            fast.query("MATCH (n:Filler) DELETE n").consume();
        } else {
            fast.query(history.getFirst()).consume();
        }
        plain.query(history.getFirst()).consume();
        compare(fast::query, plain::query, random, size, history);

        try (Transaction oldReader = fast.begin();
                Transaction writer = fast.begin();
                Transaction plainWriter = plain.begin()) {
            oldReader.query("RETURN 1").consume();
            history.add(change(random, size));
            writer.query(history.getLast()).consume();
            plainWriter.query(history.getLast()).consume();
            compare(writer::query, plainWriter::query, random, size, history);
            compare(fast::query, plain::query, random, size, history);
            if (random.nextBoolean()) {
                writer.commit();
                compare(oldReader::query, plain::query, random, size, history);
                plainWriter.commit();
            }
        }
        compare(fast::query, plain::query, random, size, history);
    }

    private static void compare(
            Function<String, Result> fast,
            Function<String, Result> plain,
            SplittableRandom random,
            int size,
            List<String> history) {
        for (int i = 0; i < QUERIES; i++) {
            String query = Patterns.query(random, size);
            assertThat(sorted(fast.apply(query))).as("%s%n%s", history, query).isEqualTo(sorted(plain.apply(query)));
        }
    }

    private static List<String> sorted(Result result) {
        return result.rows().stream().map(String::valueOf).sorted().toList();
    }

    private static String create(SplittableRandom random, int size) {
        StringJoiner parts = new StringJoiner(", ", "CREATE ", "");
        for (int node = 0; node < size; node++) {
            parts.add(
                    "(n%1$d:N%2$s {id: %1$d, v: %3$d%4$s})"
                            .formatted(
                                    node,
                                    random.nextInt(4) > 0 ? ":L" : "",
                                    random.nextInt(4),
                                    node % 2 == 1 ? ", odd: true" : ""));
        }
        for (int edges = size <= 4 ? 2 + random.nextInt(5) : size + random.nextInt(size); edges > 0; edges--) {
            parts.add(
                    "(n%d)-[:%s {w: %d}]->(n%d)"
                            .formatted(
                                    random.nextInt(size),
                                    random.nextInt(3) == 0 ? "B" : "A",
                                    random.nextInt(1, 4) / 2,
                                    random.nextInt(size)));
        }
        return parts.toString();
    }

    private static String change(SplittableRandom random, int size) {
        List<String> changes =
                List.of(
                        "DETACH DELETE n",
                        "MATCH (n)-[r:A]->() DELETE r",
                        "REMOVE n:L",
                        "REMOVE n:N",
                        "SET n:L",
                        "CREATE (n)-[:A {w: 1}]->(n)",
                        "CREATE (n)-[:B]->({id: 99, v: 1})");
        return "MATCH (n {id: %d}) %s".formatted(random.nextInt(size), changes.get(random.nextInt(changes.size())));
    }
}
