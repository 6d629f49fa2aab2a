package dev.weft.engine.log;

import dev.weft.engine.bytes.Bytes;
import dev.weft.engine.column.Pair;
import dev.weft.engine.packet.Packet;

import java.io.IOException;
import java.util.zip.CRC32C;

/// A reusable buffer for one frame, the unit that is checksummed.
///
/// ```
/// 0        4         8         12     13
/// +--------+---------+---------+------+---------+
/// | length | ~length | CRC-32C | kind | payload |      the length and the CRC are those of kind and payload
/// +--------+---------+---------+------+---------+
/// ```
///
/// The length is there twice so that a damaged one is not believed for long enough to allocate by it.
public final class Frame {
    static final int HEADER_BYTES = 12;
    private static final int CHECKSUM = 8;

    /// Fills part of an array, or returns false if there is not that much left.
    interface Source {
        boolean read(byte[] bytes, int start, int length) throws IOException;
    }

    private final Packet packet = new Packet();
    private final CRC32C checksum = new CRC32C();
    private int size;

    /// Starts a frame, and returns where to write its payload.
    public Packet start(FrameKind kind) {
        packet.position = 0;
        packet.advance(HEADER_BYTES + 1);
        packet.bytes[HEADER_BYTES] = (byte) kind.code();
        return packet;
    }

    /// Ends the frame that was started, and hands it over.
    public void sendTo(FrameSink sink) {
        size = packet.position;
        int length = size - HEADER_BYTES;
        Bytes.putWord(packet.bytes, 0, Pair.of(~length, length));
        long kindAndMore = Bytes.word(packet.bytes, CHECKSUM);
        Bytes.putWord(packet.bytes, CHECKSUM, Pair.of(Pair.high(kindAndMore), checksum()));
        copyTo(sink);
    }

    public FrameKind kind() {
        return FrameKind.of(packet.bytes[HEADER_BYTES]);
    }

    /// The payload of a frame that has been read, from its start.
    public Packet payload() {
        packet.position = HEADER_BYTES + 1;
        return packet;
    }

    public boolean isReadToEnd() {
        return packet.position == size;
    }

    /// In bytes, with the header.
    public int size() {
        return size;
    }

    void copyTo(FrameSink sink) {
        sink.accept(packet.bytes, size);
    }

    /// Returns false if what comes next is not a whole and sound frame.
    boolean read(Source source) throws IOException {
        if (!source.read(packet.bytes, 0, HEADER_BYTES)) {
            return false;
        }
        long lengths = Bytes.word(packet.bytes, 0);
        int length = Pair.low(lengths);
        if (length <= 0 || length != ~Pair.high(lengths)) {
            return false;
        }
        packet.position = HEADER_BYTES;
        packet.advance(length);
        size = packet.position;
        return source.read(packet.bytes, HEADER_BYTES, length)
                && checksum() == (int) Bytes.word(packet.bytes, CHECKSUM);
    }

    private int checksum() {
        checksum.reset();
        checksum.update(packet.bytes, HEADER_BYTES, size - HEADER_BYTES);
        return (int) checksum.getValue();
    }
}
