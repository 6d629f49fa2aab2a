package dev.weft.importer.parquet;

import dev.weft.engine.bytes.Bytes;

import java.io.IOException;

/// Unpacks Snappy's raw format, which most Parquet files have.
///
/// A column of numbers packs into two elements for each value, of a few bytes each. This loop moves such an element
/// with one load and one store, and needs no native library to be unpacked and loaded first.
///
/// ```
/// tag, low bits last   what follows it                  the element is
/// llllll00             l + 1 bytes                      those bytes. From l = 60 on, l − 59 bytes first give the real l
/// dddlll01             the low byte of the distance     a copy of l + 4 bytes from that far back in the output
/// llllll10, llllll11   the distance, in 2 or 4 bytes    a copy of l + 1 bytes
/// ```
final class Snappy {
    /// Three bytes make at most 64.
    static final int MOST_EXPANSION = 22;

    private static final int LONGEST_IN_TAG = 60;

    /// By the tag of a copy: its length in the low byte, and above that what the tag has of its distance.
    private static final int[] COPIES = new int[256];

    static {
        for (int tag = 0; tag < COPIES.length; tag++) {
            COPIES[tag] = (tag & 3) == 1 ? (tag >>> 5 << 8) | ((tag >>> 2 & 7) + 4) : (tag >>> 2) + 1;
        }
    }

    private Snappy() {}

    /// Both arrays have [Bytes#PADDING]. Damage may also show as an index out of bounds.
    static void unpack(byte[] packed, int from, int end, byte[] out, int size) throws IOException {
        var header = new Runs(packed, from, end);
        if (header.varint() != size || unpackElements(packed, header.position(), end, out) != size) {
            throw new IOException("a page does not have the size that its header gives");
        }
    }

    /// Returns how many bytes they make, or -1 if they are not sound.
    private static int unpackElements(byte[] packed, int from, int end, byte[] out) {
        int at = from;
        int to = 0;
        while (at < end) {
            long word = Bytes.word(packed, at++);
            int tag = (int) word & 0xFF;
            int length;
            if ((tag & 3) == 0) {
                length = (tag >>> 2) + 1;
                if (length <= Long.BYTES) {
                    Bytes.putWord(out, to, Bytes.word(packed, at));
                } else if (length <= LONGEST_IN_TAG) {
                    Bytes.copyLoosely(packed, at, out, to, length);
                } else {
                    at += length - LONGEST_IN_TAG;
                    length = (int) Bytes.firstBytes(word >>> 8, length - LONGEST_IN_TAG) + 1;
                    System.arraycopy(packed, at, out, to, length);
                }
                at += length;
            } else {
                int distanceBytes = 1 << (tag & 3) >>> 1;
                int distance = (COPIES[tag] & ~0xFF) | (int) Bytes.firstBytes(word >>> 8, distanceBytes);
                length = COPIES[tag] & 0xFF;
                at += distanceBytes;
                if (length <= Long.BYTES && distance >= length) {
                    Bytes.putWord(out, to, Bytes.word(out, to - distance));
                } else if (distance > 0) {
                    repeat(out, to, distance, length);
                } else {
                    return -1;
                }
            }
            to += length;
        }
        return at == end ? to : -1;
    }

    /// A copy may overlap itself, and then repeats a pattern.
    private static void repeat(byte[] out, int to, int distance, int length) {
        int step = Math.min(distance, Long.BYTES);
        for (int done = 0; done < length; done += step) {
            Bytes.putWord(out, to + done, Bytes.word(out, to + done - distance));
        }
    }
}
