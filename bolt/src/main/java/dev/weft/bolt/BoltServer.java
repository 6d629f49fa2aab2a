package dev.weft.bolt;

import dev.weft.api.Database;
import dev.weft.api.Product;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.socket.SocketChannel;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/// Serves a database on one address, until it is closed.
public final class BoltServer implements AutoCloseable {
    /// How many connections are open, and how many have been accepted since the start.
    public record Connections(long open, long accepted) {}

    /// Several drivers refuse a server whose name begins otherwise.
    private static final String AGENT =
            "Neo4j/" + Product.NEO4J_VERSION + " (compatible; Weft/" + Product.VERSION + ")";

    private final Database database;
    private final BoltOptions options;
    private final Limits limits;
    private final EventLoopGroup network = Network.newThread();

    // Platform threads, because the kernel takes turns between them: a long statement starves no short one.
    private final ExecutorService statementThreads =
            Executors.newThreadPerTaskExecutor(Thread.ofPlatform().name("bolt-connection-", 1).factory());
    private final AtomicLong accepted = new AtomicLong();
    private final AtomicLong open = new AtomicLong();
    private final AtomicLong connectionCount = new AtomicLong();
    private final AtomicLong requestBytes = new AtomicLong();
    private final Refusals refusals = new Refusals();
    private final Channel listener;

    /// Starts to listen.
    ///
    /// @throws IllegalArgumentException for an address other than loopback, if the database requires no password
    public static BoltServer start(Database database, BoltOptions options) throws IOException {
        database.users().requireSafeToListenOn(options.address());
        return new BoltServer(database, options, Limits.DEFAULT);
    }

    BoltServer(Database database, BoltOptions options, Limits limits) throws IOException {
        InetSocketAddress address = options.address();
        this.database = database;
        this.options = options;
        this.limits = limits;
        ChannelFuture bound =
                new ServerBootstrap()
                        .group(network)
                        .channelFactory(Network::newListener)
                        .handler(new Acceptor(limits, statementThreads, this::setUp))
                        .childHandler(
                                new ChannelInitializer<SocketChannel>() {
                                    @Override
                                    protected void initChannel(SocketChannel client) {
                                        refusals.log(
                                                client.remoteAddress(),
                                                "The limit of " + limits.connections() + " connections is reached.");
                                        var _ = client.close();
                                    }
                                })
                        .bind(address)
                        .awaitUninterruptibly();
        listener = bound.channel();
        if (!bound.isSuccess()) {
            close();
            throw new IOException(
                    "Cannot listen on %s:%d: %s."
                            .formatted(address.getHostString(), address.getPort(), bound.cause().getMessage()),
                    bound.cause());
        }
    }

    public InetSocketAddress address() {
        return (InetSocketAddress) listener.localAddress();
    }

    public Connections connections() {
        return new Connections(open.get(), accepted.get());
    }

    /// Drops every connection, and returns when their transactions have rolled back. The database stays open.
    @Override
    public void close() {
        listener.close().awaitUninterruptibly();

        statementThreads.close();
        network.shutdownGracefully(0, 0, TimeUnit.SECONDS).awaitUninterruptibly();
    }

    private void setUp(ConnectionLoop loop) {
        Channel client = loop.channel();
        var memory = new RequestMemory(requestBytes, limits.requestBytes());
        client.closeFuture().addListener(_ -> memory.close());
        accepted.incrementAndGet();
        open.incrementAndGet();
        client.closeFuture().addListener(_ -> open.decrementAndGet());
        client.pipeline().addLast(new Transport(options, database.users(), refusals, false));
        client.pipeline().addLast(new Handshake(version -> converse(loop, version, memory)));
        client.pipeline()
                .addLast(
                        new MessageDecoder(limits.messageBytes(), memory),
                        new Inbox(client, limits.messageBytes(), memory));
    }

    private void converse(ConnectionLoop loop, ProtocolVersion version, RequestMemory memory) {
        var client = (SocketChannel) loop.channel();
        Inbox inbox = client.pipeline().get(Inbox.class);
        client.pipeline().get(MessageDecoder.class).expectLogin(version.hasLogon() ? 2 : 1);
        var outbox = new Outbox(loop);
        var greeting =
                new Greeting(
                        AGENT,
                        "bolt-" + connectionCount.incrementAndGet(),
                        client.localAddress(),
                        client.remoteAddress());
        var authentication = new Authentication(database.users(), greeting, loop.probation(), refusals);
        var session = new Session(database, limits, version, greeting, authentication, inbox, outbox, memory);
        loop.converse(new Connection(loop, session, inbox, outbox));
    }

    static System.Logger log() {
        return System.getLogger(BoltServer.class.getName());
    }
}
