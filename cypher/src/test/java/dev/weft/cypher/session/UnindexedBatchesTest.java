package dev.weft.cypher.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.api.Counter;
import dev.weft.api.Transaction;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/// A driver's batches on a key that has no index, which the database then keeps a table for.
class UnindexedBatchesTest extends DatabaseFixture {
    private static final int KEYS = 8000;
    private static final String MERGE = "UNWIND $keys AS k MERGE (n:N {k: k}) SET n.seen = true";

    @ParameterizedTest
    @ValueSource(strings = {MERGE, "MERGE (n:N {k: $keys[1]})", "UNWIND $keys AS k MERGE (n:$(trim('N')) {k: k})"})
    void theTableIsKeptUntilMemoryIsFreed(String merge) {
        run("UNWIND range(0, 99999) AS k CREATE (:N {k: k})");
        long without = indexBytes();
        for (long batch = 0; batch < 10; batch++) {
            database.query(merge, Map.of("keys", List.of(batch, 100_000 + batch)));
        }
        assertThat(indexBytes()).isGreaterThan(without + 500_000);
        run("FREE MEMORY");
        assertThat(indexBytes()).isLessThan(without + 200_000);
        assertThat(number("MATCH (n:N) RETURN count(n)")).isEqualTo(100_010);
    }

    @Test
    void relationshipsAreHashedBeforeTheFirstWriteAndSeenAsTheyWere() {
        run("UNWIND range(1, 3000) AS k CREATE ()-[:R {k: k}]->()");
        String shift = "UNWIND range(1, 3000) AS k MATCH ()-[r:R {k: k}]->() SET r.k = k + 1";
        assertThat(run("EXPLAIN " + shift).plan().toString()).contains("ValueHashJoin");
        run(shift);
        assertThat(row("MATCH ()-[r:R]->() RETURN min(r.k), count(DISTINCT r.k)")).containsExactly(2L, 3000L);
    }

    @Test
    void batchesFindWhatAModelHolds() {
        soak(
                random -> {
                    Set<Long> model = fill();
                    for (int round = 0; round < 150; round++) {
                        Set<Long> seen = new HashSet<>(model);
                        try (Transaction older = database.begin();
                                Transaction writer = database.begin()) {
                            older.query("RETURN 1");
                            Set<Long> changed = new HashSet<>(model);
                            for (int statement = random.nextInt(3); statement >= 0; statement--) {
                                change(writer, changed, someKeys(random), random);
                            }
                            if (random.nextInt(4) > 0) {
                                writer.commit();
                                model = changed;
                            }
                            if (random.nextInt(20) == 0) {
                                run("FREE MEMORY");
                            }
                            database.query("UNWIND [-1, -2] AS k MATCH (n:N {k: k}) SET n.never = 1");
                            List<Long> all = LongStream.range(0, KEYS).boxed().toList();
                            String lookUp = "UNWIND $keys AS k MATCH (n:N {k: k}) CREATE () RETURN k";
                            assertThat(older.query(lookUp, Map.of("keys", all)).list(Long.class))
                                    .isEqualTo(all.stream().filter(seen::contains).toList());
                        }
                    }
                });
    }

    @Test
    void concurrentBatchesMergeEachKeyOnce() {
        soak(
                random -> {
                    Set<Long> model = ConcurrentHashMap.newKeySet();
                    model.addAll(fill());
                    List<Future<Boolean>> clients = new ArrayList<>();
                    for (int client = 0; client < 4; client++) {
                        SplittableRandom own = random.split();
                        clients.add(
                                start(
                                        () -> {
                                            for (int batch = 0; batch < 60; batch++) {
                                                List<Long> keys = someKeys(own);
                                                database.query("MERGE (:N {k: $k})", Map.of("k", keys.getLast()));
                                                database.query(MERGE, Map.of("keys", keys));
                                                model.addAll(keys);
                                                if (own.nextInt(30) == 0) {
                                                    run("FREE MEMORY");
                                                }
                                            }
                                            return true;
                                        }));
                    }
                    clients.forEach(client -> assertThat(client).succeedsWithin(Duration.ofMinutes(1)));
                    assertThat(database.query("MATCH (n:N) RETURN n.k ORDER BY n.k").list(Long.class))
                            .isEqualTo(model.stream().sorted().toList());
                });
    }

    private Set<Long> fill() {
        run("UNWIND range(0, 5999) AS k CREATE (:N {k: k})");
        return LongStream.range(0, 6000).boxed().collect(Collectors.toSet());
    }

    private static List<Long> someKeys(SplittableRandom random) {
        return random.longs(20, 0, KEYS).distinct().boxed().toList();
    }

    private static void change(Transaction writer, Set<Long> model, List<Long> keys, SplittableRandom random) {
        List<Long> absent = keys.stream().filter(key -> !model.contains(key)).toList();
        switch (random.nextInt(6)) {
            case 0 -> {
                String removal = List.of("DELETE n", "REMOVE n:N", "SET n.k = 'gone'").get(random.nextInt(3));
                writer.query("UNWIND $keys AS k MATCH (n:N {k: k}) " + removal, Map.of("keys", keys));
                keys.forEach(model::remove);
                return;
            }
            case 1 -> writer.query("UNWIND $keys AS k CREATE (n {k: k}) WITH n SET n:N", Map.of("keys", absent));
            case 2 -> writer.query("UNWIND $keys AS k CREATE (n:N) WITH n, k SET n.k = k", Map.of("keys", absent));
            default ->
                    assertThat(writer.query(MERGE, Map.of("keys", keys)).consume().count(Counter.NODES_CREATED))
                            .isEqualTo(absent.size());
        }
        model.addAll(keys);
    }

    private long indexBytes() {
        return number("SHOW STORAGE INFO YIELD * WHERE `storage info` = 'memory_indexes' RETURN value");
    }
}
