package dev.weft.engine.property;

import dev.weft.engine.bytes.Bytes;
import dev.weft.engine.memory.Memory;

/// Off-heap UTF-8, moved a word at a time, which beats a bulk copy for the short texts that are usual.
final class StoredText {
    private static final int SHORT = 32;

    private StoredText() {}

    /// May overwrite up to a word after the text.
    static void copy(long address, int length, byte[] bytes, int at) {
        if (length > SHORT) {
            Memory.read(address, bytes, at, length);
        } else if (length > 0) {
            // Straight-line code, since setting up a loop would cost more than these few words.
            Bytes.putWord(bytes, at, Memory.getLongLoosely(address));
            if (length > Long.BYTES) {
                int last = length - Long.BYTES;
                copyWord(address, bytes, at, Math.min(Long.BYTES, last));
                copyWord(address, bytes, at, Math.min(2 * Long.BYTES, last));
                copyWord(address, bytes, at, last);
            }
        }
    }

    private static void copyWord(long address, byte[] bytes, int at, int offset) {
        Bytes.putWord(bytes, at + offset, Memory.getLongLoosely(address + offset));
    }
}
