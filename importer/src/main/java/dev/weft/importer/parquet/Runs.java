package dev.weft.importer.parquet;

import dev.weft.engine.bytes.Bytes;

import java.io.IOException;
import java.util.Arrays;

/// Reads the small integers that Parquet packs into runs: levels, the places of values in a dictionary, and booleans.
///
/// A run starts with a varint. If that is even, one value follows, which stands for half as many. If it is odd, half as
/// many groups of eight values follow, bit after bit.
final class Runs {
    private final byte[] bytes;
    private final int end;
    private int at;

    /// The array has [Bytes#PADDING] after `end`.
    Runs(byte[] bytes, int from, int end) {
        this.bytes = bytes;
        this.end = end;
        at = from;
    }

    int position() {
        return at;
    }

    /// Seven bits to a byte, the lowest first.
    long varint() throws IOException {
        long value = 0;
        for (int shift = 0; at < end && shift < Integer.SIZE; shift += 7) {
            value |= (bytes[at] & 0x7FL) << shift;
            if (bytes[at++] >= 0) {
                return value;
            }
        }
        throw PageDecoder.endsEarly();
    }

    /// Reads `count` values of `width` bits. Returns whether all were in runs of the one value `usual`.
    boolean read(int width, int[] out, int count, int usual) throws IOException {
        if (width > Integer.SIZE) {
            throw new IOException("a page has values of " + width + " bits");
        }
        long mask = (1L << width) - 1;
        boolean allUsual = true;
        for (int done = 0, length; done < count; done += length) {
            long header = varint();
            boolean repeats = (header & 1) == 0;
            length = (int) Math.min(count - done, repeats ? header >>> 1 : header >>> 1 << 3);
            long size = Math.ceilDiv((repeats ? 1L : length) * width, Byte.SIZE);
            if (size > end - at) {
                throw PageDecoder.endsEarly();
            }
            if (repeats) {
                int value = (int) (Bytes.word(bytes, at) & mask);
                Arrays.fill(out, done, done + length, value);
                allUsual &= value == usual;
            } else {
                unpack(width, mask, out, done, length);
                allUsual = false;
            }
            at += (int) size;
        }
        return allUsual;
    }

    /// Reads values that follow one another bit after bit, from the present position.
    void unpack(int width, long mask, int[] out, int from, int count) {
        long bit = (long) at << 3;
        for (int i = from; i < from + count; i++, bit += width) {
            out[i] = (int) (Bytes.word(bytes, (int) (bit >>> 3)) >>> (bit & 7) & mask);
        }
    }
}
