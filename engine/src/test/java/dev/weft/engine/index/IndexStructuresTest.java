package dev.weft.engine.index;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.engine.memory.BlockPool;
import dev.weft.engine.memory.MemoryAccountant;
import dev.weft.engine.memory.MemoryUse;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.IntStream;

/// Holds the off-heap structures to the JDK's collections, as they grow and then shrink to nothing.
final class IndexStructuresTest {
    private final MemoryAccountant memory = new MemoryAccountant(1L << 30);
    private final BlockPool pool = memory.pool(MemoryUse.INDEXES);
    private final SplittableRandom random = new SplittableRandom(1);

    @AfterEach
    void close() {
        assertThat(memory.used(MemoryUse.INDEXES)).isZero();
        memory.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 4})
    void aCodeTableIsAMap(int shardBits) {
        // Codes near 0 crowd the first and last slots, so probes run long and wrap around.
        int[] codes = IntStream.concat(random.ints(2000), IntStream.range(-30, 30)).distinct().toArray();
        Map<Integer, Integer> model = new HashMap<>();
        try (CodeTable table = new CodeTable(pool, shardBits)) {
            for (int step = 1; step <= 30_000; step++) {
                int code = codes[random.nextInt(codes.length)];
                if (random.nextInt(100) < (step < 10_000 ? 80 : 1)) {
                    int payload = random.nextBoolean() ? step : -step;
                    table.reserve(table.shardOf(code), 1);
                    int known = table.putIfAbsent(code, payload);
                    assertThat(known).isEqualTo(model.getOrDefault(code, CodeTable.NONE));
                    if (known != CodeTable.NONE) {
                        table.replace(code, payload);
                    }
                    model.put(code, payload);
                } else if (model.remove(code) != null) {
                    table.remove(code);
                }
                if (step % 1000 == 0) {
                    int[] payloads = new int[codes.length];
                    table.getAll(codes, codes.length, new long[codes.length], new int[codes.length], payloads);
                    assertThat(payloads)
                            .isEqualTo(
                                    Arrays.stream(codes).map(key -> model.getOrDefault(key, CodeTable.NONE)).toArray());
                    assertThat(table.size()).isEqualTo(model.size());
                }
            }
        }
    }

    @Test
    void anIdSetIsASortedSet() {
        try (IdSets sets = new IdSets(pool)) {
            for (int round = 0; round < 4; round++) {
                NavigableSet<Integer> model = new TreeSet<>(Set.of(5000));
                int set = sets.create(5000);
                for (int step = 0; step < 120 && !model.isEmpty(); step++) {
                    int[] ids = someIds();
                    if (random.nextInt(3) > 0) {
                        sets.addAll(set, ids, 0, ids.length);
                        Arrays.stream(ids).forEach(model::add);
                    } else {
                        for (int i = 0; i < ids.length && model.size() > 1; i++) {
                            sets.remove(set, ids[i]);
                            model.remove(ids[i]);
                        }
                    }
                    int after = random.nextInt(-1, 12_000);
                    int[] read = new int[random.nextInt(1, 3000)];
                    assertThat(Arrays.copyOf(read, sets.read(set, after, read, 0, read.length)))
                            .isEqualTo(
                                    model.tailSet(after, false).stream()
                                            .limit(read.length)
                                            .mapToInt(id -> id)
                                            .toArray());
                    assertThat(sets.size()).isEqualTo(model.size());
                }
                (round % 2 == 0 ? model : model.descendingSet()).forEach(id -> sets.remove(set, id));
                assertThat(sets.exists(set)).isFalse();
            }
        }
    }

    private int[] someIds() {
        int first = random.nextInt(10_000);
        return random.nextInt(3) == 0
                ? random.ints(50, 0, 12_000).toArray()
                : IntStream.range(first, first + random.nextInt(1 << random.nextInt(12))).toArray();
    }
}
