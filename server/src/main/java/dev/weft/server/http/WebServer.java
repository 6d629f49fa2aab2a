package dev.weft.server.http;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;

import io.netty.util.NetUtil;

import java.io.IOException;
import java.lang.System.Logger.Level;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/// Serves routes on one address, until it is closed.
public final class WebServer implements AutoCloseable {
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
    }

    private final HttpServer server;
    private final Routes routes;

    // Platform threads, because the kernel takes turns between them: a long statement starves no short one.
    private final ExecutorService threads =
            Executors.newCachedThreadPool(Thread.ofPlatform().name("http-", 1).factory());

    /// Starts to listen. Port 0 takes any free port.
    public static WebServer start(InetSocketAddress address, Routes routes) throws IOException {
        return new WebServer(HttpServer.create(address, 0), routes);
    }

    private WebServer(HttpServer server, Routes routes) {
        this.server = server;
        this.routes = routes;
        server.setExecutor(threads);
        server.createContext("/", this::serve);
        server.start();
    }

    public URI uri() {
        return URI.create("http://" + NetUtil.toSocketAddressString(server.getAddress()) + "/");
    }

    /// Drops every connection, and returns when the routes have.
    @Override
    public void close() {
        server.stop(0);
        threads.close();
    }

    private void serve(HttpExchange request) throws IOException {
        var exchange = new Exchange(request);
        CONFINEMENT.forEach(exchange::setHeader);
        try (request) {
            try {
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
