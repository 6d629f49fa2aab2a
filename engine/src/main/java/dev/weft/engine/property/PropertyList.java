package dev.weft.engine.property;

import dev.weft.engine.bytes.Bytes;
import dev.weft.engine.memory.Memory;

import java.util.Arrays;

/// A reusable view of a buffer of the listed shape, which names its own keys. They are ascending.
///
/// ```
/// 0        4                  5
/// +--------+------------------+-------------------------------+-------------------+
/// | length | bytes in a key,  | for each property: its key,   | the tagged values |
/// |        | and in an offset | and the offset of its value   |                   |
/// +--------+------------------+-------------------------------+-------------------+
/// ```
final class PropertyList {
    static final int WIDTHS = Integer.BYTES;
    static final int ENTRIES = WIDTHS + 1;
    static final int MISSING = -1;

    private static final int WIDTH_BITS = 4;

    private long buffer;
    private int length;
    private int keyBytes;
    private int offsetBytes;

    /// The byte at [#WIDTHS].
    static int widths(int keyBytes, int offsetBytes) {
        return keyBytes << WIDTH_BITS | offsetBytes;
    }

    PropertyList open(long newBuffer) {
        buffer = newBuffer;
        long head = Memory.getLongLoosely(buffer);
        int widths = (int) (head >>> Integer.SIZE) & 0xFF;
        length = (int) head;
        keyBytes = widths >>> WIDTH_BITS;
        offsetBytes = widths & ((1 << WIDTH_BITS) - 1);
        return this;
    }

    /// Whether a buffer from a file, of [#ENTRIES] bytes or more, has ascending keys and values that lie within it.
    boolean isSound() {
        int entryBytes = keyBytes + offsetBytes;
        if (Math.min(keyBytes, offsetBytes) < 1 || Math.max(keyBytes, offsetBytes) > Integer.BYTES) {
            return false;
        }
        if (length == ENTRIES) {
            return true;
        }
        boolean sound = ENTRIES + entryBytes < length && start(0) < length && size() > 0;
        for (int i = 0; sound && i < size(); i++) {
            sound = key(i) > (i == 0 ? -1 : key(i - 1)) && start(i) < end(i);
        }
        return sound;
    }

    int size() {
        return length == ENTRIES ? 0 : (start(0) - ENTRIES) / (keyBytes + offsetBytes);
    }

    int key(int index) {
        return (int) Bytes.firstBytes(entry(index), keyBytes);
    }

    int[] keys() {
        int[] keys = new int[size()];
        Arrays.setAll(keys, this::key);
        return keys;
    }

    /// The offset of a value in the buffer.
    int start(int index) {
        return (int) Bytes.firstBytes(entry(index) >>> (keyBytes * Byte.SIZE), offsetBytes);
    }

    int end(int index) {
        return index + 1 < size() ? start(index + 1) : length;
    }

    /// The index of a key, or [#MISSING].
    int find(int key) {
        for (int low = 0, high = size(); low < high; ) {
            int middle = (low + high) >>> 1;
            int found = key(middle);
            if (found == key) {
                return middle;
            } else if (found < key) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return MISSING;
    }

    private long entry(int index) {
        return Memory.getLongLoosely(buffer + ENTRIES + (long) index * (keyBytes + offsetBytes));
    }
}
