package dev.weft.engine.token;

import dev.weft.engine.bytes.Bytes;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;

import java.util.Arrays;
import java.util.function.LongConsumer;

/// The combinations of labels that nodes have. No set has the number 0, which marks a slot that holds no node.
public final class LabelSets {
    public static final int EMPTY = 1;

    private static final int MOST_SETS = 1 << 24;

    /// A node gains its labels one at a time, and each set on the way is kept, so they cost the square of their number.
    private static final int MOST_LABELS = 1000;

    private final Interner<Members> sets;

    LabelSets(LongConsumer charge) {
        sets = new Interner<>(set -> charge.accept(Tokens.ENTRY_BYTES + (long) Integer.BYTES * set.labels.length));
        sets.intern(new Members(new int[0]), MOST_SETS);
    }

    /// The set's labels, ascending. The caller must not change them.
    public int[] labels(int set) {
        return sets.get(set - EMPTY).labels;
    }

    public boolean contains(int set, int label) {
        return Arrays.binarySearch(labels(set), label) >= 0;
    }

    /// The set with one label added or taken away.
    public int change(int set, int label, boolean add) {
        int[] labels = labels(set);
        int at = Arrays.binarySearch(labels, label);
        if ((at >= 0) == add) {
            return set;
        }
        int[] changed = Arrays.copyOf(labels, labels.length + (add ? 1 : -1));
        if (add) {
            changed[labels.length] = label;
            Arrays.sort(changed);
        } else {
            System.arraycopy(labels, at + 1, changed, at, changed.length - at);
        }
        return intern(changed);
    }

    public int size() {
        return sets.size();
    }

    /// The set of these labels, which are ascending. It keeps the array.
    public int intern(int[] labels) {
        if (labels.length > MOST_LABELS) {
            throw new WeftException(
                    ErrorCode.STORE_LIMIT,
                    "A node has at most %d labels. Use a list in a property for some of them.".formatted(MOST_LABELS));
        }
        int number = sets.intern(new Members(labels), MOST_SETS);
        if (number == Interner.ABSENT) {
            throw new WeftException(
                    ErrorCode.STORE_LIMIT,
                    "A database has at most %d combinations of labels. Use properties for some of them."
                            .formatted(MOST_SETS));
        }
        return number + EMPTY;
    }

    @SuppressWarnings("ArrayRecordComponent") // Compared by content.
    private record Members(int[] labels) {
        @Override
        public boolean equals(Object other) {
            return other instanceof Members that && Arrays.equals(labels, that.labels);
        }

        @Override
        public int hashCode() {
            long hash = 0;
            for (int label : labels) {
                hash = Bytes.mix(hash, label); // Small numbers would collide by the hundred in Arrays.hashCode.
            }
            return Long.hashCode(hash);
        }
    }
}
