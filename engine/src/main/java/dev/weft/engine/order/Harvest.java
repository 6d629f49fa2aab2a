package dev.weft.engine.order;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.Pair;
import dev.weft.engine.heap.Holding;
import dev.weft.engine.heap.WorkingMemory;
import dev.weft.engine.index.Reader;
import dev.weft.engine.index.VersionPass;
import dev.weft.engine.sort.SortLevel;
import dev.weft.engine.sort.WordSorter;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/// The entries for every version of some entities, collected by any number of threads and then sorted.
final class Harvest {
    private static final int PLACE_BYTES = Long.BYTES;

    private final Holding holding;
    private final List<Entries> batches = new ArrayList<>();
    private int size;
    private int widest;

    /// For each entry, the [Pair] of its batch and its row.
    private final long[] places;

    private final int[] order;

    Harvest(VersionPass versions, Reader reader, WorkingMemory memory) {
        holding = new Holding(memory);
        List<Collector> collectors = new CopyOnWriteArrayList<>();
        versions.run(
                () -> {
                    Collector collector = new Collector();
                    collectors.add(collector);
                    return collector;
                });
        collectors.forEach(collector -> add(collector.batch));
        holding.grow((long) size * PLACE_BYTES);
        places = new long[size];
        for (int batch = 0, at = 0; batch < batches.size(); batch++) {
            for (int row = 0; row < batches.get(batch).size; row++) {
                places[at++] = Pair.of(batch, row);
            }
        }
        order = new WordSorter(reader.workers(), reader.cancellation(), memory).sort(size, level(0));
    }

    /// How many entries there are, with repeats.
    int size() {
        return size;
    }

    /// Makes `out` up to `most` entries in order, from the one of rank `first` on, without those that repeat the last.
    Entries read(int first, int most, Entries out) {
        out.reset(0, 0);
        long before = first == 0 ? -1 : places[order[first - 1]];
        for (int rank = first, end = Math.min(size, first + most); rank < end; rank++) {
            long place = places[order[rank]];
            if (before < 0 || batchOf(place).compare(Pair.low(place), batchOf(before), Pair.low(before)) != 0) {
                out.append(batchOf(place), Pair.low(place), Pair.low(place) + 1);
            }
            before = place;
        }
        return out;
    }

    private Entries batchOf(long place) {
        return batches.get(Pair.high(place));
    }

    /// The id comes after the last word.
    private SortLevel level(int depth) {
        SortLevel next = depth < widest ? level(depth + 1) : null;
        return new SortLevel() {
            @Override
            public void fill(int[] items, int from, int to, long[] words) {
                for (int i = from; i < to; i++) {
                    long place = places[items[i]];
                    Entries batch = batchOf(place);
                    words[i] =
                            next == null
                                    ? batch.ids[Pair.low(place)]
                                    : batch.word(Pair.low(place), depth) ^ Long.MIN_VALUE;
                }
            }

            @Override
            public @Nullable SortLevel after(long word) {
                return next;
            }
        };
    }

    private synchronized void add(Entries batch) {
        holding.grow((long) batch.words.length * Long.BYTES + (long) batch.ids.length * Integer.BYTES);
        batches.add(batch);
        size += batch.size;
        widest = Math.max(widest, batch.width);
    }

    private final class Collector implements VersionPass.Sink {
        private final OrderKeys keys = new OrderKeys();
        private final Entries encoded = new Entries();
        private Entries batch = new Entries();

        @Override
        public void accept(Column[] parts, int[] ids, int count) {
            if (batch.size + count > Column.BATCH_ROWS) {
                add(batch);
                batch = new Entries();
            }
            System.arraycopy(ids, 0, keys.encode(parts, count, encoded).ids, 0, count);
            batch.append(encoded, 0, count);
        }
    }
}
