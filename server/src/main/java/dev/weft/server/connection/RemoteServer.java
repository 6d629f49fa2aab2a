package dev.weft.server.connection;

import dev.weft.api.Product;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;

import org.jspecify.annotations.Nullable;
import org.neo4j.driver.AuthTokens;
import org.neo4j.driver.Config;
import org.neo4j.driver.Driver;
import org.neo4j.driver.GraphDatabase;
import org.neo4j.driver.exceptions.AuthenticationException;
import org.neo4j.driver.exceptions.Neo4jException;
import org.neo4j.driver.exceptions.ServiceUnavailableException;

import java.net.ConnectException;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;

/// How to reach a server, and what to say when that fails.
///
/// @param uri `bolt` or `neo4j`, with `+s` for TLS or `+ssc` for TLS with any certificate
/// @param authority a PEM file of certificates to trust in place of the system's
public record RemoteServer(URI uri, String user, @Nullable Path authority) {
    private static final int CONNECT_SECONDS = 10;

    /// It would print a stack trace for a certificate that the driver refuses. A logger keeps its level while it is
    /// held.
    private static final Logger PIPELINE_LOG = Logger.getLogger("io.netty.channel.DefaultChannelPipeline");

    /// A server is one machine, so its routing table is not asked for: behind a proxy it would name the wrong one.
    @SuppressWarnings("deprecation") // Nothing else keeps the driver's log off the terminal.
    Driver driver(@Nullable String password) {
        Config.ConfigBuilder config =
                Config.builder()
                        .withUserAgent("weft-shell/" + Product.VERSION)
                        .withLogging(org.neo4j.driver.Logging.none())
                        .withTelemetryDisabled(true)
                        .withEventLoopThreads(1)
                        .withConnectionTimeout(CONNECT_SECONDS, TimeUnit.SECONDS)
                        .withConnectionAcquisitionTimeout(2 * CONNECT_SECONDS, TimeUnit.SECONDS)
                        // So a server that restarted while the shell was idle goes unnoticed.
                        .withConnectionLivenessCheckTimeout(1, TimeUnit.SECONDS);
        if (isEncrypted()) {
            PIPELINE_LOG.setLevel(Level.SEVERE);
            config.withEncryption().withTrustStrategy(trust());
        }
        try {
            return GraphDatabase.driver(
                    "bolt://" + uri.getRawAuthority(),
                    password == null ? AuthTokens.none() : AuthTokens.basic(user, password),
                    config.build());
        } catch (Neo4jException failure) {
            throw new ClientFailure(
                    "Cannot use the certificates in " + authority + ": " + rootOf(failure).getMessage(), failure);
        }
    }

    /// The server's own failures become what the embedded API would have thrown.
    RuntimeException explain(Neo4jException failure, boolean connected) {
        if (failure instanceof AuthenticationException) {
            return new ClientFailure(
                    uri + " refused the login of " + user + ". Check --user and the password.", failure);
        }
        for (ErrorCode code : ErrorCode.values()) {
            if (code.neo4jCode().equals(failure.code())) {
                return new WeftException(code, String.valueOf(failure.getMessage()), null, failure);
            }
        }
        if (failure.code().startsWith("Neo.")) {
            return new ClientFailure(failure.code() + ": " + failure.getMessage(), failure);
        }
        if (connected && !hasCause(failure, ConnectException.class)) {
            return failure instanceof ServiceUnavailableException
                    ? lost(failure)
                    : new ClientFailure(String.valueOf(failure.getMessage()), failure);
        }
        return new ClientFailure("Cannot connect to " + uri + ": " + obstacle(failure), failure);
    }

    ClientFailure lost(RuntimeException failure) {
        return new ClientFailure(
                "The connection to "
                        + uri
                        + " was lost, so it is not known whether the last statement took effect. The next one will connect again.",
                failure);
    }

    private String obstacle(Neo4jException failure) {
        if (hasCause(failure, ConnectException.class)) {
            return "nothing answers there. Is 'weft serve' running?";
        }
        if (hasCause(failure, UnknownHostException.class)) {
            return "there is no such host.";
        }
        // The first sentence, as the driver's advice is about Neo4j's settings.
        String reason = String.valueOf(rootOf(failure).getMessage()).replaceFirst("(?s)\\. .*|\\.?\\s*$", ".");
        if (hasCause(failure, CertificateException.class)) {
            return "its certificate is not trusted (" + reason + ") Name its issuer's certificate with --tls-ca.";
        }
        return reason
                + (isEncrypted()
                        ? "\nIf the server has no TLS, use bolt://."
                        : "\nIf the server has TLS, use bolt+s://.");
    }

    private boolean isEncrypted() {
        return uri.getScheme().contains("+");
    }

    private Config.TrustStrategy trust() {
        if (authority != null) {
            return Config.TrustStrategy.trustCustomCertificateSignedBy(authority.toFile());
        }
        return uri.getScheme().endsWith("+ssc")
                ? Config.TrustStrategy.trustAllCertificates().withoutHostnameVerification()
                : Config.TrustStrategy.trustSystemCertificates();
    }

    private static boolean hasCause(Throwable failure, Class<?> kind) {
        return kind.isInstance(failure) || (failure.getCause() != null && hasCause(failure.getCause(), kind));
    }

    private static Throwable rootOf(Throwable failure) {
        return failure.getCause() == null ? failure : rootOf(failure.getCause());
    }
}
