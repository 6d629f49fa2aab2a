package dev.weft.cypher.pipeline;

import dev.weft.cypher.aggregate.Aggregator;
import dev.weft.cypher.aggregate.SharedAggregation;
import dev.weft.cypher.batch.AllMorsels;
import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.MorselSource;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.bound.Step;
import dev.weft.engine.column.Column;
import dev.weft.engine.work.Workers;

import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;

/// Runs every lane to the end of the source, in no particular order, and then yields what they add up to.
final class Scatter implements Operator {
    private final List<Lane> lanes;
    private final @Nullable SharedAggregation groups;
    private final Workers workers;
    private final AtomicLong rows = new AtomicLong();
    private final Batch blanks;
    private BooleanSupplier rounds = once();
    private boolean ran;

    private volatile @Nullable RuntimeException failure;
    private volatile boolean stopped;
    private long failedMorsel = Long.MAX_VALUE;

    private Scatter(List<Lane> lanes, @Nullable SharedAggregation groups, Workers workers) {
        this.lanes = lanes;
        this.groups = groups;
        this.workers = workers;
        this.blanks = new Batch(lanes.getFirst().context().slots());
    }

    /// Yields the groups.
    static Operator aggregating(List<Lane> lanes, Step.Aggregate step, Workers workers, BooleanSupplier rounds) {
        SharedAggregation groups = new SharedAggregation(step, lanes.stream().map(Lane::context).toList());
        return new Sequel(
                filling(lanes, groups, workers).inRounds(rounds),
                new AllMorsels(groups.newSource(lanes.getFirst().context())));
    }

    /// Yields nothing, and leaves the groups ready to be read.
    static Scatter filling(List<Lane> lanes, SharedAggregation groups, Workers workers) {
        return new Scatter(lanes, groups, workers);
    }

    /// Yields as many rows as the lanes did, with no variables.
    static Scatter counting(List<Lane> lanes, Workers workers) {
        return new Scatter(lanes, null, workers);
    }

    /// The rounds of a source that has all its morsels from the start.
    static BooleanSupplier once() {
        AtomicBoolean first = new AtomicBoolean(true);
        return () -> first.getAndSet(false);
    }

    /// Runs the lanes again each time that `nextRound` has given their source new morsels.
    Scatter inRounds(BooleanSupplier nextRound) {
        rounds = nextRound;
        return this;
    }

    @Override
    public @Nullable Batch next() {
        if (!ran) {
            ran = true;
            while (rounds.getAsBoolean()) {
                stopped = false;
                workers.share(lanes.size(), this::run);
                if (failure != null) {
                    throw failure;
                }
            }
            if (groups != null) {
                groups.finish(workers);
            }
        }
        int count = (int) Math.min(rows.get(), Column.BATCH_ROWS);
        rows.addAndGet(-count);
        return count == 0 ? null : blanks.reset(count);
    }

    @Override
    public void rewind() {
        // Only a subquery starts afresh, and this is never in one.
    }

    @Override
    public void close() {
        lanes.forEach(lane -> lane.end().close());
    }

    private void run(int number) {
        Lane lane = lanes.get(number);
        long morsel = 0;
        try {
            while (!stopped && (morsel = lane.source().claim()) != MorselSource.NONE) {
                drainMorsel(lane.end(), groups == null ? null : groups.lane(number));
            }
        } catch (RuntimeException thrown) {
            fail(morsel, thrown);
        } finally {
            stopped = true;
        }
    }

    private void drainMorsel(Operator end, @Nullable Aggregator aggregator) {
        for (Batch batch = end.next(); batch != null; batch = end.next()) {
            if (aggregator != null) {
                aggregator.add(batch);
            } else {
                rows.addAndGet(batch.size());
            }
        }
    }

    /// The other lanes finish the morsels that they have, which include all the earlier ones.
    private synchronized void fail(long morsel, RuntimeException thrown) {
        if (morsel < failedMorsel) {
            failedMorsel = morsel;
            failure = thrown;
        }
    }
}
