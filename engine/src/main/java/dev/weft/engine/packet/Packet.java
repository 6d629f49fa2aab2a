package dev.weft.engine.packet;

import dev.weft.engine.bytes.Bytes;
import dev.weft.engine.column.Slice;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.memory.Memory;

import java.util.Arrays;

/// A growing byte array that values are written to or read from, in order.
public final class Packet {
    private static final int MOST_BYTES = 1 << 30;

    public byte[] bytes = new byte[2 * Bytes.PADDING];
    public int position;

    public void putWord(long word) {
        int at = advance(Long.BYTES);
        Bytes.putWord(bytes, at, word);
    }

    public long word() {
        position += Long.BYTES;
        return Bytes.word(bytes, position - Long.BYTES);
    }

    /// Seven bits a byte, with the sign folded into the lowest bit so that small negative numbers stay short.
    public void putNumber(long number) {
        long rest = number << 1 ^ number >> 63;
        do {
            int at = advance(1);
            bytes[at] = (byte) (rest >>> 7 == 0 ? rest : rest | 0x80);
            rest >>>= 7;
        } while (rest != 0);
    }

    public long number() {
        long folded = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = bytes[position++];
            folded |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return folded >>> 1 ^ -(folded & 1);
            }
        }
    }

    public int smallNumber() {
        return (int) number();
    }

    /// The number of the things that follow, each of a byte or more. It is safe to allocate by.
    public int count() {
        long count = number();
        Malformed.unless(count >= 0 && count <= bytes.length - position, "a count exceeds what follows it");
        return (int) count;
    }

    public void putBytes(byte[] source, int start, int length) {
        putNumber(length);
        putRaw(source, start, length);
    }

    /// Without their length.
    public void putRaw(byte[] source, int start, int length) {
        int at = advance(length);
        System.arraycopy(source, start, bytes, at, length);
    }

    /// Steps over what [#putBytes] wrote, and returns it as a slice.
    public long slice() {
        int length = count();
        position += length;
        return Slice.of(position - length, length);
    }

    /// As UTF-16 code units, which keeps any two strings apart, even malformed ones.
    public void putName(String name) {
        putNumber(name.length());
        for (int i = 0; i < name.length(); i++) {
            putNumber(name.charAt(i));
        }
    }

    public String name() {
        char[] name = new char[count()];
        for (int i = 0; i < name.length; i++) {
            name[i] = (char) number();
        }
        return new String(name);
    }

    /// Replaces the contents with a copy of stored bytes, ready to be read.
    public void load(long address, int length) {
        position = 0;
        advance(length);
        Memory.read(address, bytes, 0, length);
        position = 0;
    }

    /// Makes room for `length` bytes, and returns where they start.
    public int advance(long length) {
        long needed = position + length + Bytes.PADDING;
        if (needed > MOST_BYTES) {
            throw new WeftException(
                    ErrorCode.MEMORY_LIMIT,
                    "The properties of a batch of rows need over 1 GB of memory. Store smaller values.");
        }
        if (needed > bytes.length) {
            bytes = Arrays.copyOf(bytes, (int) Math.min(MOST_BYTES, Math.max(needed, 2L * bytes.length)));
        }
        position += (int) length;
        return position - (int) length;
    }
}
