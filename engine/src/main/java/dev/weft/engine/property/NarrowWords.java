package dev.weft.engine.property;

import dev.weft.engine.mvcc.RecordTable;

import java.util.Arrays;

/// A word for each id of a page, in the narrowest array that holds their distances from the least of them.
sealed interface NarrowWords {
    int PAGE_IDS = RecordTable.PAGE_IDS;

    static NarrowWords of(long[] words) {
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        for (int place = 0; place < PAGE_IDS; place++) {
            least = Math.min(least, words[place]);
            greatest = Math.max(greatest, words[place]);
        }
        long range = greatest - least;
        if (range < 0 || range > Integer.MAX_VALUE) {
            return new Longs(words);
        }
        return range == 0
                ? new Same(least)
                : range < 1 << Byte.SIZE ? new Octets(words, least) : new Ints(words, least);
    }

    long bytes();

    /// Puts the words from `place` on in `out`, from `at` on.
    void copy(int place, long[] out, int at, int count);

    /// Most date-times have no nanoseconds.
    record Same(long word) implements NarrowWords {
        @Override
        public long bytes() {
            return Long.BYTES;
        }

        @Override
        public void copy(int place, long[] out, int at, int count) {
            Arrays.fill(out, at, at + count, word);
        }
    }

    final class Octets implements NarrowWords {
        private final byte[] distances = new byte[PAGE_IDS];
        private final long least;

        private Octets(long[] words, long least) {
            this.least = least;
            for (int place = 0; place < PAGE_IDS; place++) {
                distances[place] = (byte) (words[place] - least);
            }
        }

        @Override
        public long bytes() {
            return PAGE_IDS;
        }

        @Override
        public void copy(int place, long[] out, int at, int count) {
            for (int i = 0; i < count; i++) {
                out[at + i] = least + (distances[place + i] & 0xFF);
            }
        }
    }

    final class Ints implements NarrowWords {
        private final int[] distances = new int[PAGE_IDS];
        private final long least;

        private Ints(long[] words, long least) {
            this.least = least;
            for (int place = 0; place < PAGE_IDS; place++) {
                distances[place] = (int) (words[place] - least);
            }
        }

        @Override
        public long bytes() {
            return (long) PAGE_IDS * Integer.BYTES;
        }

        @Override
        public void copy(int place, long[] out, int at, int count) {
            for (int i = 0; i < count; i++) {
                out[at + i] = least + distances[place + i];
            }
        }
    }

    final class Longs implements NarrowWords {
        private final long[] words;

        private Longs(long[] words) {
            this.words = Arrays.copyOf(words, PAGE_IDS);
        }

        @Override
        public long bytes() {
            return (long) PAGE_IDS * Long.BYTES;
        }

        @Override
        public void copy(int place, long[] out, int at, int count) {
            System.arraycopy(words, place, out, at, count);
        }
    }
}
