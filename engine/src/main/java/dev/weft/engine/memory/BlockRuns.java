package dev.weft.engine.memory;

import dev.weft.engine.error.WeftException;

/// Allocates the blocks of a batch as runs of neighbours, so that the pool is locked once for each size class and not
/// for each block. Scratch space for one thread.
final class BlockRuns {
    // By size class: how many blocks have yet to be asked for, and the run that is being handed out.
    private final int[] wanted = new int[SizeClasses.COUNT];
    private final long[] next = new long[SizeClasses.COUNT];
    private final long[] end = new long[SizeClasses.COUNT];

    /// After a failure this can't be used again.
    void allocateEach(BlockPool pool, long[] sizes, int count) {
        countClasses(sizes, count);
        int done = 0;
        try {
            while ((done = handOut(sizes, done, count)) < count) {
                if (sizes[done] > SizeClasses.LARGEST) {
                    sizes[done] = pool.allocate(sizes[done]);
                    done++;
                } else {
                    int sizeClass = SizeClasses.of(sizes[done]);
                    pool.takeRun(sizeClass, wanted[sizeClass], this);
                }
            }
        } catch (WeftException overLimit) {
            freeAll(pool, sizes, done);
            throw overLimit;
        }
    }

    void setRun(int sizeClass, long first, int blocks) {
        wanted[sizeClass] -= blocks;
        next[sizeClass] = first;
        end[sizeClass] = first + (long) blocks * SizeClasses.bytes(sizeClass);
    }

    private void countClasses(long[] sizes, int count) {
        for (int i = 0; i < count; i++) {
            if (sizes[i] != 0 && sizes[i] <= SizeClasses.LARGEST) {
                wanted[SizeClasses.of(sizes[i])]++;
            }
        }
    }

    /// Returns the first place that needs the pool.
    private int handOut(long[] sizes, int from, int to) {
        for (int i = from; i < to; i++) {
            if (sizes[i] > SizeClasses.LARGEST) {
                return i;
            }
            if (sizes[i] != 0) {
                int sizeClass = SizeClasses.of(sizes[i]);
                if (next[sizeClass] == end[sizeClass]) {
                    return i;
                }
                sizes[i] = next[sizeClass];
                next[sizeClass] += SizeClasses.bytes(sizeClass);
            }
        }
        return to;
    }

    private void freeAll(BlockPool pool, long[] blocks, int count) {
        for (int i = 0; i < count; i++) {
            pool.free(blocks[i]);
        }
        for (int sizeClass = 0; sizeClass < SizeClasses.COUNT; sizeClass++) {
            for (long block = next[sizeClass]; block < end[sizeClass]; block += SizeClasses.bytes(sizeClass)) {
                pool.free(block);
            }
        }
    }
}
