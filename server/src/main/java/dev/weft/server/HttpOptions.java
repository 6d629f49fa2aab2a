package dev.weft.server;

import dev.weft.api.Users;
import dev.weft.bolt.net.Endpoint;
import dev.weft.server.http.Routes;
import dev.weft.server.http.WebServer;
import dev.weft.server.options.Converters;

import org.jspecify.annotations.Nullable;

import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

import java.io.IOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.util.Objects;

/// Where `serve` listens for HTTP, if anywhere.
@SuppressWarnings("NullAway.Init") // picocli fills the field.
final class HttpOptions {
    private static final String DEFAULT = "127.0.0.1:7474";

    @Spec(Spec.Target.MIXEE)
    private CommandSpec spec;

    @Option(
            names = "--http",
            paramLabel = "HOST:PORT|off",
            description = "Where the web console, /metrics and /health are served. Default: " + DEFAULT + ".")
    private @Nullable String chosen;

    /// Null for `off`.
    @Nullable InetSocketAddress address() {
        try {
            return "off".equals(chosen)
                    ? null
                    : new Converters.Address().convert(Objects.requireNonNullElse(chosen, DEFAULT));
        } catch (TypeConversionException problem) {
            throw new ParameterException(spec.commandLine(), "--http: " + problem.getMessage() + ".", problem);
        }
    }

    /// Null if the default port is taken, as it is by a second server: Bolt is worth serving without it.
    @Nullable WebServer listen(Endpoint endpoint, Users users, Routes routes) throws IOException {
        try {
            return WebServer.start(endpoint, users, routes);
        } catch (IllegalArgumentException unsafe) {
            throw new ParameterException(spec.commandLine(), "--http: " + unsafe.getMessage(), unsafe);
        } catch (IOException failure) {
            if (chosen == null && failure.getCause() instanceof BindException) {
                return null;
            }
            throw new IOException(
                    failure.getMessage() + " Choose another address with --http HOST:PORT, or pass --http off.",
                    failure);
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
