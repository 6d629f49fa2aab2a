package dev.weft.bolt.transport;

import dev.weft.api.wire.RowSource;
import dev.weft.bolt.net.ConnectionLoop;
import dev.weft.bolt.packstream.Dialect;
import dev.weft.bolt.packstream.PackStreamWriter;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.buffer.UnpooledHeapByteBuf;
import io.netty.channel.Channel;

import java.util.Map;
import java.util.function.BooleanSupplier;

/// Gathers a connection's replies, and sends them in few writes. Used only by the connection's own thread.
///
/// A reply is encoded whole before it is cut into chunks, so a failure half way leaves nothing on the wire.
public final class Outbox {
    private static final int SUCCESS = 0x70;
    private static final int RECORD = 0x71;
    private static final int IGNORED = 0x7E;
    private static final int FAILURE = 0x7F;

    private static final int MAX_CHUNK_BYTES = 0xFFFF;
    private static final int FULL_BYTES = 32 << 10;
    private static final int INITIAL_BYTES = 512;

    private final ConnectionLoop loop;
    private final Channel channel;
    private final BooleanSupplier hasRoom;
    private final ByteBuf message = new DoublingBuffer();
    private final ByteBuf gathered = Unpooled.buffer(INITIAL_BYTES);
    private PackStreamWriter writer = new PackStreamWriter(message, Dialect.CURRENT);

    Outbox(ConnectionLoop loop) {
        this.loop = loop;
        this.channel = loop.channel();
        this.hasRoom = () -> channel.isWritable() || !channel.isOpen();
    }

    public void useDialect(Dialect dialect) {
        writer = new PackStreamWriter(message, dialect);
    }

    public void success(Map<String, ?> metadata) {
        reply(SUCCESS, metadata);
    }

    public void failure(Map<String, ?> metadata) {
        reply(FAILURE, metadata);
    }

    public void ignored() {
        begin(IGNORED, 0);
        end();
    }

    /// Adds the result's next row, if it has one.
    public boolean record(RowSource result, int columns) {
        begin(RECORD, 1);
        writer.beginList(columns);
        boolean found = result.next(writer);
        if (found) {
            end();
        }
        return found;
    }

    public boolean isFull() {
        return gathered.readableBytes() >= FULL_BYTES;
    }

    /// Hands what is gathered to Netty, without waiting.
    public void send() {
        if (gathered.isReadable()) {
            loop.send(channel.alloc().ioBuffer(gathered.readableBytes()).writeBytes(gathered));
            empty(gathered);
        }
    }

    /// Waits for the client to take what was sent, if that is much. False if it still lags, after at most the time
    /// given.
    public boolean awaitRoom(long timeoutMillis) {
        loop.await(hasRoom, timeoutMillis);
        return hasRoom.getAsBoolean();
    }

    /// Closes the connection after the last reply.
    public void close() {
        send();
        loop.closeWhenSent();
    }

    private void reply(int tag, Map<String, ?> metadata) {
        begin(tag, 1);
        writer.writeValue(metadata);
        end();
    }

    private void begin(int tag, int fields) {
        empty(message);
        writer.beginStructure(tag, fields);
    }

    private void end() {
        int size = message.readableBytes();
        // Grown first, so that running out of memory cannot leave half a message.
        gathered.ensureWritable(size + (Math.ceilDiv(size, MAX_CHUNK_BYTES) + 1) * Short.BYTES);
        while (message.isReadable()) {
            int chunk = Math.min(message.readableBytes(), MAX_CHUNK_BYTES);
            gathered.writeShort(chunk).writeBytes(message, chunk);
        }
        gathered.writeShort(0);
    }

    /// Also gives back the room that an unusually large reply took.
    private static void empty(ByteBuf buffer) {
        buffer.clear();
        if (buffer.capacity() > 4 * FULL_BYTES) {
            buffer.capacity(INITIAL_BYTES);
        }
    }

    /// Past 4 MB Netty would grow a buffer in equal steps, and copy it at each.
    private static final class DoublingBuffer extends UnpooledHeapByteBuf {
        DoublingBuffer() {
            super(UnpooledByteBufAllocator.DEFAULT, INITIAL_BYTES, Integer.MAX_VALUE);
        }

        @Override
        public ByteBuf capacity(int bytes) {
            return super.capacity(bytes > capacity() ? Math.max(bytes, 2 * capacity()) : bytes);
        }
    }
}
