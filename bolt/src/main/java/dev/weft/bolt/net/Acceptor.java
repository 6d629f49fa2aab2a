package dev.weft.bolt.net;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.channel.socket.SocketChannel;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/// Gives each new client a [ConnectionLoop], and looks after those loops while their threads are busy. It runs on the
/// listener's thread. A client for whom there is no room is passed on down the listener's pipeline.
final class Acceptor extends ChannelInboundHandlerAdapter {
    /// How late a running statement may hear of a RESET, or of the loss of its connection.
    private static final long PEEK_INTERVAL_MILLIS = 25;

    private final int mostConnections;
    private final Duration probation;
    private final Executor threads;
    private final Consumer<ConnectionLoop> setUp;
    private final List<ConnectionLoop> loops = new ArrayList<>();

    /// @param setUp fills the pipeline of a loop's channel
    Acceptor(int mostConnections, Duration probation, Executor threads, Consumer<ConnectionLoop> setUp) {
        this.mostConnections = mostConnections;
        this.probation = probation;
        this.threads = threads;
        this.setUp = setUp;
    }

    @Override
    public void handlerAdded(ChannelHandlerContext context) {
        var _ =
                context.executor()
                        .scheduleWithFixedDelay(
                                this::peek, PEEK_INTERVAL_MILLIS, PEEK_INTERVAL_MILLIS, TimeUnit.MILLISECONDS);
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object accepted) {
        if (!makeRoom()) {
            context.fireChannelRead(accepted);
            return;
        }
        var client = (SocketChannel) accepted;
        try {
            client.config().setOption(ChannelOption.SO_KEEPALIVE, true);
            var loop = new ConnectionLoop(client, new Probation(client, probation), threads);
            setUp.accept(loop);
            loops.add(loop);
            var _ = loop.register(client);
        } catch (RuntimeException | Error failure) {
            client.unsafe().closeForcibly();
            throw failure;
        }
    }

    /// When the listener closes, so do its connections.
    @Override
    public void channelInactive(ChannelHandlerContext context) {
        for (ConnectionLoop loop : loops) {
            var _ = loop.shutdownGracefully(0, 0, TimeUnit.SECONDS);
        }
    }

    /// Connections that never log in must not keep out one that would, so the oldest of them gives way. It closes a
    /// moment later, and only so many may be waiting to.
    private boolean makeRoom() {
        long open = loops.stream().filter(loop -> loop.channel().isOpen()).count();
        return open < mostConnections
                || (open < 2L * mostConnections && loops.stream().anyMatch(loop -> loop.probation().evict()));
    }

    private void peek() {
        try {
            loops.removeIf(ConnectionLoop::isTerminated);
            loops.forEach(ConnectionLoop::peek);
        } catch (OutOfMemoryError _) {
            // A periodic task that fails is never run again.
        }
    }
}
