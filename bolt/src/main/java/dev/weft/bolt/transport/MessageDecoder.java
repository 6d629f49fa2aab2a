package dev.weft.bolt.transport;

import dev.weft.bolt.packstream.PackStreamReader;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;

import org.jspecify.annotations.Nullable;

import java.util.List;

/// Joins chunks into messages. A chunk is a two-byte length and that many bytes; an empty chunk ends a message, and
/// between messages means nothing. The messages are plain heap buffers, which need no release.
final class MessageDecoder extends ByteToMessageDecoder {
    /// Stands for a message past the limit. It is passed on at once, and the rest of that message is dropped as it
    /// comes, so that the client gets to read why it was refused.
    static final ByteBuf TOO_LARGE = Unpooled.EMPTY_BUFFER;

    /// Likewise, for a message that the server has no memory for just now.
    static final ByteBuf NO_ROOM = Unpooled.buffer(1);

    private static final int PADDING = PackStreamReader.PADDING;

    private final int largestMessage;
    private final RequestMemory memory;
    private @Nullable ByteBuf message;
    private boolean grown;
    private boolean dropping;

    /// How many of the messages to come belong to the login.
    private int loginMessages;

    /// Of the last message that took several chunks. A client that sends batches sends many of a size.
    private int lastLargeBytes;

    MessageDecoder(int largestMessage, RequestMemory memory) {
        this.memory = memory;
        this.largestMessage = largestMessage;
    }

    /// Holds the next messages to a small size. They are counted, because a client may send a large request behind them
    /// before it has heard that it is logged in.
    void expectLogin(int messages) {
        loginMessages = messages;
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
        if (in.readableBytes() < Short.BYTES
                || in.readableBytes() < Short.BYTES + in.getUnsignedShort(in.readerIndex())) {
            return;
        }
        int size = in.readUnsignedShort();
        int maxBytes = loginMessages > 0 ? Limits.LOGIN_MESSAGE_BYTES : largestMessage;
        if (size == 0) {
            if (message != null) {
                lastLargeBytes = grown ? message.readableBytes() : lastLargeBytes;
                out.add(message);
                loginMessages = Math.max(0, loginMessages - 1);
            }
            forgetMessage();
            dropping = false;
        } else if (dropping) {
            in.skipBytes(size);
        } else if (size > (message == null ? maxBytes : maxBytes - message.readableBytes())) {
            in.skipBytes(size);
            refuse(TOO_LARGE, out);
        } else if (message == null) {
            memory.take(size + PADDING);
            message = Unpooled.buffer(size + PADDING).writeBytes(in, size);
            grown = false;
        } else if (message.writableBytes() >= size + PADDING || tryToGrow(message, size)) {
            message.writeBytes(in, size);
        } else {
            lastLargeBytes = 0; // A smaller batch must not be refused for the room that a larger one would need.
            in.skipBytes(size);
            refuse(NO_ROOM, out);
        }
    }

    /// Netty would grow a large buffer in equal steps, and copy it at each.
    private boolean tryToGrow(ByteBuf buffer, int size) {
        int likely = buffer.readableBytes() + size <= lastLargeBytes ? lastLargeBytes + lastLargeBytes / 8 : 0;
        int capacity = Math.min(Math.max(2 * buffer.readableBytes() + size, likely), largestMessage) + PADDING;
        boolean fits = memory.tryTake(capacity - buffer.capacity());
        if (fits) {
            buffer.capacity(capacity);
            grown = true;
        }
        return fits;
    }

    private void refuse(ByteBuf reason, List<Object> out) {
        out.add(reason);
        forgetMessage();
        dropping = true;
    }

    /// The inbox counts a message from here on.
    private void forgetMessage() {
        if (message != null) {
            memory.give(message.capacity());
            message = null;
        }
    }
}
