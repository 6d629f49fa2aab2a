package dev.weft.engine.memory;

/// A chunk cut into blocks of one size class.
///
/// ```
/// 0          8      16           20          24           28     32
/// +----------+------+------------+-----------+------------+------+--------
/// | previous | next | size class | untouched | first free | live | blocks
/// +----------+------+------------+-----------+------------+------+--------
/// ```
///
/// `previous` and `next` link the slabs of a class that have room. Blocks are first handed out in order, so pages are
/// touched only when used. A freed block holds the offset of the next free one.
final class Slab {
    private static final int PREVIOUS = 0;
    private static final int NEXT = PREVIOUS + Long.BYTES;
    private static final int SIZE_CLASS = NEXT + Long.BYTES;
    private static final int UNTOUCHED = SIZE_CLASS + Integer.BYTES;
    private static final int FIRST_FREE = UNTOUCHED + Integer.BYTES;
    private static final int LIVE = FIRST_FREE + Integer.BYTES;
    private static final int BLOCKS = LIVE + Integer.BYTES;

    static final int USABLE_BYTES = MemoryAccountant.CHUNK_BYTES - BLOCKS;

    private Slab() {}

    static long format(long chunk, int sizeClass) {
        Sanitizer.allocated(chunk, BLOCKS);
        Memory.putInt(chunk + SIZE_CLASS, sizeClass);
        Memory.putInt(chunk + UNTOUCHED, BLOCKS);
        Memory.putInt(chunk + FIRST_FREE, 0);
        Memory.putInt(chunk + LIVE, 0);
        return chunk;
    }

    static long of(long block) {
        return block & -MemoryAccountant.CHUNK_BYTES;
    }

    static int sizeClass(long slab) {
        return Memory.getInt(slab + SIZE_CLASS);
    }

    static boolean isFull(long slab) {
        return Memory.getInt(slab + FIRST_FREE) == 0
                && Memory.getInt(slab + UNTOUCHED) + SizeClasses.bytes(sizeClass(slab)) > MemoryAccountant.CHUNK_BYTES;
    }

    static boolean isEmpty(long slab) {
        return Memory.getInt(slab + LIVE) == 0;
    }

    /// How many blocks [#take] can give at once. Freed blocks go first, and one at a time.
    static int longestRun(long slab) {
        int untouched = MemoryAccountant.CHUNK_BYTES - Memory.getInt(slab + UNTOUCHED);
        return Memory.getInt(slab + FIRST_FREE) != 0 ? 1 : untouched / SizeClasses.bytes(sizeClass(slab));
    }

    /// Returns the first of the blocks.
    static long take(long slab, int blocks) {
        int bytes = SizeClasses.bytes(sizeClass(slab));
        int offset = Memory.getInt(slab + FIRST_FREE);
        if (offset == 0) {
            offset = Memory.getInt(slab + UNTOUCHED);
            Memory.putInt(slab + UNTOUCHED, offset + blocks * bytes);
        } else {
            Memory.putInt(slab + FIRST_FREE, Memory.getFreeLink(slab + offset));
        }
        Memory.putInt(slab + LIVE, Memory.getInt(slab + LIVE) + blocks);
        for (int i = 0; Sanitizer.ENABLED && i < blocks; i++) {
            Sanitizer.allocated(slab + offset + (long) i * bytes, bytes);
        }
        return slab + offset;
    }

    static void give(long slab, long block) {
        Memory.putFreeLink(block, Memory.getInt(slab + FIRST_FREE));
        Memory.putInt(slab + FIRST_FREE, (int) (block - slab));
        Memory.putInt(slab + LIVE, Memory.getInt(slab + LIVE) - 1);
    }

    /// Puts a slab at the front of a list, and returns the new front.
    static long link(long slab, long first) {
        Memory.putLong(slab + PREVIOUS, 0);
        Memory.putLong(slab + NEXT, first);
        if (first != 0) {
            Memory.putLong(first + PREVIOUS, slab);
        }
        return slab;
    }

    /// Takes a slab out of a list, and returns the list's front.
    static long unlink(long slab, long first) {
        long previous = Memory.getLong(slab + PREVIOUS);
        long next = Memory.getLong(slab + NEXT);
        if (next != 0) {
            Memory.putLong(next + PREVIOUS, previous);
        }
        if (previous == 0) {
            return next;
        }
        Memory.putLong(previous + NEXT, next);
        return first;
    }
}
