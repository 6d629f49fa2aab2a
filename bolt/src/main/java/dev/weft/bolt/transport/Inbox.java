package dev.weft.bolt.transport;

import dev.weft.engine.work.Cancellation;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.TimeUnit;

/// Queues a connection's messages, and acts at once on the two things that must not wait their turn: a RESET and the
/// loss of the connection.
public final class Inbox extends ChannelInboundHandlerAdapter {
    /// Roughly the heap that a queued message takes besides its bytes.
    private static final int MESSAGE_OVERHEAD = 128;

    private static final long PROBE_INTERVAL_MILLIS = 200;

    private final Channel channel;

    /// With this much waiting, the socket is no longer read, so TCP holds the client back.
    private final int fullBytes;

    private final RequestMemory memory;
    private final Queue<ByteBuf> messages = new ArrayDeque<>();
    private long queuedBytes;
    private int queuedResets;
    private boolean open = true;
    private boolean probing;
    private @Nullable Cancellation running;

    Inbox(Channel channel, int fullBytes, RequestMemory memory) {
        this.fullBytes = fullBytes;
        this.memory = memory;
        this.channel = channel;
    }

    @Override
    public synchronized void channelRead(ChannelHandlerContext context, Object decoded) {
        var message = (ByteBuf) decoded;
        messages.add(message);
        queuedBytes += weight(message);
        memory.take(weight(message));
        if (queuedBytes >= fullBytes || memory.isFull()) {
            channel.config().setAutoRead(false);
            probeLater();
        }
        if (RequestType.isReset(message)) {
            queuedResets++;
            cancelIfInterrupted();
        }
    }

    @Override
    public synchronized void channelInactive(ChannelHandlerContext context) {
        open = false;
        messages.clear();
        cancelIfInterrupted();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        var _ = context.close(); // First, as logging may fail on a full heap.
        // Netty's decoders wrap what TLS throws.
        if (!(cause instanceof IOException || cause.getCause() instanceof IOException)) {
            System.getLogger(Inbox.class.getName()).log(Level.ERROR, "A connection failed unexpectedly.", cause);
        }
    }

    /// The next message, or null if there is none.
    public synchronized @Nullable ByteBuf poll() {
        ByteBuf message = messages.poll();
        if (message != null) {
            queuedBytes -= weight(message);
            if (messages.isEmpty() || (queuedBytes < fullBytes / 2 && !memory.isFull())) {
                channel.config().setAutoRead(true);
            }
            if (RequestType.isReset(message)) {
                queuedResets--;
            }
        }
        return message;
    }

    /// Stops counting a message that has been answered.
    public void release(ByteBuf message) {
        memory.give(weight(message));
    }

    public synchronized boolean isOpen() {
        return open;
    }

    public synchronized boolean isEmpty() {
        return messages.isEmpty();
    }

    /// Whether the requests in hand have been overtaken.
    public synchronized boolean isInterrupted() {
        return queuedResets > 0 || !open;
    }

    /// Names the work that an interrupt stops, one that has already come included.
    public synchronized void watch(@Nullable Cancellation cancellation) {
        running = cancellation;
        cancelIfInterrupted();
    }

    private void probeLater() {
        if (!probing) {
            probing = true;
            var _ = channel.eventLoop().schedule(this::probe, PROBE_INTERVAL_MILLIS, TimeUnit.MILLISECONDS);
        }
    }

    /// A socket that is not read shows its loss only to a write. Between messages an empty chunk means nothing, and the
    /// outbox writes only whole messages. If the channel is not writable, a write is waiting already.
    private synchronized void probe() {
        probing = false;
        if (open && !channel.config().isAutoRead()) {
            if (channel.isWritable()) {
                channel.writeAndFlush(Unpooled.copyShort(0)).addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
            }
            probeLater();
        }
    }

    private void cancelIfInterrupted() {
        if (running != null && isInterrupted()) {
            running.cancel();
        }
    }

    private static int weight(ByteBuf message) {
        return message.capacity() + MESSAGE_OVERHEAD;
    }
}
