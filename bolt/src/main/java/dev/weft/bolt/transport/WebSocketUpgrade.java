package dev.weft.bolt.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.api.Users;
import dev.weft.bolt.net.Refusals;
import dev.weft.bolt.net.WebOrigins;

import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.*;
import io.netty.handler.codec.http.websocketx.WebSocketDecoderConfig;
import io.netty.handler.codec.http.websocketx.WebSocketHandshakeException;
import io.netty.handler.codec.http.websocketx.WebSocketServerHandshaker13;

/// Answers the HTTP request by which a browser opens a WebSocket, and gives its place to [WebSocketStream].
final class WebSocketUpgrade extends SimpleChannelInboundHandler<FullHttpRequest> {

    private static final String VERSION = "13";

    private final WebOrigins origins;
    private final Users users;
    private final Refusals refusals;
    private boolean answered;

    private WebSocketUpgrade(WebOrigins origins, Users users, Refusals refusals) {
        this.origins = origins;
        this.users = users;
        this.refusals = refusals;
    }

    static void addAfter(ChannelHandlerContext context, WebOrigins origins, Users users, Refusals refusals) {
        context.pipeline()
                .addAfter(context.name(), null, new WebSocketUpgrade(origins, users, refusals))
                .addAfter(context.name(), null, new HttpObjectAggregator(0, true))
                .addAfter(context.name(), null, new HttpServerCodec());
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
        if (answered) {
            return;
        }
        answered = true;
        HttpHeaders headers = request.headers();
        // Bolt has no cookies, so where a password is required a page gets only as far as its own credentials take it.
        String refusal =
                users.isPasswordRequired()
                        ? null
                        : origins.refusal(
                                headers.get(HttpHeaderNames.HOST), headers.get(HttpHeaderNames.ORIGIN), false);
        if (request.decoderResult().isFailure()) {
            reply(
                    context,
                    HttpResponseStatus.BAD_REQUEST,
                    "The request is not valid HTTP, or its headers are too long.");
        } else if (refusal != null) {
            refusals.log(context.channel().remoteAddress(), refusal);
            reply(context, HttpResponseStatus.FORBIDDEN, refusal);
        } else if (!headers.contains(HttpHeaderNames.UPGRADE)) {
            reply(context, HttpResponseStatus.OK, "This is Weft's Bolt port. Connect to it with a Neo4j driver.");
        } else if (!VERSION.equals(headers.get(HttpHeaderNames.SEC_WEBSOCKET_VERSION))) {
            reply(context, HttpResponseStatus.UPGRADE_REQUIRED, "Only WebSocket version " + VERSION + " is served.");
        } else {
            upgrade(context, request);
        }
    }

    /// Such as a request that is cut short, which is not worth a line in the log.
    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        var _ = context.close();
    }

    private void upgrade(ChannelHandlerContext context, FullHttpRequest request) {
        var frames =
                WebSocketDecoderConfig.newBuilder()
                        .maxFramePayloadLength(Limits.FRAME_BYTES)
                        .closeOnProtocolViolation(false)
                        .build();
        try {
            new WebSocketServerHandshaker13(null, null, frames)
                    .handshake(context.channel(), request)
                    .addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
            context.pipeline().replace(this, null, new WebSocketStream());
        } catch (WebSocketHandshakeException _) {
            reply(context, HttpResponseStatus.BAD_REQUEST, "The request lacks a header that WebSocket needs.");
        }
    }

    private static void reply(ChannelHandlerContext context, HttpResponseStatus status, String text) {
        var response =
                new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, status, Unpooled.copiedBuffer(text + "\n", UTF_8));
        response.headers()
                .set(HttpHeaderNames.CONTENT_TYPE, "text/plain; charset=utf-8")
                .set(HttpHeaderNames.CONTENT_LENGTH, response.content().readableBytes())
                .set(HttpHeaderNames.SEC_WEBSOCKET_VERSION, VERSION)
                .set(HttpHeaderNames.CONNECTION, HttpHeaderValues.CLOSE);
        context.writeAndFlush(response).addListener(ChannelFutureListener.CLOSE);
    }
}
