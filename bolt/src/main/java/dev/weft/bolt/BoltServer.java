package dev.weft.bolt;

import dev.weft.api.Database;
import dev.weft.api.Product;
import dev.weft.bolt.net.ConnectionLoop;
import dev.weft.bolt.net.Endpoint;
import dev.weft.bolt.net.Listener;
import dev.weft.bolt.net.Refusals;
import dev.weft.bolt.transport.Limits;
import dev.weft.bolt.transport.Link;
import dev.weft.bolt.transport.Transport;

import io.netty.channel.socket.SocketChannel;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.atomic.AtomicLong;

/// Serves a database on one address, until it is closed.
public final class BoltServer implements AutoCloseable {
    /// How many connections are open, and how many have been accepted since the start.
    public record Connections(long open, long accepted) {}

    /// Several drivers refuse a server whose name begins otherwise.
    private static final String AGENT =
            "Neo4j/" + Product.NEO4J_VERSION + " (compatible; Weft/" + Product.VERSION + ")";

    private final Database database;
    private final Limits limits;
    private final AtomicLong accepted = new AtomicLong();
    private final AtomicLong open = new AtomicLong();
    private final AtomicLong connectionCount = new AtomicLong();
    private final AtomicLong requestBytes = new AtomicLong();
    private final Refusals refusals = new Refusals();
    private final Listener listener;

    /// Starts to listen.
    ///
    /// @throws IllegalArgumentException for an address other than loopback, if the database requires no password
    public static BoltServer start(Database database, Endpoint endpoint) throws IOException {
        database.users().requireSafeToListenOn(endpoint.address());
        return new BoltServer(database, endpoint, Limits.DEFAULT);
    }

    BoltServer(Database database, Endpoint endpoint, Limits limits) throws IOException {
        this.database = database;
        this.limits = limits;
        listener =
                new Listener(
                        "bolt",
                        endpoint.address(),
                        limits.connections(),
                        limits.login(),
                        loop -> setUp(loop, endpoint));
    }

    public InetSocketAddress address() {
        return listener.address();
    }

    public Connections connections() {
        return new Connections(open.get(), accepted.get());
    }

    /// Drops every connection, and returns when their transactions have rolled back. The database stays open.
    @Override
    public void close() {
        listener.close();
    }

    private void setUp(ConnectionLoop loop, Endpoint endpoint) {
        accepted.incrementAndGet();
        open.incrementAndGet();
        loop.channel().closeFuture().addListener(_ -> open.decrementAndGet());
        loop.channel().pipeline().addLast(new Transport(endpoint, database.users(), refusals));
        Link.negotiate(loop, limits, requestBytes, link -> converse(loop, link));
    }

    private void converse(ConnectionLoop loop, Link link) {
        var client = (SocketChannel) loop.channel();
        var greeting =
                new Greeting(
                        AGENT,
                        "bolt-" + connectionCount.incrementAndGet(),
                        client.localAddress(),
                        client.remoteAddress());
        var authentication = new Authentication(database.users(), greeting, loop.probation(), refusals);
        var session = new Session(database, limits, greeting, authentication, link);
        loop.converse(new Connection(loop, session, link.inbox(), link.outbox()));
    }
}
