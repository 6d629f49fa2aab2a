package dev.weft.bolt;

import dev.weft.Weft;
import dev.weft.api.Database;
import dev.weft.api.Settings;
import dev.weft.bolt.net.Endpoint;

import io.netty.util.NetUtil;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;

/// An empty database in memory, served on a free loopback port, for the tests of a program that uses a Neo4j driver.
///
/// ```java
/// try (TestServer server = TestServer.start();
///         Driver driver = GraphDatabase.driver(server.uri())) {
///     server.database().query("CREATE (:Planet {name: 'Mars'})");
///     …
/// }
/// ```
///
/// It accepts any credentials.
public final class TestServer implements AutoCloseable {
    private final Database database;
    private final BoltServer server;

    private TestServer(Database database, BoltServer server) {
        this.database = database;
        this.server = server;
    }

    public static TestServer start() {
        return start(Settings.defaults());
    }

    public static TestServer start(Settings settings) {
        Database database = Weft.inMemory(settings);
        try {
            var anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
            return new TestServer(database, BoltServer.start(database, new Endpoint(anyPort)));
        } catch (IOException failure) {
            database.close();
            throw new UncheckedIOException(failure);
        }
    }

    /// Such as `bolt://127.0.0.1:40113`.
    public URI uri() {
        return URI.create("bolt://" + NetUtil.toSocketAddressString(server.address()));
    }

    /// The graph that is served, for setting it up and inspecting it without a driver.
    public Database database() {
        return database;
    }

    /// Drops the connections and the graph.
    @Override
    public void close() {
        try (database) {
            server.close();
        }
    }
}
