package dev.weft.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.bolt.net.Refusals;

import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;

import org.jspecify.annotations.Nullable;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Objects;

/// One request, and the means to answer it once.
public final class Exchange {
    private final HttpConnection connection;
    private final InetSocketAddress client;
    private final HttpRequest request;
    private final Refusals refusals;
    private final HttpResponse response = new DefaultHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.OK);
    private boolean bodyRemains;
    private @Nullable OutputStream answer;

    Exchange(HttpConnection connection, HttpRequest request, Refusals refusals) {
        this.connection = connection;
        this.request = request;
        this.refusals = refusals;
        client = connection.client();
        bodyRemains = request.decoderResult().isSuccess();
    }

    public String path() {
        try {
            return Objects.requireNonNullElse(new URI(request.uri()).getPath(), "");
        } catch (URISyntaxException _) {
            throw new Refusal(HttpURLConnection.HTTP_BAD_REQUEST, "The request's path is not valid.");
        }
    }

    public InetSocketAddress client() {
        return client;
    }

    /// The request's header of that name.
    public @Nullable String header(String name) {
        return request.headers().get(name);
    }

    /// For long work of a client that has logged in: lifts the request's time limit, and keeps its connection from
    /// giving way to a new one.
    public void allowTime() {
        connection.allowTime();
    }

    /// Streams the request's body to `out`. One of more than `limit` bytes is refused, with the message `tooLarge`.
    public void copyBody(OutputStream out, long limit, String tooLarge) throws IOException {
        boolean fits = HttpUtil.getContentLength(request, 0L) <= limit;
        if (fits && HttpUtil.is100ContinueExpected(request)) {
            connection.send(new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.CONTINUE));
        }
        for (long size = 0; fits && bodyRemains; fits = size <= limit) {
            byte[] part = nextPart();
            out.write(part);
            size += part.length;
        }
        if (!fits) {
            throw new Refusal(HttpURLConnection.HTTP_ENTITY_TOO_LARGE, tooLarge);
        }
    }

    /// Sets a header of the answer, which has not begun.
    public void setHeader(String name, String value) {
        response.headers().set(name, value);
    }

    public void sendText(int status, String text) throws IOException {
        send(status, "text/plain; charset=utf-8", (text + "\n").getBytes(UTF_8));
    }

    public void send(int status, String contentType, byte[] body) throws IOException {
        HttpUtil.setContentLength(response, body.length);
        begin(status, contentType).write(body);
    }

    /// Begins an answer of unknown length, which ends when the route returns.
    public OutputStream stream(int status, String contentType) throws IOException {
        HttpUtil.setTransferEncodingChunked(response, isVersion11() && !isHead());
        return begin(status, contentType);
    }

    void logRefusal(String reason) {
        refusals.log(client, reason);
    }

    boolean isValid() {
        return request.decoderResult().isSuccess();
    }

    String method() {
        return request.method().name();
    }

    boolean isAnswered() {
        return answer != null;
    }

    /// A client that waits for leave to send its body may not send it if it is refused, and then nobody knows where its
    /// next request begins.
    boolean keepsConnection() {
        return isValid() && isVersion11() && HttpUtil.isKeepAlive(request) && !HttpUtil.is100ContinueExpected(request);
    }

    void endAnswer() throws IOException {
        Objects.requireNonNull(answer).flush();
        connection.send(LastHttpContent.EMPTY_LAST_CONTENT);
    }

    /// Even before closing: a client that is cut off while it is sending never sees why its request was refused.
    void skipBody() throws IOException {
        while (bodyRemains) {
            var _ = nextPart();
        }
    }

    private byte[] nextPart() throws IOException {
        HttpConnection.Part part = connection.nextPart();
        bodyRemains = !part.isLast();
        return part.bytes();
    }

    private OutputStream begin(int status, String contentType) throws IOException {
        response.setStatus(HttpResponseStatus.valueOf(status)).headers().set(HttpHeaderNames.CONTENT_TYPE, contentType);
        HttpUtil.setKeepAlive(response, keepsConnection());
        connection.send(response);
        answer = isHead() ? OutputStream.nullOutputStream() : new BufferedOutputStream(new Body());
        return answer;
    }

    private boolean isHead() {
        return request.method().equals(HttpMethod.HEAD);
    }

    private boolean isVersion11() {
        return request.protocolVersion().equals(HttpVersion.HTTP_1_1);
    }

    private final class Body extends OutputStream {
        @Override
        public void write(int one) throws IOException {
            write(new byte[] {(byte) one});
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            connection.send(new DefaultHttpContent(Unpooled.copiedBuffer(bytes, offset, length)));
        }
    }
}
