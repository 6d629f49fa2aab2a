package dev.weft.server;

import dev.weft.server.connection.Connection;
import dev.weft.server.connection.EmbeddedConnection;
import dev.weft.server.connection.RemoteConnection;
import dev.weft.server.connection.RemoteServer;
import dev.weft.server.options.Passwords;
import dev.weft.server.output.TerminalText;

import org.jspecify.annotations.Nullable;

import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/// The options that say which database `query` and `shell` talk to.
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ConnectionOptions {
    /// It never repeats the text, which could hold a password.
    static final class ServerUri implements ITypeConverter<URI> {
        @Override
        public URI convert(String text) {
            if (text.contains("@")) {
                throw new TypeConversionException(
                        "name the user with --user, and the password in " + Passwords.VARIABLE);
            }
            try {
                URI uri = new URI(text);
                if (text.matches("(bolt|neo4j)(\\+s|\\+ssc)?://[^/?#]+/?")
                        && uri.getHost() != null
                        && uri.getPort() <= 0xFFFF) {
                    return uri;
                }
            } catch (URISyntaxException _) {
                // The example below is of more help than its message.
            }
            throw new TypeConversionException(
                    "give an address such as bolt://localhost:7687, or bolt+s://host for TLS");
        }
    }

    @Spec(Spec.Target.MIXEE)
    private CommandSpec spec;

    @Option(
            names = "--uri",
            paramLabel = "URI",
            converter = ServerUri.class,
            description =
                    "A server, such as bolt://localhost:7687; bolt+s:// is TLS, and bolt+ssc:// accepts any certificate. Default: a database in this process.")
    private @Nullable URI uri;

    @Option(names = "--user", paramLabel = "NAME", description = "Who logs in to the server. Default: neo4j.")
    private String user = "neo4j";

    @Option(
            names = "--password-file",
            paramLabel = "FILE",
            description = "Holds the user's password. Default: " + Passwords.VARIABLE + ", or else a prompt.")
    private @Nullable Path passwordFile;

    @Option(
            names = "--tls-ca",
            paramLabel = "FILE",
            description = "The certificates to trust, in PEM. Default: the system's.")
    private @Nullable Path authority;

    @Mixin private DatabaseOptions embedded;

    /// What is on the command line goes before what is in the environment, where `--uri` goes before `--data`.
    ///
    /// @param prompt shows its argument, and reads a password; null if there is nobody to ask
    Connection open(Map<String, String> variables, Function<String, @Nullable String> prompt) throws IOException {
        if (uri == null || (isGiven("--data") && !isGiven("--uri"))) {
            refuse(List.of("--user", "--password-file", "--tls-ca"), " is for a server. Name one with --uri.");
            var connection = new EmbeddedConnection(embedded.open(Path.of(""), Set.of()), embedded.describeStorage());
            if (embedded.hasCreated()) {
                spec.commandLine().getErr().println("note: " + TerminalText.lines(embedded.describeStorage()));
            }
            return connection;
        }
        refuse(
                CommandSpec.forAnnotatedObject(new DatabaseOptions()).options().stream()
                        .map(OptionSpec::longestName)
                        .toList(),
                " is for a database in this process, and "
                        + (isGiven("--uri") ? "--uri" : "WEFT_URI")
                        + " names a server.");
        if (!uri.getScheme().contains("+")) {
            refuse(List.of("--tls-ca"), " is for TLS, which needs bolt+s://.");
        }
        String question = "Password of " + user + ": ";
        String password = Passwords.read(passwordFile, variables);
        return new RemoteConnection(
                new RemoteServer(uri, user, authority),
                password == null || password.isEmpty() ? null : password,
                () -> prompt.apply(question));
    }

    private void refuse(List<String> options, String reason) {
        for (String option : options) {
            if (isGiven(option)) {
                throw new ParameterException(spec.commandLine(), option + reason);
            }
        }
    }

    private boolean isGiven(String option) {
        return spec.commandLine().getParseResult().hasMatchedOption(option);
    }
}
