package dev.weft.bolt.transport;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.http.websocketx.*;
import io.netty.util.ReferenceCountUtil;

/// Makes a WebSocket's binary frames look like the bytes of a socket, in both directions.
final class WebSocketStream extends ChannelDuplexHandler {
    private WebSocketCloseStatus farewell = WebSocketCloseStatus.NORMAL_CLOSURE;
    private boolean closing;

    @Override
    public void channelRead(ChannelHandlerContext context, Object received) {
        try {
            switch (received) {
                case BinaryWebSocketFrame _, ContinuationWebSocketFrame _ -> {
                    if (!closing) {
                        context.fireChannelRead(((WebSocketFrame) received).content().retain());
                    }
                }
                case PingWebSocketFrame ping -> {
                    // Or a client that never reads could pile up answers.
                    if (context.channel().isWritable()) {
                        var _ = context.writeAndFlush(new PongWebSocketFrame(ping.content().retain()));
                    }
                }
                case PongWebSocketFrame _ -> {}
                case CloseWebSocketFrame _ -> end(context, WebSocketCloseStatus.NORMAL_CLOSURE);
                default -> end(context, WebSocketCloseStatus.INVALID_MESSAGE_TYPE);
            }
        } finally {
            ReferenceCountUtil.release(received);
        }
    }

    @Override
    public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
        var bytes = (ByteBuf) message;
        var _ = context.write(bytes.isReadable() ? new BinaryWebSocketFrame(bytes) : bytes, promise);
    }

    /// It does not wait for the last frame to go, since the client may have stopped reading.
    @Override
    public void close(ChannelHandlerContext context, ChannelPromise promise) {
        if (!closing) {
            closing = true;
            var _ = context.writeAndFlush(new CloseWebSocketFrame(farewell));
        }
        var _ = context.close(promise);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (cause instanceof CorruptedWebSocketFrameException violation) {
            end(context, violation.closeStatus());
        } else {
            context.fireExceptionCaught(cause);
        }
    }

    private void end(ChannelHandlerContext context, WebSocketCloseStatus status) {
        farewell = status;
        close(context, context.newPromise());
    }
}
