package dev.weft.bolt.packstream;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;

import java.util.Arrays;

/// A place in a message, and the reading of numbers, sizes and strings there. It never reads past the message's end.
final class Cursor {
    /// In place of a size: the marker is of another type.
    static final int OTHER_TYPE = -1;

    final byte[] bytes;
    private final ByteBuf message;
    private final int end;
    private int position;

    /// The message must be on the heap. It is copied unless its array has the padding that columns need of their text.
    Cursor(ByteBuf message) {
        int start = message.arrayOffset() + message.readerIndex();
        byte[] array = message.array();
        this.message = message;
        this.position = start;
        this.end = start + message.readableBytes();
        this.bytes =
                array.length - end >= PackStreamReader.PADDING
                        ? array
                        : Arrays.copyOf(array, end + PackStreamReader.PADDING);
    }

    int remaining() {
        return end - position;
    }

    int readByte() {
        return Byte.toUnsignedInt(bytes[skip(1)]);
    }

    /// Returns where the bytes start.
    int skip(int count) {
        require(count);
        position += count;
        return position - count;
    }

    static boolean isInteger(int marker) {
        return (byte) marker >= Marker.LEAST_TINY_INTEGER || (marker & ~3) == Marker.INTEGER_8;
    }

    /// For a marker that [#isInteger].
    long readInteger(int marker) {
        return (byte) marker >= Marker.LEAST_TINY_INTEGER
                ? (byte) marker
                : readSigned(1 << (marker - Marker.INTEGER_8));
    }

    long readSigned(int width) {
        int start = skip(width);
        long number = bytes[start];
        for (int i = 1; i < width; i++) {
            number = (number << Byte.SIZE) | Byte.toUnsignedInt(bytes[start + i]);
        }
        return number;
    }

    int readStringSize(int marker) {
        return readSize(marker, Marker.TINY_STRING, Marker.STRING_8);
    }

    int readListSize(int marker) {
        return readSize(marker, Marker.TINY_LIST, Marker.LIST_8);
    }

    int readMapSize(int marker) {
        return readSize(marker, Marker.TINY_MAP, Marker.MAP_8);
    }

    int readKeySize() {
        int size = readStringSize(readByte());
        if (size == OTHER_TYPE) {
            throw PackStreamReader.malformed("a map's key is not a string");
        }
        return size;
    }

    /// Every element takes at least a byte, so no true size exceeds the bytes that remain.
    int readWideSize(int marker, int marker8) {
        if (marker < marker8 || marker > marker8 + 2) {
            return OTHER_TYPE;
        }
        int width = 1 << (marker - marker8);
        long size = readSigned(width) & ((1L << (Byte.SIZE * width)) - 1);
        require(size);
        return (int) size;
    }

    /// Decodes bytes that have been skipped.
    String string(int start, int size) {
        requireUtf8(start, size);
        return new String(bytes, start, size, UTF_8);
    }

    void requireUtf8(int start, int size) {
        int signs = 0;
        for (int i = start; i < start + size; i++) {
            signs |= bytes[i];
        }
        if (signs < 0 && !ByteBufUtil.isText(message, start - message.arrayOffset(), size, UTF_8)) {
            throw PackStreamReader.malformed("a string is not UTF-8");
        }
    }

    private int readSize(int marker, int tinyMarker, int marker8) {
        return (marker & ~Marker.TINY_SIZE_MASK) == tinyMarker
                ? marker & Marker.TINY_SIZE_MASK
                : readWideSize(marker, marker8);
    }

    private void require(long count) {
        if (end - position < count) {
            throw PackStreamReader.malformed("it ends in the middle of a value");
        }
    }
}
