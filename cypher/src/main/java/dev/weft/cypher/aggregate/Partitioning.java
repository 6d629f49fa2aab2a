package dev.weft.cypher.aggregate;

import dev.weft.cypher.batch.RowKeys;
import dev.weft.cypher.batch.RowNumbers;
import dev.weft.engine.column.Column;

import java.util.Arrays;

/// Deals row numbers out by the hash of their keys, so that equivalent keys meet in one partition.
final class Partitioning {
    private final int mask;

    /// Where in `rows` each partition ends.
    private final int[] ends;

    private int[] rows = RowNumbers.none();
    private char[] partitionOfRow = {};
    private long[] hashes = {};

    /// `partitions` is a power of two.
    Partitioning(int partitions) {
        mask = partitions - 1;
        ends = new int[partitions];
    }

    /// Starts over, with room for `count` rows.
    void start(int count) {
        Arrays.fill(ends, 0);
        if (rows.length < count) {
            rows = new int[count];
            partitionOfRow = new char[count];
        }
    }

    /// Takes the keys of `count` rows, from the row `first` on. It goes by the low bits, which no table's slots do.
    void add(Column[] keys, int first, int count) {
        if (hashes.length < count) {
            hashes = new long[count];
        }
        RowKeys.hash(keys, count, hashes);
        for (int row = 0; row < count; row++) {
            int partition = (int) hashes[row] & mask;
            partitionOfRow[first + row] = (char) partition;
            ends[partition]++;
        }
    }

    /// Comes after all `count` rows have been added.
    void finish(int count) {
        for (int partition = 0, place = 0; partition <= mask; partition++) {
            int size = ends[partition];
            ends[partition] = place;
            place += size;
        }
        for (int row = 0; row < count; row++) {
            rows[ends[partitionOfRow[row]]++] = row;
        }
    }

    int size(int partition) {
        return ends[partition] - startOf(partition);
    }

    /// Copies `count` of a partition's rows, which are ascending, from its `first` on.
    int[] read(int partition, int first, int count, int[] buffer) {
        int[] out = RowNumbers.reserve(buffer, count);
        System.arraycopy(rows, startOf(partition) + first, out, 0, count);
        return out;
    }

    private int startOf(int partition) {
        return partition == 0 ? 0 : ends[partition - 1];
    }
}
