package dev.weft.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;

import dev.weft.bolt.Refusals;

import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;

/// One request, and the means to answer it once.
public final class Exchange {
    private static final int NO_BODY = -1;
    private static final int CHUNKED = 0;
    private static final int BUFFER_BYTES = 64 << 10;

    private final HttpExchange exchange;
    private final Refusals refusals;

    Exchange(HttpExchange exchange, Refusals refusals) {
        this.exchange = exchange;
        this.refusals = refusals;
    }

    public String path() {
        return exchange.getRequestURI().getPath();
    }

    public InetSocketAddress client() {
        return exchange.getRemoteAddress();
    }

    /// The request's header of that name.
    public @Nullable String header(String name) {
        return exchange.getRequestHeaders().getFirst(name);
    }

    /// Streams the request's body to `out`. One of more than `limit` bytes is refused, with the message `tooLarge`.
    public void copyBody(OutputStream out, long limit, String tooLarge) throws IOException {
        // The JDK has checked that it is a number.
        String length = header("Content-Length");
        if ((length != null && Long.parseLong(length) > limit)
                || IOUtils.copyLarge(exchange.getRequestBody(), out, 0, limit + 1, new byte[BUFFER_BYTES]) > limit) {
            throw new Refusal(HttpURLConnection.HTTP_ENTITY_TOO_LARGE, tooLarge);
        }
    }

    /// Sets a header of the answer, which has not begun.
    public void setHeader(String name, String value) {
        exchange.getResponseHeaders().set(name, value);
    }

    public void sendText(int status, String text) throws IOException {
        send(status, "text/plain; charset=utf-8", (text + "\n").getBytes(UTF_8));
    }

    public void send(int status, String contentType, byte[] body) throws IOException {
        begin(status, contentType, body.length == 0 ? NO_BODY : body.length).write(body);
    }

    /// Begins an answer of unknown length, which ends when the route returns.
    public OutputStream stream(int status, String contentType) throws IOException {
        return begin(status, contentType, CHUNKED);
    }

    void logRefusal(String reason) {
        refusals.log(client(), reason);
    }

    String method() {
        return exchange.getRequestMethod();
    }

    boolean isAnswered() {
        return exchange.getResponseCode() > 0;
    }

    private OutputStream begin(int status, String contentType, long length) throws IOException {
        setHeader("Content-Type", contentType);
        boolean empty = length == NO_BODY || method().equals("HEAD");
        exchange.sendResponseHeaders(status, empty ? NO_BODY : length);
        return empty ? OutputStream.nullOutputStream() : exchange.getResponseBody();
    }
}
