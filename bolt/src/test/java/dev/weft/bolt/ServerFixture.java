package dev.weft.bolt;

import dev.weft.bolt.net.Endpoint;
import dev.weft.bolt.transport.Limits;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;

/// Gives each test a server of its own, with limits small enough to reach.
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class ServerFixture {
    static final Limits LIMITS = new Limits(4, 1 << 20, 1 << 30, 5, Duration.ofMinutes(1));

    final FakeDatabase database = new FakeDatabase();
    BoltServer server;

    @BeforeEach
    void start() throws IOException {
        restartWith(LIMITS);
    }

    void restartWith(Limits limits) throws IOException {
        restartWith(new Endpoint(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0)), limits);
    }

    void restartWith(Endpoint options, Limits limits) throws IOException {
        if (server != null) {
            server.close();
        }
        server = new BoltServer(database, options, limits);
    }

    @AfterEach
    void stop() {
        server.close();
    }
}
