package dev.weft.cypher.aggregate;

/// Estimates how many of some rows are distinct, from the distinct hashes in a sixty-fourth of the hash space.
final class RepeatSample {
    private static final int HASHES_PER_SAMPLE = 64;
    private static final int FEWEST_ROWS_TO_JUDGE = 1 << 14;

    private final HashSlots seen;
    private int distinct;
    private long rows;

    RepeatSample(HashSlots seen) {
        this.seen = seen;
    }

    void add(long[] hashes, int count) {
        if (!seen.hasRoom(distinct + count)) {
            seen.grow(distinct + count);
        }
        for (int row = 0; row < count; row++) {
            if ((hashes[row] & (HASHES_PER_SAMPLE - 1)) == 0) {
                int slot = seen.find(hashes[row], seen.first(hashes[row]));
                if (seen.numberAt(slot) == HashSlots.NONE) {
                    seen.put(slot, hashes[row], distinct++);
                }
            }
        }
        rows += count;
    }

    /// Whether about a third of the rows, or more, have repeated an earlier one.
    boolean repeatsAreCommon() {
        return rows > FEWEST_ROWS_TO_JUDGE && 2 * rows > 3L * HASHES_PER_SAMPLE * distinct;
    }
}
