package dev.weft.server;

import dev.weft.api.Users;
import dev.weft.bolt.net.Tls;
import dev.weft.bolt.net.WebOrigins;
import dev.weft.engine.error.WeftException;
import dev.weft.server.options.Passwords;

import org.jspecify.annotations.Nullable;

import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// The options that decide who reaches a server, over Bolt and HTTP alike.
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class SecurityOptions {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec spec;

    @Option(
            names = "--password-file",
            paramLabel = "FILE",
            description =
                    "Holds the first password, of the user neo4j, in place of "
                            + Passwords.VARIABLE
                            + ". Either is ignored once there are users.")
    private @Nullable Path passwordFile;

    @Option(
            names = "--tls-cert",
            paramLabel = "FILE",
            description = "The certificate chain, in PEM. With it, clients must use TLS.")
    private @Nullable Path certificates;

    @Option(names = "--tls-key", paramLabel = "FILE", description = "The certificate's private key, in PEM.")
    private @Nullable Path key;

    @Option(
            names = "--allow-origin",
            paramLabel = "ORIGIN",
            description =
                    "A web page's origin, such as http://localhost:3000, that may connect. Repeat it for more. Default: none.")
    private Set<String> origins = new HashSet<>();

    /// Null if there is to be none. It reads the files.
    @Nullable Tls tls() throws IOException {
        if ((certificates == null) != (key == null)) {
            throw new ParameterException(spec.commandLine(), "Give both --tls-cert and --tls-key, or neither.");
        }
        return certificates == null || key == null ? null : Tls.fromPem(certificates, key);
    }

    Set<Path> secretFiles() {
        return Stream.concat(Stream.ofNullable(key), Stream.ofNullable(passwordFile)).collect(Collectors.toSet());
    }

    WebOrigins origins() {
        try {
            return new WebOrigins(origins);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(spec.commandLine(), "--allow-origin: " + e.getMessage(), e);
        }
    }

    void setFirstPassword(Users users, Map<String, String> variables) throws IOException {
        String password = Passwords.read(passwordFile, variables);
        String source = passwordFile != null ? "--password-file" : Passwords.VARIABLE;
        try {
            if (password != null && !users.setFirstPassword(password)) {
                spec.commandLine()
                        .getErr()
                        .println(
                                source + " is ignored, because the database has users. ALTER USER changes a password.");
            }
        } catch (WeftException failure) {
            throw new WeftException(failure.code(), source + ": " + failure.getMessage(), null, failure);
        }
    }
}
