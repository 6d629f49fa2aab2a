package dev.weft.bolt.transport;

import dev.weft.bolt.net.ConnectionLoop;
import dev.weft.bolt.packstream.Dialect;
import dev.weft.bolt.packstream.Structure;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/// A connection that has agreed on a version of Bolt.
public final class Link {
    private final ProtocolVersion version;
    private final Inbox inbox;
    private final Outbox outbox;
    private final RequestMemory memory;
    private final Limits limits;

    private Link(ProtocolVersion version, Inbox inbox, Outbox outbox, RequestMemory memory, Limits limits) {
        this.version = version;
        this.inbox = inbox;
        this.outbox = outbox;
        this.memory = memory;
        this.limits = limits;
    }

    /// Completes the pipeline of a new connection.
    ///
    /// @param requestBytes the heap that the requests of all the server's connections take
    public static void negotiate(
            ConnectionLoop loop, Limits limits, AtomicLong requestBytes, Consumer<Link> onAgreement) {
        Channel client = loop.channel();
        var memory = new RequestMemory(requestBytes, limits.requestBytes());
        client.closeFuture().addListener(_ -> memory.close());
        var decoder = new MessageDecoder(limits.messageBytes(), memory);
        var inbox = new Inbox(client, limits.messageBytes(), memory);
        var handshake =
                new Handshake(
                        version -> {
                            decoder.expectLogin(version.hasLogon() ? 2 : 1);
                            onAgreement.accept(new Link(version, inbox, new Outbox(loop), memory, limits));
                        });
        client.pipeline().addLast(handshake, decoder, inbox);
    }

    public ProtocolVersion version() {
        return version;
    }

    public Inbox inbox() {
        return inbox;
    }

    public Outbox outbox() {
        return outbox;
    }

    /// Its values count against the server's memory for requests until [#forgetDecoded].
    public Structure decode(RequestType type, ByteBuf message, Dialect dialect) {
        return type.read(message, dialect, memory::require);
    }

    public void forgetDecoded() {
        memory.forgetDecoded();
    }

    /// An empty message stands in for one that was dropped as it came. This is what to tell the client.
    @SuppressWarnings("ReferenceEquality") // Buffers are equal by their bytes, and both stand-ins are empty.
    public WeftException whyDropped(ByteBuf standIn, boolean loggedIn) {
        if (standIn == MessageDecoder.NO_ROOM) {
            return RequestMemory.busy();
        }
        return new WeftException(
                ErrorCode.ARGUMENT,
                loggedIn
                        ? "The request is larger than the limit of %d bytes. Send the data in smaller batches."
                                .formatted(limits.messageBytes())
                        : "Before the login a request may have at most " + Limits.LOGIN_MESSAGE_BYTES + " bytes.");
    }
}
