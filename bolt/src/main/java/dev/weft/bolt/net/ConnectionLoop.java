package dev.weft.bolt.net;

import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.channel.nio.NioIoHandler;

import org.jspecify.annotations.Nullable;

import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;

/// The event loop of one connection, whose thread also answers the requests. So a request wakes one thread, and its
/// reply is written by that same one: on a small query, each hand-over between threads would cost more than the query.
///
/// Whoever holds the lock is the loop's thread, as far as Netty is concerned. The connection's own thread holds it only
/// to wait or to write, so while that is busy another can [#peek] for a RESET or the loss of the connection.
public final class ConnectionLoop extends SingleThreadIoEventLoop {
    public static final long NO_LIMIT = Long.MAX_VALUE;

    private final Channel channel;
    private final Probation probation;
    private final ReentrantLock lock = new ReentrantLock();
    private volatile @Nullable Runnable conversation;

    /// How long the turn under way may wait.
    private long patienceNanos;

    /// The thread starts when the channel is registered, and ends when that is closed.
    ConnectionLoop(Channel channel, Probation probation, Executor threads) {
        super(null, threads, NioIoHandler.newFactory());
        this.channel = channel;
        this.probation = probation;
    }

    public Channel channel() {
        return channel;
    }

    public Probation probation() {
        return probation;
    }

    /// Gives the thread its work, which begins when the current turn is over.
    public void converse(Runnable work) {
        conversation = work;
    }

    /// Moves bytes, unless `ready` holds already. It returns at the first event, which may not be the one awaited.
    public void await(BooleanSupplier ready, long timeoutMillis) {
        lock.lock();
        try {
            if (!ready.getAsBoolean()) {
                turn(TimeUnit.MILLISECONDS.toNanos(timeoutMillis));
            }
        } finally {
            lock.unlock();
        }
    }

    /// Writes what the socket takes now. The rest goes in later turns.
    public void send(Object message) {
        lock.lock();
        try {
            var _ = channel.writeAndFlush(message, channel.voidPromise());
        } finally {
            lock.unlock();
        }
    }

    public void closeWhenSent() {
        execute(() -> channel.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(ChannelFutureListener.CLOSE));
    }

    /// Takes a turn without waiting, if the connection's own thread is busy with something else. Not before the login:
    /// until then nothing can be interrupted, a stranger's bytes should stay in its socket, and a turn may be a TLS
    /// handshake.
    void peek() {
        if (probation.wasEverPassed() && lock.tryLock()) {
            try {
                turn(0);
            } finally {
                lock.unlock();
            }
        }
    }

    @Override
    public boolean inEventLoop(Thread thread) {
        return thread.equals(Thread.currentThread()) && lock.isHeldByCurrentThread();
    }

    @Override
    protected long delayNanos(long now) {
        return Math.min(patienceNanos, super.delayNanos(now));
    }

    @Override
    @SuppressWarnings("LockNotBeforeTry")
    protected void run() {
        try {
            probation.begin();
            awaitWhileOpen(() -> conversation != null);
            Runnable work = conversation;
            if (work != null) {
                work.run();
            }
            awaitWhileOpen(() -> false);
        } finally {
            lock.lock(); // For good: Netty goes on to dismantle the loop on this thread.
            var _ = shutdownGracefully(0, 0, TimeUnit.SECONDS);
            super.run();
        }
    }

    private void awaitWhileOpen(BooleanSupplier done) {
        BooleanSupplier over = () -> done.getAsBoolean() || !channel.isOpen();
        while (!over.getAsBoolean()) {
            await(over, NO_LIMIT);
        }
    }

    private void turn(long nanos) {
        patienceNanos = nanos;
        try {
            runIo();
            if (isShuttingDown()) {
                var _ = channel.close();
            }
            runAllTasks();
        } catch (OutOfMemoryError _) {
            // The statement that filled the heap is about to fail too, and free it.
        }
    }
}
