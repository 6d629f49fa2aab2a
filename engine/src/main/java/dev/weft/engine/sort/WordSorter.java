package dev.weft.engine.sort;

import dev.weft.engine.heap.Holding;
import dev.weft.engine.heap.WorkingMemory;
import dev.weft.engine.work.Cancellation;
import dev.weft.engine.work.Workers;

import org.jspecify.annotations.Nullable;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/// A stable radix sort of the numbers from 0 up to some count, most significant digit first.
///
/// All threads split a large range together, a piece each. Once the ranges are small, each is one thread's.
public final class WordSorter {
    private static final int FEWEST_SHARED_ITEMS = 1 << 15;
    private static final int PIECES_PER_THREAD = 4;
    private static final int SHARED_BITS = 10;
    private static final int ITEM_BYTES = 2 * (Integer.BYTES + Long.BYTES);

    private record Range(int from, int to, SortLevel level) {}

    private interface PieceTask {
        void run(int piece, int from, int to);
    }

    private final @Nullable Workers workers;
    private final Cancellation cancellation;
    private final Holding holding;
    private final Digits digits = new Digits();
    private final RangeSorter alone;

    /// Without `workers` it keeps to the caller's thread.
    public WordSorter(@Nullable Workers workers, Cancellation cancellation, WorkingMemory memory) {
        this.workers = workers;
        this.cancellation = cancellation;
        this.holding = new Holding(memory);
        this.alone = new RangeSorter(digits, cancellation);
    }

    /// The numbers in order, at the start of an array that is valid until the next call.
    public int[] sort(int count, SortLevel first) {
        reserve(count);
        for (int i = 0; i < count; i++) {
            digits.items[i] = i;
        }
        if (workers == null || workers.threads() == 1 || count <= FEWEST_SHARED_ITEMS) {
            first.fill(digits.items, 0, count, digits.words);
            alone.sort(0, count, first);
        } else {
            sortTogether(count, first, workers);
        }
        return digits.items;
    }

    private void reserve(int count) {
        if (digits.items.length < count) {
            holding.grow((long) (count - digits.items.length) * ITEM_BYTES);
            digits.items = new int[count];
            digits.words = new long[count];
            digits.spareItems = new int[count];
            digits.spareWords = new long[count];
        }
    }

    private void sortTogether(int count, SortLevel first, Workers pool) {
        int largestAlone = Math.max(FEWEST_SHARED_ITEMS, count / (PIECES_PER_THREAD * pool.threads()));
        List<Range> small = new ArrayList<>();
        Deque<Range> open = new ArrayDeque<>(List.of(filled(0, count, first, pool)));
        while (!open.isEmpty()) {
            Range range = open.pop();
            if (range.to - range.from > largestAlone) {
                split(range, open, pool);
            } else {
                small.add(range);
            }
        }
        AtomicInteger next = new AtomicInteger();
        pool.share(
                small.size(),
                _ -> {
                    RangeSorter sorter = new RangeSorter(digits, cancellation);
                    for (int i = next.getAndIncrement(); i < small.size(); i = next.getAndIncrement()) {
                        cancellation.check();
                        sorter.sort(small.get(i).from, small.get(i).to, small.get(i).level);
                    }
                });
    }

    private Range filled(int from, int to, SortLevel level, Workers pool) {
        Range range = new Range(from, to, level);
        inPieces(range, pool, (_, start, end) -> level.fill(digits.items, start, end, digits.words));
        return range;
    }

    private void split(Range range, Deque<Range> open, Workers pool) {
        int pieces = pieces(pool);
        long[] extremes = new long[2 * pieces];
        inPieces(
                range,
                pool,
                (piece, from, to) -> {
                    extremes[piece] = digits.lowest(from, to);
                    extremes[pieces + piece] = digits.highest(from, to);
                });
        long lowest = Arrays.stream(extremes, 0, pieces).min().orElseThrow();
        long highest = Arrays.stream(extremes, pieces, 2 * pieces).max().orElseThrow();
        if (lowest == highest) {
            SortLevel next = range.level.after(lowest);
            if (next != null) {
                open.push(filled(range.from, range.to, next.pastShared(digits.items, range.from, range.to), pool));
            }
            return;
        }
        int shift = Digits.shift(lowest, highest, SHARED_BITS);
        int[][] places = new int[pieces][1 << SHARED_BITS];
        inPieces(range, pool, (piece, from, to) -> digits.count(from, to, lowest, shift, places[piece]));
        for (int bucket = 0, place = range.from; bucket < 1 << SHARED_BITS; bucket++) {
            int start = place;
            for (int[] ofPiece : places) {
                int count = ofPiece[bucket];
                ofPiece[bucket] = place;
                place += count;
            }
            if (place - start > 1) {
                open.push(new Range(start, place, range.level));
            }
        }
        inPieces(range, pool, (piece, from, to) -> digits.deal(from, to, lowest, shift, places[piece]));
        inPieces(range, pool, (_, from, to) -> digits.takeBack(from, to));
    }

    private static int pieces(Workers pool) {
        return PIECES_PER_THREAD * pool.threads();
    }

    private void inPieces(Range range, Workers pool, PieceTask task) {
        int pieces = pieces(pool);
        long size = (long) range.to - range.from;
        pool.shareOut(
                pieces,
                piece -> {
                    cancellation.check();
                    task.run(
                            piece,
                            range.from + (int) (size * piece / pieces),
                            range.from + (int) (size * (piece + 1) / pieces));
                });
    }
}
