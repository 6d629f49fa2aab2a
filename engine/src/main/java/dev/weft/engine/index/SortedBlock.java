package dev.weft.engine.index;

import dev.weft.engine.memory.BlockPool;
import dev.weft.engine.memory.Memory;

import org.agrona.BitUtil;

/// An off-heap array of elements that start with an int, in the order of that int.
///
/// ```
/// 0       4                           8
/// +-------+---------------------------+----------+-----
/// | count | capacity, size of element | elements | ...
/// +-------+---------------------------+----------+-----
/// ```
final class SortedBlock {
    private static final int GEOMETRY = 4;
    private static final int ELEMENTS = 8;
    private static final int SIZE_BITS = 4;

    private SortedBlock() {}

    static long allocate(BlockPool pool, int elementBytes, int capacity) {
        long block = pool.allocate(ELEMENTS + (long) capacity * elementBytes);
        Memory.putInt(block, 0);
        Memory.putInt(block + GEOMETRY, capacity << SIZE_BITS | elementBytes);
        return block;
    }

    static int count(long block) {
        return Memory.getInt(block);
    }

    static void setCount(long block, int count) {
        Memory.putInt(block, count);
    }

    static int elementBytes(long block) {
        return Memory.getInt(block + GEOMETRY) & ((1 << SIZE_BITS) - 1);
    }

    static long element(long block, int index) {
        return block + ELEMENTS + (long) index * elementBytes(block);
    }

    static int key(long block, int index) {
        return Memory.getInt(element(block, index));
    }

    /// How many elements have a key of at most `key`. Ids mostly arrive in order, so the end is tried first.
    static int countUpTo(long block, int key) {
        int high = count(block);
        if (high == 0 || key(block, high - 1) <= key) {
            return high;
        }
        if (key(block, 0) > key) {
            return 0;
        }
        // Imported ids are mostly consecutive, and then a search's cache misses can be saved.
        long placeInRun = (long) key - key(block, 0);
        if (placeInRun < high - 1 && key(block, (int) placeInRun) == key && key(block, (int) placeInRun + 1) > key) {
            return (int) placeInRun + 1;
        }
        int low = 0;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (key(block, middle) <= key) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /// The block, or a larger copy that replaces it, with room for `more` elements.
    static long withRoom(BlockPool pool, long block, int more) {
        int count = count(block);
        if (count + more <= Memory.getInt(block + GEOMETRY) >>> SIZE_BITS) {
            return block;
        }
        long larger = allocate(pool, elementBytes(block), BitUtil.findNextPositivePowerOfTwo(count + more));
        copyTail(block, 0, larger);
        pool.free(block);
        return larger;
    }

    /// Fills the empty block `to` with the elements from `index` on.
    static void copyTail(long from, int index, long to) {
        Memory.copy(element(from, index), element(to, 0), element(from, count(from)) - element(from, index));
        setCount(to, count(from) - index);
    }

    /// Moves the elements from `index` on by `places`, to open a gap or, if that is negative, to close one.
    static void shift(long block, int index, int places) {
        int count = count(block);
        if (index < count) {
            Memory.copy(
                    element(block, index),
                    element(block, index + places),
                    element(block, count) - element(block, index));
        }
        setCount(block, count + places);
    }
}
