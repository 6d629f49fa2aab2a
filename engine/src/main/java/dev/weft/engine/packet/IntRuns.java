package dev.weft.engine.packet;

import dev.weft.engine.bytes.Bytes;

/// Writes a column of ints as runs in which each is `step` more than the last or, if those would be short, as it is.
///
/// ```
/// number of runs, then each run's first value and length        or        0, then 4 bytes a value
/// ```
public final class IntRuns {
    private IntRuns() {}

    public static void write(int[] values, int from, int to, int step, Packet out) {
        int runs = 1;
        for (int i = from + 1; i < to; i++) {
            int difference = values[i] - values[i - 1] - step;
            runs += (difference | -difference) >>> 31;
        }
        if (runs > 1 && 2 * runs > to - from) {
            out.putNumber(0);
            writePlain(values, from, to, out);
            return;
        }
        out.putNumber(runs);
        for (int start = from, end; start < to; start = end) {
            end = runs == 1 ? to : start + 1;
            while (end < to && values[end] - values[end - 1] == step) {
                end++;
            }
            out.putNumber(values[start]);
            out.putNumber(end - start);
        }
    }

    public static void read(Packet in, int step, int[] values, int count) {
        int runs = in.smallNumber();
        if (runs == 0) {
            readPlain(in, values, count);
            return;
        }
        int at = 0;
        for (; runs > 0; runs--) {
            int first = in.smallNumber();
            int length = in.smallNumber();
            Malformed.unless(length >= 0 && length <= count - at, "a run does not fit its column");
            for (int i = 0; i < length; i++) {
                values[at + i] = first + i * step;
            }
            at += length;
        }
        Malformed.unless(at == count, "a column lacks rows");
    }

    private static void writePlain(int[] values, int from, int to, Packet out) {
        int at = out.advance((long) (to - from) * Integer.BYTES);
        byte[] bytes = out.bytes;
        for (int i = from; i < to; i++, at += Integer.BYTES) {
            Bytes.putWord(bytes, at, values[i]);
        }
    }

    private static void readPlain(Packet in, int[] values, int count) {
        for (int i = 0; i < count; i++) {
            values[i] = (int) Bytes.word(in.bytes, in.position + i * Integer.BYTES);
        }
        in.position += count * Integer.BYTES;
    }
}
