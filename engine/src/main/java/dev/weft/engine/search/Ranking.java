package dev.weft.engine.search;

import dev.weft.engine.column.Pair;
import dev.weft.engine.heap.Holding;

import org.apache.lucene.util.LongHeap;

import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// The best of the hits that it is offered. Of equal scores, the lower id is better, so pages never overlap.
///
/// A hit is a [Pair] of its score's bits and its id's complement, which sorts as it should since no score is negative.
final class Ranking {
    private static final int FIRST_CAPACITY = 16;

    /// The heap grows by halves, and is then copied.
    private static final int BYTES_PER_HIT = 3 * Long.BYTES;

    final int most;

    private final Holding holding;
    private final LongHeap best = new LongHeap(FIRST_CAPACITY);

    /// `most` is at least 1.
    Ranking(long most, Holding holding) {
        this.most = (int) Math.min(most, Integer.MAX_VALUE);
        this.holding = holding;
    }

    /// What a hit needs to have a chance.
    float leastScore() {
        return best.size() < most ? 0 : score(best.top());
    }

    void offer(int id, float score) {
        long hit = Pair.of(Float.floatToIntBits(score), ~id);
        if (best.size() < most) {
            holding.addValueBytes(BYTES_PER_HIT);
            best.push(hit);
        } else if (hit > best.top()) {
            best.updateTop(hit);
        }
    }

    /// Best first.
    Stream<Hit> hits(Scope scope) {
        long[] hits = new long[best.size()];
        Arrays.setAll(hits, i -> best.get(i + 1));
        Arrays.sort(hits);
        return IntStream.rangeClosed(1, hits.length)
                .mapToLong(rank -> hits[hits.length - rank])
                .mapToObj(hit -> new Hit(scope.entity(~Pair.low(hit)), score(hit)));
    }

    private static float score(long hit) {
        return Float.intBitsToFloat(Pair.high(hit));
    }
}
