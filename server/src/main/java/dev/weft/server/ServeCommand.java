package dev.weft.server;

import dev.weft.api.Database;
import dev.weft.api.Product;
import dev.weft.bolt.BoltServer;
import dev.weft.bolt.net.Endpoint;
import dev.weft.engine.error.WeftException;
import dev.weft.server.console.Console;
import dev.weft.server.http.Routes;
import dev.weft.server.http.WebServer;
import dev.weft.server.monitoring.Monitoring;
import dev.weft.server.options.Converters;
import dev.weft.server.output.TerminalText;

import io.netty.util.NetUtil;

import org.jspecify.annotations.Nullable;

import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

import java.io.IOException;
import java.io.PrintWriter;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;

@Command(
        name = "serve",
        description = "Serve a graph to Neo4j's drivers and a web console, until stopped.",
        sortOptions = false,
        abbreviateSynopsis = true,
        footer = {
            "%nExamples:",
            "  weft serve --data graph",
            "  weft serve --bolt 127.0.0.1:7688 --http off --memory-limit 8g"
        })
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ServeCommand implements Callable<Integer> {
    private final Map<String, String> variables;

    @Spec private CommandSpec spec;

    @Option(
            names = "--bolt",
            paramLabel = "HOST:PORT",
            defaultValue = "127.0.0.1:7687",
            converter = Converters.Address.class,
            description = "Beyond loopback a password is needed. Port 0 takes a free one. Default: ${DEFAULT-VALUE}.")
    private InetSocketAddress bolt;

    @Mixin private HttpOptions http;

    @Mixin private DatabaseOptions databaseOptions;

    @Mixin private SecurityOptions security;

    ServeCommand(Map<String, String> variables) {
        this.variables = variables;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        CommandLine command = spec.commandLine();
        InetSocketAddress httpAddress = http.address();
        var options = new Endpoint(bolt, security.tls(), security.origins());
        var stopRequested = new CountDownLatch(1);
        var stopped = new CompletableFuture<Boolean>();
        try (Database database = databaseOptions.open(Path.of("import"), security.secretFiles());
                var _ = new HeapTrimmer();
                BoltServer server = listen(database, options);
                // After Bolt, whose own threads answer meanwhile.
                var console = new Console(database, databaseOptions.resources());
                WebServer web =
                        httpAddress == null
                                ? null
                                : http.listen(
                                        new Endpoint(httpAddress, options.tls(), options.origins()),
                                        database.users(),
                                        routes(console, database, server))) {
            // The JVM halts when its hooks return, so this one waits for the transactions to roll back.
            Runtime.getRuntime()
                    .addShutdownHook(
                            new Thread(
                                    () -> {
                                        stopRequested.countDown();
                                        stopped.join();
                                        command.getErr().println("Weft has stopped.");
                                    }));
            announce(server, options, httpAddress, web);
            stopRequested.await();
        } catch (WeftException failure) {
            // Here, because a database that fails to close does so just before the JVM halts.
            command.getErr().println(TerminalText.lines(String.valueOf(failure.getMessage())));
            return ExitCode.SOFTWARE;
        } finally {
            stopped.complete(true);
        }
        return ExitCode.OK;
    }

    static Routes routes(Console console, Database database, BoltServer server) {
        var monitoring = new Monitoring(database::status, server::connections, database.users());
        return monitoring.addTo(console.addTo(new Routes()));
    }

    private void announce(
            BoltServer server, Endpoint options, @Nullable InetSocketAddress httpAddress, @Nullable WebServer web) {
        PrintWriter messages = spec.commandLine().getErr();
        messages.println(
                "Weft "
                        + Product.VERSION
                        + " is ready at "
                        + (options.tls() == null ? "bolt://" : "bolt+s://")
                        + NetUtil.toSocketAddressString(server.address())
                        + ". "
                        + databaseOptions.describeStorage());
        if (httpAddress != null) {
            messages.println(HttpOptions.describe(web));
        }
        if (options.tls() == null && (isPublic(bolt) || isPublic(httpAddress))) {
            messages.println("Passwords and data cross the network unencrypted. Give --tls-cert and --tls-key.");
        }
    }

    private static boolean isPublic(@Nullable InetSocketAddress address) {
        return address != null && !address.getAddress().isLoopbackAddress();
    }

    private BoltServer listen(Database database, Endpoint options) throws IOException {
        security.setFirstPassword(database.users(), variables);
        try {
            return BoltServer.start(database, options);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(spec.commandLine(), "--bolt: " + e.getMessage(), e);
        } catch (IOException e) {
            throw new IOException(e.getMessage() + " Choose another address with --bolt HOST:PORT.", e);
        }
    }
}
