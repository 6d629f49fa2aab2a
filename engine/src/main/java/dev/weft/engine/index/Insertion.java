package dev.weft.engine.index;

import java.util.Arrays;

/// A batch of entries on its way into an index, roughly in the order of their codes. Scratch space for one thread.
///
/// That order puts each shard's entries together, for one turn of its lock. It also makes a run of ascending ids out of
/// the rows that share a key, which a set takes with one copy.
final class Insertion {
    private static final int MOST_BUCKET_BITS = 10;

    /// For each entry, its row of the batch.
    int[] rows = {};

    int[] ids = {};
    long[] scratch = {};
    int size;

    private int[] bucketEnds = {};

    /// Leaves out the rows whose key is incomplete. Rows with the same code keep their order.
    void arrange(KeyCodes keys, int[] idsByRow, int count, int shardBits) {
        int bits =
                count == 1
                        ? 0
                        : Math.clamp(Integer.SIZE - Integer.numberOfLeadingZeros(count), shardBits, MOST_BUCKET_BITS);
        makeRoom(count, 1 << bits);
        countBuckets(keys, count, bits);
        size = 0;
        for (int bucket = 0; bucket < 1 << bits; bucket++) {
            int entries = bucketEnds[bucket];
            bucketEnds[bucket] = size;
            size += entries;
        }
        fillBuckets(keys, idsByRow, count, bits);
    }

    private void countBuckets(KeyCodes keys, int count, int bits) {
        Arrays.fill(bucketEnds, 0, 1 << bits, 0);
        for (int row = 0; row < count; row++) {
            if (!keys.isIncomplete(row)) {
                bucketEnds[CodeTable.topBits(keys.codes[row], bits)]++;
            }
        }
    }

    private void fillBuckets(KeyCodes keys, int[] idsByRow, int count, int bits) {
        for (int row = 0; row < count; row++) {
            if (!keys.isIncomplete(row)) {
                int at = bucketEnds[CodeTable.topBits(keys.codes[row], bits)]++;
                rows[at] = row;
                ids[at] = idsByRow[row];
            }
        }
    }

    private void makeRoom(int count, int buckets) {
        if (rows.length < count) {
            rows = new int[Math.max(count, 2 * rows.length)];
            ids = new int[rows.length];
            scratch = new long[rows.length];
        }
        if (bucketEnds.length < buckets) {
            bucketEnds = new int[buckets];
        }
    }
}
