package dev.weft.cypher.aggregate;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.MorselSource;
import dev.weft.cypher.batch.RowNumbers;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.engine.column.Column;
import dev.weft.engine.heap.Holding;
import dev.weft.engine.work.Cancellation;
import dev.weft.engine.work.Workers;

import org.agrona.BitUtil;
import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/// One [Step.Aggregate] on several threads. Each lane first groups its own rows. Then the groups of all the lanes are
/// dealt into partitions that fit in the cache, and each partition is a morsel: whoever claims it merges it, and passes
/// its groups on. So no one thread ever has to touch every group.
public final class SharedAggregation {
    private static final int GROUPS_PER_PARTITION = 1 << 13;
    private static final int MOST_PARTITIONS = 1 << 12;

    private final Step.Aggregate step;
    private final Cancellation cancellation;
    private final Holding holding;
    private final List<Aggregator> lanes = new ArrayList<>();
    private final Partitioning[] dealt;
    private final AtomicInteger claimed = new AtomicInteger();
    private int partitions;

    /// There is a context for each lane.
    public SharedAggregation(Step.Aggregate step, List<? extends EvalContext> contexts) {
        this.step = step;
        EvalContext first = contexts.getFirst();
        cancellation = first.cancellation();
        holding = new Holding(first.memory());
        Map<Integer, SharedRows> seen = new HashMap<>();
        for (int call = 0; call < step.aggregations().size(); call++) {
            Step.Aggregation aggregation = step.aggregations().get(call);
            if (AggregateCall.dropsRepeats(aggregation)) {
                seen.put(
                        call,
                        new SharedRows(
                                step.keys().size() + AggregateCall.distinctWidth(aggregation), contexts.size(), first));
            }
        }
        contexts.forEach(context -> lanes.add(new Aggregator(step, true, seen::get, context)));
        dealt = new Partitioning[lanes.size()];
    }

    public Aggregator lane(int number) {
        return lanes.get(number);
    }

    /// Comes after the lanes have taken all their rows, and before any source is read.
    public void finish(Workers workers) {
        long groups = lanes.stream().mapToLong(lane -> lane.table().size()).sum();
        holding.grow(groups * (Integer.BYTES + Character.BYTES));
        partitions = BitUtil.findNextPositivePowerOfTwo(Math.clamp(groups / GROUPS_PER_PARTITION, 1, MOST_PARTITIONS));
        if (partitions == 1) {
            IntStream.range(0, lanes.size()).forEach(this::deal);
        } else {
            workers.shareOut(lanes.size(), this::deal);
        }
    }

    /// One thread's share of the groups.
    public MorselSource newSource(EvalContext context) {
        return new Source(new Aggregator(step, context));
    }

    private void deal(int lane) {
        lanes.get(lane).countGroups();
        GroupTable table = lanes.get(lane).table();
        Partitioning partitioning = new Partitioning(partitions);
        partitioning.start(table.size());
        for (Slices keys = new Slices(table.keys(), table.size(), cancellation); keys.next(); ) {
            partitioning.add(keys.columns(), keys.start(), keys.size());
        }
        partitioning.finish(table.size());
        dealt[lane] = partitioning;
    }

    private final class Source implements MorselSource {
        private static final int MERGED = -1;

        private final Aggregator merged;
        private int[] groups = RowNumbers.none();
        private int partition = MERGED;
        private boolean ended = true;

        Source(Aggregator merged) {
            this.merged = merged;
        }

        @Override
        public long claim() {
            int next = claimed.getAndIncrement();
            partition = next < partitions ? next : MERGED;
            return next < partitions ? next : NONE;
        }

        @Override
        public @Nullable Batch next() {
            if (partition != MERGED) {
                for (int lane = 0; lane < dealt.length; lane++) {
                    merge(lane);
                }
                partition = MERGED;
                ended = false;
            }
            Batch batch = ended ? null : merged.next(null);
            ended = batch == null;
            return batch;
        }

        @Override
        public void rewind() {
            // A pipeline that stops early claims no more.
        }

        @Override
        public void close() {}

        private void merge(int lane) {
            int size = dealt[lane].size(partition);
            for (int first = 0; first < size; first += Column.BATCH_ROWS) {
                int count = Math.min(size - first, Column.BATCH_ROWS);
                groups = dealt[lane].read(partition, first, count, groups);
                merged.absorb(lanes.get(lane), groups, count);
            }
        }
    }
}
