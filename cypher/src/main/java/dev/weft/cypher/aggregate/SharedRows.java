package dev.weft.cypher.aggregate;

import dev.weft.cypher.batch.RowNumbers;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.engine.column.Column;

import org.agrona.BitUtil;

import java.util.Arrays;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/// The keys that all the lanes of one DISTINCT have seen, in partitions that lock separately.
public final class SharedRows {
    private static final int PARTITIONS_PER_LANE = 2;

    private record Partition(Lock lock, SeenRows seen) {}

    private final Partition[] partitions;
    final int keyCount;

    public SharedRows(int keyCount, int lanes, EvalContext context) {
        this.keyCount = keyCount;
        partitions = new Partition[BitUtil.findNextPositivePowerOfTwo(PARTITIONS_PER_LANE * lanes)];
        Arrays.setAll(partitions, _ -> new Partition(new ReentrantLock(), new SeenRows(keyCount, context)));
    }

    /// One lane's way in.
    final class Visitor implements DistinctRows.Judge {
        private final Partitioning partitioning = new Partitioning(partitions.length);
        private final Column[] someKeys = Slices.newColumns(keyCount);
        private final int[] waiting = new int[partitions.length];
        private int[] someRows = RowNumbers.none();
        private byte[] isNew = {};

        @Override
        public int keep(Column[] keys, int count, int[] rows) {
            partitioning.start(count);
            partitioning.add(keys, 0, count);
            partitioning.finish(count);
            if (isNew.length < count) {
                isNew = new byte[rows.length];
            }
            Arrays.fill(isNew, 0, count, (byte) 0);
            visitAll(keys);
            int kept = 0;
            for (int i = 0; i < count; i++) {
                rows[kept] = rows[i];
                kept += isNew[i];
            }
            return kept;
        }

        /// Passes over the partitions that are busy, and waits for one only when a whole round has found none free.
        private void visitAll(Column[] keys) {
            int left = 0;
            for (int partition = 0; partition < partitions.length; partition++) {
                waiting[left] = partition;
                left += partitioning.size(partition) > 0 ? 1 : 0;
            }
            for (boolean stuck = false; left > 0; ) {
                int busy = 0;
                for (int i = 0; i < left; i++) {
                    if (!visit(waiting[i], keys, stuck && i == 0)) {
                        waiting[busy++] = waiting[i];
                    }
                }
                stuck = busy == left;
                left = busy;
            }
        }

        private boolean visit(int number, Column[] keys, boolean wait) {
            Partition partition = partitions[number];
            if (wait) {
                partition.lock.lock();
            } else if (!partition.lock.tryLock()) {
                return false;
            }
            try {
                int count = partitioning.size(number);
                someRows = partitioning.read(number, 0, count, someRows);
                int added = partition.seen.add(Slices.gather(keys, someRows, count, someKeys), count);
                int[] newRows = partition.seen.newRows();
                for (int i = 0; i < added; i++) {
                    isNew[someRows[newRows[i]]] = 1;
                }
                return true;
            } finally {
                partition.lock.unlock();
            }
        }
    }
}
