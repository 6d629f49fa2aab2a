package dev.weft.server;

import dev.weft.server.http.Routes;
import dev.weft.server.http.WebServer;
import dev.weft.server.options.Converters;

import org.jspecify.annotations.Nullable;

import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.TypeConversionException;

import java.io.IOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.util.Objects;

/// Where `serve` listens for HTTP, if anywhere.
final class HttpOptions {
    private static final String DEFAULT = "127.0.0.1:7474";

    @Option(
            names = "--http",
            paramLabel = "HOST:PORT|off",
            description = "Where the web console, /metrics and /health are served. Default: " + DEFAULT + ".")
    private @Nullable String chosen;

    /// Null for `off`.
    @Nullable InetSocketAddress address(CommandLine command) {
        if ("off".equals(chosen)) {
            return null;
        }
        try {
            InetSocketAddress address = new Converters.Address().convert(Objects.requireNonNullElse(chosen, DEFAULT));
            if (address.isUnresolved() || !address.getAddress().isLoopbackAddress()) {
                throw new TypeConversionException(address.getHostString() + " is not a loopback address");
            }
            return address;
        } catch (TypeConversionException problem) {
            throw new ParameterException(command, "--http: " + problem.getMessage() + ".", problem);
        }
    }

    /// Null if the default port is taken, as it is by a second server: Bolt is worth serving without it.
    @Nullable WebServer listen(InetSocketAddress address, Routes routes) throws IOException {
        try {
            return WebServer.start(address, routes);
        } catch (BindException taken) {
            if (chosen == null) {
                return null;
            }
            throw new IOException("Cannot listen for HTTP on " + chosen + ": " + taken.getMessage() + ".", taken);
        }
    }

    /// A sentence for the operator.
    static String describe(@Nullable WebServer server) {
        return server == null
                ? "There is no console, because another program has "
                        + DEFAULT
                        + ". Choose another port with --http HOST:PORT, or pass --http off."
                : "The console is at " + server.uri();
    }
}
