package dev.weft.cypher.aggregate;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.heap.Recycler;
import dev.weft.engine.value.CypherDuration;

import org.jspecify.annotations.Nullable;

import java.util.Arrays;

/// `sum` and `avg`, of numbers or of durations.
///
/// Integers are summed exactly, in 128 bits. A sum is an integer if all its terms are and it fits in one; otherwise it
/// is a float. What only overflow, floats or durations need is made when the first comes.
final class Sum extends Accumulator {
    private final AggregateFunction function;
    private final Recycler recycler;
    private final Count count;

    /// The sum of the integers is `wraps` × 2^64 + `integers`.
    private long[] integers = {};

    private long @Nullable [] wraps;
    private @Nullable FloatSums floats;
    private @Nullable DurationTotal @Nullable [] durations;

    Sum(AggregateFunction function, Recycler recycler) {
        this.recycler = recycler;
        this.count = new Count(recycler);
        this.function = function;
    }

    @Override
    int bytesPerGroup() {
        return (floats == null ? 2 : 6) * Long.BYTES + (durations == null ? 0 : 8 * Long.BYTES);
    }

    @Override
    void setGroupCount(int groups) {
        super.setGroupCount(groups);
        count.setGroupCount(groups);
    }

    @Override
    void grow(int groups) {
        integers = recycler.longer(integers, groups);
        if (wraps != null) {
            wraps = Arrays.copyOf(wraps, groups);
        }
        if (floats != null) {
            floats.grow(groups);
        }
        if (durations != null) {
            durations = Arrays.copyOf(durations, groups);
        }
    }

    @Override
    void add(Column[] arguments, int[] groups, int rows) {
        count.add(arguments, groups, rows);
        Column values = arguments[0];
        if (values.kind() == ColumnKind.INTEGER && groupCount() == 1) {
            addAllIntegers(values.words(), rows);
        } else if (values.kind() == ColumnKind.INTEGER) {
            addIntegers(values.words(), groups, rows);
        } else if (values.kind() == ColumnKind.FLOAT) {
            addFloats(values, groups, rows);
        } else {
            for (int row = 0; row < rows; row++) {
                addValue(groups[row], values.get(row));
            }
        }
    }

    @Override
    void merge(Accumulator other, int[] from, int[] to, int groups) {
        Sum sums = (Sum) other;
        count.merge(sums.count, from, to, groups);
        for (int i = 0; i < groups; i++) {
            addInteger(to[i], sums.integers[from[i]]);
            addWraps(to[i], sums.wrapsOf(from[i]));
            if (sums.floats != null) {
                floats().merge(sums.floats, from[i], to[i]);
            }
            DurationTotal durationTotal = sums.durations == null ? null : sums.durations[from[i]];
            if (durationTotal != null) {
                addDurations(to[i], durationTotal);
            }
        }
    }

    @Override
    void appendResult(int group, Column out) {
        long terms = count.of(group);
        boolean average = function == AggregateFunction.AVG;
        DurationTotal durationTotal = durations == null ? null : durations[group];
        if (durationTotal != null) {
            if (durationTotal.terms() != terms) {
                throw new WeftException(ErrorCode.TYPE, function.cypherName() + "() cannot mix numbers and durations.");
            }
            out.append(average ? durationTotal.average() : durationTotal.sum());
        } else if (average && terms == 0) {
            out.appendNull();
        } else if (average || (floats != null && floats.hasTerms(group)) || wrapsOf(group) != 0) {
            double divisor = average ? (double) terms : 1;
            double whole = wrapsOf(group) * FloatSums.TWO_TO_THE_64 + integers[group];
            double result = floats == null ? whole / divisor : floats.quotient(group, whole, divisor);
            out.appendWord(ColumnKind.FLOAT, Double.doubleToRawLongBits(result));
        } else {
            out.appendWord(ColumnKind.INTEGER, integers[group]);
        }
    }

    @Override
    void clear() {
        count.clear();
        Arrays.fill(integers, 0, groupCount(), 0);
        wraps = null;
        if (floats != null) {
            floats.clear(groupCount());
        }
        durations = null;
    }

    /// Nulls need no test, because their words are 0.
    private void addIntegers(long[] words, int[] groups, int rows) {
        for (int row = 0; row < rows; row++) {
            addInteger(groups[row], words[row]);
        }
    }

    /// Neither half can overflow, so the loop has no branch and is vectorised.
    private void addAllIntegers(long[] words, int rows) {
        long low = 0;
        long high = 0;
        for (int row = 0; row < rows; row++) {
            low += words[row] & 0xFFFF_FFFFL;
            high += words[row] >> Integer.SIZE;
        }
        long shifted = high << Integer.SIZE;
        addWraps(0, (high >> Integer.SIZE) + (shifted < 0 ? 1 : 0));
        addInteger(0, shifted);
        addInteger(0, low);
    }

    private void addFloats(Column values, int[] groups, int rows) {
        long[] words = values.words();
        FloatSums sums = floats();
        for (int row = 0; row < rows; row++) {
            if (!values.isNull(row)) {
                sums.add(groups[row], Double.longBitsToDouble(words[row]));
            }
        }
    }

    private void addValue(int group, @Nullable Object value) {
        switch (value) {
            case null -> {}
            case Long integer -> addInteger(group, integer);
            case Double real -> floats().add(group, real);
            case CypherDuration duration -> addDurations(group, new DurationTotal(duration, 1));
            default -> throw notANumber(function, "numbers, durations", value);
        }
    }

    private void addInteger(int group, long term) {
        long before = integers[group];
        long after = before + term;
        integers[group] = after;
        if (((before ^ after) & (term ^ after)) < 0) {
            addWraps(group, Long.signum(term));
        }
    }

    private long wrapsOf(int group) {
        return wraps == null ? 0 : wraps[group];
    }

    private void addWraps(int group, long more) {
        if (more != 0) {
            if (wraps == null) {
                wraps = new long[integers.length];
            }
            wraps[group] += more;
        }
    }

    private FloatSums floats() {
        if (floats == null) {
            floats = new FloatSums();
            floats.grow(integers.length);
        }
        return floats;
    }

    private void addDurations(int group, DurationTotal more) {
        if (durations == null) {
            durations = new DurationTotal[integers.length];
        }
        DurationTotal total = durations[group];
        durations[group] = total == null ? more : total.plus(more);
    }
}
