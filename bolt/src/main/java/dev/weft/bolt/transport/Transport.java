package dev.weft.bolt.transport;

import dev.weft.api.Users;
import dev.weft.bolt.net.Endpoint;
import dev.weft.bolt.net.Refusals;
import dev.weft.bolt.net.Tls;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelPipeline;

/// Sees from a connection's first byte what carries Bolt, puts the handlers for that in its own place, and leaves. So
/// plain TCP passes through nothing extra.
public final class Transport extends ChannelInboundHandlerAdapter {
    private static final byte TLS_HANDSHAKE = 0x16;
    private static final byte HTTP_GET = 'G';

    private final Endpoint endpoint;
    private final Users users;
    private final Refusals refusals;
    private final boolean decrypted;

    public Transport(Endpoint endpoint, Users users, Refusals refusals) {
        this(endpoint, users, refusals, false);
    }

    private Transport(Endpoint endpoint, Users users, Refusals refusals, boolean decrypted) {
        this.endpoint = endpoint;
        this.users = users;
        this.refusals = refusals;
        this.decrypted = decrypted;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object received) {
        var bytes = (ByteBuf) received;
        byte first = bytes.getByte(bytes.readerIndex());
        Tls expected = decrypted ? null : endpoint.tls();
        if ((first == TLS_HANDSHAKE) != (expected != null)) {
            // With no answer, since a driver that got one would go on to send its password in the clear.
            bytes.release();
            refusals.log(
                    context.channel().remoteAddress(),
                    expected != null
                            ? "The server requires TLS: connect with bolt+s://, neo4j+s://, their +ssc forms, or wss://."
                            : "The client wants TLS: connect with bolt:// or neo4j://, or serve with --tls-cert and --tls-key.");
            var _ = context.close();
            return;
        }
        ChannelPipeline pipeline = context.pipeline();
        if (expected != null) {
            pipeline.addAfter(context.name(), null, new Transport(endpoint, users, refusals, true));
            pipeline.addAfter(context.name(), null, expected.newHandler());
        } else if (first == HTTP_GET) {
            WebSocketUpgrade.addAfter(context, endpoint.origins(), users, refusals);
        }
        pipeline.remove(this);
        context.fireChannelRead(bytes);
    }

    /// What TLS fails with is the client's fault: mostly, it does not trust the certificate.
    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (decrypted && Tls.isFailedHandshake(event)) {
            refusals.log(
                    context.channel().remoteAddress(),
                    "The TLS handshake failed. The client may not trust the certificate, or may know the server by another name.");
        }
    }
}
