package dev.weft.engine.adjacency;

import java.util.function.LongUnaryOperator;

/// Where the lists may hold an entry that not every reader sees. Everywhere else a reader need not ask about each
/// entry, and the length of a list is a degree.
///
/// The ranges of nodes are dealt into 64 stripes. A transaction marks a stripe before it links or deletes there. The
/// mark stays until everyone sees the transaction's end, and if it left dead entries, until those have been swept and
/// no reader can be in the old lists. So a reader that has read a length, and *then* finds no mark, may take every
/// entry.
public final class Unsettled {
    private final int[] holders = new int[Long.SIZE];
    private volatile long stripes;

    Unsettled() {}

    public Marks newMarks() {
        return new Marks();
    }

    boolean covers(int node) {
        return (stripes & stripeOf(node)) != 0;
    }

    boolean coversAny() {
        return stripes != 0;
    }

    private static long stripeOf(int node) {
        return 1L << (node >>> Adjacency.RANGE_SHIFT);
    }

    /// The marks of one holder. Any thread may add to them.
    public final class Marks {
        private volatile long held;

        private Marks() {}

        public void mark(int node) {
            add(stripeOf(node));
        }

        public boolean isEmpty() {
            return held == 0;
        }

        /// Keeps the marks of `other` in place, whatever becomes of that.
        public void include(Marks other) {
            add(other.held);
        }

        public void release() {
            if (held != 0) {
                change(_ -> 0);
            }
        }

        private void add(long wanted) {
            if ((wanted & ~held) != 0) {
                change(before -> before | wanted);
            }
        }

        private void change(LongUnaryOperator change) {
            synchronized (Unsettled.this) {
                long next = change.applyAsLong(held);
                long marked = stripes;
                for (long changed = next ^ held; changed != 0; changed &= changed - 1) {
                    int stripe = Long.numberOfTrailingZeros(changed);
                    holders[stripe] += (next >>> stripe & 1) != 0 ? 1 : -1;
                    marked = holders[stripe] > 0 ? marked | 1L << stripe : marked & ~(1L << stripe);
                }
                stripes = marked;
                held = next;
            }
        }
    }
}
