package dev.weft.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.Weft;
import dev.weft.api.Database;
import dev.weft.bolt.net.Endpoint;
import dev.weft.server.http.Routes;
import dev.weft.server.http.WebServer;

import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

import picocli.CommandLine;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;

class HttpOptionsTest {
    @AutoClose private final Database database = Weft.inMemory();
    @AutoClose private final ServerSocket taken;
    private final Endpoint there;

    HttpOptionsTest() throws IOException {
        taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        there = new Endpoint((InetSocketAddress) taken.getLocalSocketAddress());
    }

    @Test
    void aTakenPortThatNobodyChoseOnlyCostsTheConsole() throws IOException {
        WebServer none = new HttpOptions().listen(there, database.users(), new Routes());
        assertThat(HttpOptions.describe(none)).contains("no console", "127.0.0.1:7474", "--http off");
    }

    @Test
    void aTakenPortThatWasChosenIsAFailure() {
        String address = "127.0.0.1:" + taken.getLocalPort();
        HttpOptions http = CommandLine.populateCommand(new HttpOptions(), "--http", address);
        assertThatThrownBy(() -> http.listen(there, database.users(), new Routes()))
                .hasMessageContainingAll("Cannot listen on", ":" + taken.getLocalPort(), "--http off");
    }
}
