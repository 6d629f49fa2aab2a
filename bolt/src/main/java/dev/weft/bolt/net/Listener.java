package dev.weft.bolt.net;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.socket.SocketChannel;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/// Accepts connections on one address, until it is closed.
public final class Listener implements AutoCloseable {
    private final EventLoopGroup network;
    private final ExecutorService threads;
    private final Channel channel;

    /// Starts to listen.
    ///
    /// @param name begins the names of its threads
    /// @param probation how long a new connection may take to log in
    /// @param setUp fills the pipeline of a new connection
    public Listener(
            String name,
            InetSocketAddress address,
            int mostConnections,
            Duration probation,
            Consumer<ConnectionLoop> setUp)
            throws IOException {
        if (address.isUnresolved()) {
            throw new IllegalArgumentException("There is no host called " + address.getHostString() + ".");
        }
        network = Network.newThread(name.concat("-listener"));
        // Platform threads, because the kernel takes turns between them: a long statement starves no short one.
        threads =
                Executors.newThreadPerTaskExecutor(Thread.ofPlatform().name(name.concat("-connection-"), 1).factory());
        ChannelFuture bound =
                new ServerBootstrap()
                        .group(network)
                        .channelFactory(Network::newListener)
                        .handler(new Acceptor(mostConnections, probation, threads, setUp))
                        .childHandler(new Surplus(mostConnections))
                        .bind(address)
                        .awaitUninterruptibly();
        channel = bound.channel();
        if (!bound.isSuccess()) {
            close();
            throw new IOException(
                    "Cannot listen on %s:%d: %s."
                            .formatted(address.getHostString(), address.getPort(), bound.cause().getMessage()),
                    bound.cause());
        }
    }

    public InetSocketAddress address() {
        return (InetSocketAddress) channel.localAddress();
    }

    /// Drops every connection, and returns when their threads have ended.
    @Override
    public void close() {
        channel.close().awaitUninterruptibly();
        threads.close();
        network.shutdownGracefully(0, 0, TimeUnit.SECONDS).awaitUninterruptibly();
    }

    /// Turns away the clients that the [Acceptor] has no room for.
    private static final class Surplus extends ChannelInitializer<SocketChannel> {
        private final Refusals refusals = new Refusals();
        private final int limit;

        Surplus(int limit) {
            this.limit = limit;
        }

        @Override
        protected void initChannel(SocketChannel client) {
            refusals.log(client.remoteAddress(), "The limit of " + limit + " connections is reached.");
            var _ = client.close();
        }
    }
}
