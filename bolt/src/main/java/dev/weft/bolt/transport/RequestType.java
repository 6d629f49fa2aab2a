package dev.weft.bolt.transport;

import dev.weft.bolt.packstream.Dialect;
import dev.weft.bolt.packstream.PackStreamReader;
import dev.weft.bolt.packstream.Structure;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;

import io.netty.buffer.ByteBuf;

import java.util.List;
import java.util.function.LongConsumer;

/// The messages that a client sends, each with its tag, its number of fields and the first version served that has it.
public enum RequestType {
    RUN(0x10, 3, 4, 4),
    PULL(0x3F, 1, 4, 4),
    DISCARD(0x2F, 1, 4, 4),
    BEGIN(0x11, 1, 4, 4),
    COMMIT(0x12, 0, 4, 4),
    ROLLBACK(0x13, 0, 4, 4),
    RESET(0x0F, 0, 4, 4),
    ROUTE(0x66, 3, 4, 4),
    HELLO(0x01, 1, 4, 4),
    GOODBYE(0x02, 0, 4, 4),
    LOGON(0x6A, 1, 5, 1),
    LOGOFF(0x6B, 0, 5, 1),
    TELEMETRY(0x54, 1, 5, 4);

    private static final List<RequestType> ALL = List.of(values());
    private static final int RESET_MESSAGE = 0xB00F;

    private final int tag;
    private final int fields;
    private final int sinceMajor;
    private final int sinceMinor;

    RequestType(int tag, int fields, int sinceMajor, int sinceMinor) {
        this.tag = tag;
        this.fields = fields;
        this.sinceMajor = sinceMajor;
        this.sinceMinor = sinceMinor;
    }

    public static RequestType of(ByteBuf message, ProtocolVersion version) {
        int tag = PackStreamReader.peekTag(message);
        for (RequestType type : ALL) {
            if (type.tag == tag && version.isAtLeast(type.sinceMajor, type.sinceMinor)) {
                return type;
            }
        }
        throw new WeftException(
                ErrorCode.INVALID_REQUEST,
                "Bolt %d.%d has no request with the tag %02X.".formatted(version.major(), version.minor(), tag));
    }

    static boolean isReset(ByteBuf message) {
        return message.readableBytes() == Short.BYTES
                && message.getUnsignedShort(message.readerIndex()) == RESET_MESSAGE;
    }

    Structure read(ByteBuf message, Dialect dialect, LongConsumer memory) {
        Structure request = PackStreamReader.readMessage(message, dialect, memory);
        request.requireSize(fields);
        return request;
    }
}
