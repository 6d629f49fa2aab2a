package dev.weft.server.http;

import dev.weft.bolt.net.ConnectionLoop;
import dev.weft.bolt.net.Refusals;
import dev.weft.bolt.net.Tls;

import io.netty.buffer.ByteBufUtil;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOption;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpRequestDecoder;
import io.netty.handler.codec.http.HttpResponseEncoder;
import io.netty.handler.codec.http.LastHttpContent;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/// One client's requests, which its own thread serves in order. The socket is read only when all that came from it has
/// been taken, and written only when it has room, so nothing piles up.
///
/// It is on probation anew before and during each request, so a client that stalls keeps no other out.
final class HttpConnection extends SimpleChannelInboundHandler<HttpObject> {
    static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final int HEADER_BYTES = 64 << 10;
    private static final int PART_BYTES = 64 << 10;

    /// A piece of a request's body.
    @SuppressWarnings("ArrayRecordComponent") // Parts are never compared.
    record Part(byte[] bytes, boolean isLast) {}

    private final ConnectionLoop loop;
    private final Channel channel;

    /// Each request, and then its parts.
    private final Queue<Object> received = new ConcurrentLinkedQueue<>();

    private volatile boolean inputEnded;

    private HttpConnection(ConnectionLoop loop) {
        this.loop = loop;
        channel = loop.channel();
    }

    static void open(ConnectionLoop loop, @Nullable Tls tls, Refusals refusals, Route route) {
        var connection = new HttpConnection(loop);
        Channel channel = loop.channel();
        // A client that has said all that it has to may still wait for the answer.
        channel.config().setOption(ChannelOption.ALLOW_HALF_CLOSURE, true);
        if (tls != null) {
            channel.pipeline().addLast(tls.newHandler());
        }
        var sizes = new HttpDecoderConfig().setMaxHeaderSize(HEADER_BYTES).setMaxChunkSize(PART_BYTES);
        channel.pipeline().addLast(new HttpRequestDecoder(sizes), new HttpResponseEncoder(), connection);
        loop.converse(() -> connection.serve(refusals, route));
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, HttpObject message) {
        if (message instanceof HttpRequest request) {
            received.add(request);
        } else if (message.decoderResult().isFailure()) {
            var _ = context.close();
        } else if (message instanceof HttpContent part) {
            received.add(new Part(ByteBufUtil.getBytes(part.content()), part instanceof LastHttpContent));
        }
        channel.config().setAutoRead(false);
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof ChannelInputShutdownEvent) {
            inputEnded = true;
        }
    }

    /// A lost connection, or a client that does not speak TLS, is not worth a line in the log.
    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        var _ = context.close();
    }

    InetSocketAddress client() {
        return (InetSocketAddress) channel.remoteAddress();
    }

    void allowTime() {
        loop.probation().pass();
    }

    Part nextPart() throws IOException {
        return (Part) next();
    }

    void send(HttpObject message) throws IOException {
        await(channel::isWritable);
        loop.send(message);
    }

    private void serve(Refusals refusals, Route route) {
        try {
            Exchange exchange;
            do {
                exchange = new Exchange(this, (HttpRequest) next(), refusals);
                loop.probation().restart();
                route.serve(exchange);
                exchange.endAnswer();
                loop.probation().restart();
                exchange.skipBody();
            } while (exchange.keepsConnection());
        } catch (IOException _) {
            loop.probation().restart(); // The client may never take what is still to be sent.
        } finally {
            loop.closeWhenSent();
        }
    }

    private Object next() throws IOException {
        await(
                () -> {
                    channel.config().setAutoRead(received.isEmpty());
                    return !received.isEmpty() || inputEnded;
                });
        Object message = received.poll();
        if (message == null) {
            throw new IOException("The client has stopped sending.");
        }
        return message;
    }

    private void await(BooleanSupplier ready) throws IOException {
        BooleanSupplier over = () -> !channel.isOpen() || ready.getAsBoolean();
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        for (long left = PATIENCE.toNanos(); left > 0 && !over.getAsBoolean(); left = deadline - System.nanoTime()) {
            loop.await(over, TimeUnit.NANOSECONDS.toMillis(left) + 1);
        }
        if (!channel.isOpen() || !ready.getAsBoolean()) {
            throw new IOException("The client has gone, or is silent.");
        }
    }
}
