package dev.weft.engine.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

class BlockPoolTest {
    private final MemoryAccountant memory = new MemoryAccountant(64 << 20);
    private final BlockPool pool = memory.pool(MemoryUse.PROPERTIES);

    @AfterEach
    void close() {
        memory.close();
    }

    @Test
    void blocksOfAnySizeKeepTheirContentsAndAllComeBack() {
        SplittableRandom random = new SplittableRandom(1);
        List<long[]> live = new ArrayList<>();
        for (int step = 0; step < 20_000; step++) {
            if (live.isEmpty() || random.nextInt(100) < 52) {
                long bytes =
                        random.nextInt(50) == 0
                                ? MemoryAccountant.CHUNK_BYTES
                                : 16 + random.nextInt(1 << random.nextInt(17));
                long block = pool.allocate(bytes);
                assertThat(pool.capacity(block)).isGreaterThanOrEqualTo(bytes);
                long last = block + pool.capacity(block) - Long.BYTES;
                Memory.putLong(block, step);
                Memory.putLong(last, step);
                live.add(new long[] {block, last, step});
            } else {
                checkAndFree(live.remove(random.nextInt(live.size())));
            }
        }
        live.forEach(this::checkAndFree);
        assertThat(memory.used(MemoryUse.PROPERTIES)).isZero();
    }

    @Test
    void theBlocksOfBatchesAreDistinctAmongHoles() {
        SplittableRandom random = new SplittableRandom(1);
        List<long[]> live = new ArrayList<>();
        for (int batch = 0; batch < 40; batch++) {
            long[] sizes = random.longs(500, 0, 16L << random.nextInt(12)).toArray();
            long[] blocks = sizes.clone();
            pool.allocateEach(blocks, blocks.length);
            for (int i = 0; i < sizes.length; i++) {
                assertThat(blocks[i] == 0).isEqualTo(sizes[i] == 0);
                if (sizes[i] > 0) {
                    long last = blocks[i] + ((sizes[i] - 1) & -Long.BYTES);
                    long mark = random.nextLong();
                    Memory.putLong(blocks[i], mark);
                    Memory.putLong(last, mark);
                    live.add(new long[] {blocks[i], last, mark});
                }
            }
            for (int freed = 0; freed < 350; freed++) {
                checkAndFree(live.remove(random.nextInt(live.size())));
            }
        }
        live.forEach(this::checkAndFree);
        assertThat(memory.used(MemoryUse.PROPERTIES)).isZero();
    }

    @Test
    void sizeClassesWasteUnderEightPercentFromOneHundredBytesToOnePage() {
        for (int bytes = 100; bytes <= 4096; bytes++) {
            assertThat(SizeClasses.bytes(SizeClasses.of(bytes))).isBetween(bytes, bytes * 108 / 100);
        }
    }

    @Test
    void aBatchOverTheLimitTakesNothing() {
        long[] sizes = {100, 0, 40 << 20, 40 << 20, 100};
        assertThatThrownBy(() -> pool.allocateEach(sizes, sizes.length)).hasMessageContaining("memory limit of 64 MB");
        assertThat(memory.used(MemoryUse.PROPERTIES)).isZero();
    }

    @Test
    void theSanitizerCatchesOverrunsAndUseAfterFree() {
        long block = pool.allocate(16);
        assertThatThrownBy(() -> Memory.getLong(block + 12)).isInstanceOf(AssertionError.class);
        pool.free(block);
        assertThatThrownBy(() -> Memory.getLong(block)).isInstanceOf(AssertionError.class);
        assertThatThrownBy(() -> pool.free(block)).isInstanceOf(AssertionError.class);
    }

    private void checkAndFree(long[] entry) {
        assertThat(Memory.getLong(entry[0])).isEqualTo(entry[2]);
        assertThat(Memory.getLong(entry[1])).isEqualTo(entry[2]);
        pool.free(entry[0]);
    }
}
