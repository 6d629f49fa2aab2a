package dev.weft.server.http;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;

import dev.weft.api.Users;
import dev.weft.bolt.Refusals;
import dev.weft.bolt.Tls;
import dev.weft.bolt.WebOrigins;

import io.netty.util.NetUtil;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.lang.System.Logger.Level;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/// Serves routes on one address, until it is closed.
public final class WebServer implements AutoCloseable {
    /// Where a server listens, and who reaches it.
    ///
    /// @param address port 0 takes any free port
    /// @param tls with it, the server speaks only HTTPS
    public record Options(InetSocketAddress address, @Nullable Tls tls, WebOrigins origins) {
        public Options(InetSocketAddress address) {
            this(address, null, new WebOrigins(Set.of()));
        }
    }

    /// A page may load only this server's own files, run no inline script, and be shown in no frame.
    private static final Map<String, String> CONFINEMENT =
            Map.of(
                    "Content-Security-Policy",
                    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
                            + " base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
                    "X-Frame-Options",
                    "DENY",
                    "X-Content-Type-Options",
                    "nosniff",
                    "Cross-Origin-Opener-Policy",
                    "same-origin",
                    "Cross-Origin-Resource-Policy",
                    "same-origin",
                    "Referrer-Policy",
                    "same-origin",
                    "Cache-Control",
                    "no-store");

    static {
        // The JDK's server takes these from nowhere else, and reads them once.
        System.setProperty("jdk.httpserver.maxConnections", "256");
        System.setProperty("sun.net.httpserver.maxReqHeaderSize", Integer.toString(64 << 10));
        System.setProperty("sun.net.httpserver.maxReqTime", Long.toString(Duration.ofMinutes(10).toSeconds()));
        System.setProperty("sun.net.httpserver.nodelay", "true");
        // A client that is cut off while it is sending never sees why its request was refused.
        System.setProperty("sun.net.httpserver.drainAmount", Integer.toString(64 << 20));
    }

    private final HttpServer server;
    private final WebOrigins origins;
    private final Users users;
    private final Routes routes;
    private final Refusals refusals = new Refusals();

    // Platform threads, because the kernel takes turns between them: a long statement starves no short one.
    private final ExecutorService threads =
            Executors.newCachedThreadPool(Thread.ofPlatform().name("http-", 1).factory());

    /// Starts to listen.
    ///
    /// @throws IllegalArgumentException for an address beyond loopback, unless the users have passwords
    public static WebServer start(Options options, Users users, Routes routes) throws IOException {
        users.requireSafeToListenOn(options.address);
        if (options.address.isUnresolved()) {
            throw new IllegalArgumentException("There is no host called " + options.address.getHostString() + ".");
        }
        return new WebServer(options, users, routes);
    }

    private WebServer(Options options, Users users, Routes routes) throws IOException {
        if (options.tls == null) {
            server = HttpServer.create(options.address, 0);
        } else {
            HttpsServer secure = HttpsServer.create(options.address, 0);
            secure.setHttpsConfigurator(new HttpsConfigurator(options.tls.context()));
            server = secure;
        }
        this.origins = options.origins;
        this.users = users;
        this.routes = routes;
        server.setExecutor(threads);
        server.createContext("/", this::serve);
        server.start();
    }

    public URI uri() {
        return URI.create(
                (server instanceof HttpsServer ? "https://" : "http://")
                        + NetUtil.toSocketAddressString(server.getAddress())
                        + "/");
    }

    /// Drops every connection, and returns when the routes have.
    @Override
    public void close() {
        server.stop(0);
        threads.close();
    }

    private void serve(HttpExchange request) throws IOException {
        var exchange = new Exchange(request, refusals);
        CONFINEMENT.forEach(exchange::setHeader);
        try (request) {
            try {
                String reason =
                        origins.refusal(exchange.header("Host"), exchange.header("Origin"), users.isPasswordRequired());
                if (reason != null) {
                    exchange.logRefusal(reason);
                    throw new Refusal(HttpURLConnection.HTTP_FORBIDDEN, reason);
                }
                routes.serve(exchange);
            } catch (Refusal refusal) {
                exchange.sendText(refusal.status, String.valueOf(refusal.getMessage()));
            } catch (RuntimeException fault) {
                System.getLogger(WebServer.class.getName()).log(Level.ERROR, "An HTTP request failed.", fault);
                if (!exchange.isAnswered()) {
                    exchange.sendText(HttpURLConnection.HTTP_INTERNAL_ERROR, "Weft failed. Its log says why.");
                }
            }
        }
    }
}
