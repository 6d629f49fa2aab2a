package dev.weft.bolt.transport;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;

import java.util.List;
import java.util.function.Consumer;

/// Agrees on a version, then leaves the pipeline.
///
/// The client sends a magic number and four offers, best first. An offer is a range of versions:
///
/// ```
/// +------+--------------------+---------------+-------+
/// | zero | extra minors below | highest minor | major |
/// +------+--------------------+---------------+-------+
/// ```
///
/// One offer may ask for the *manifest* instead: the server lists its ranges, and the client picks a version.
final class Handshake extends ByteToMessageDecoder {
    private static final int MAGIC = 0x6060B017;
    private static final int OFFERS = 4;
    private static final int MANIFEST_V1 = 0x01FF;

    /// Best first. Bolt 5.5 was withdrawn, though it lies in the range that drivers offer.
    private static final int[] SERVED = {0x00_00_06, 0x02_08_05, 0x04_04_05, 0x00_04_04};

    private static final int NONE = 0;
    private static final int ONE_MINOR = 1 << 8;
    private static final int LONGEST_VARINT = 10;

    private final Consumer<ProtocolVersion> onAgreement;
    private boolean manifestSent;
    private boolean refused;

    Handshake(Consumer<ProtocolVersion> onAgreement) {
        this.onAgreement = onAgreement;
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
        if (refused) {
            in.skipBytes(in.readableBytes());
        } else if (manifestSent) {
            readPick(context, in);
        } else if (in.readableBytes() >= Integer.BYTES && in.getInt(in.readerIndex()) != MAGIC) {
            refuse(context);
        } else if (in.readableBytes() >= (1 + OFFERS) * Integer.BYTES) {
            answerOffers(context, in.skipBytes(Integer.BYTES).readSlice(OFFERS * Integer.BYTES));
        }
    }

    private void answerOffers(ChannelHandlerContext context, ByteBuf offers) {
        int version = NONE;
        while (version == NONE && offers.isReadable()) {
            int offer = offers.readInt();
            version = contains(offer, MANIFEST_V1) ? MANIFEST_V1 : highestServed(offer);
        }
        ByteBuf answer = context.alloc().buffer().writeInt(version);
        if (version == MANIFEST_V1) {
            answer.writeByte(SERVED.length);
            for (int range : SERVED) {
                answer.writeInt(range);
            }
            answer.writeByte(0); // No optional capabilities.
            manifestSent = true;
        }
        context.writeAndFlush(answer).addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
        if (version == NONE) {
            refuse(context);
        } else if (!manifestSent) {
            agree(context, version);
        }
    }

    /// The version, then the capabilities as a varint, whose last byte is the one without the top bit.
    private void readPick(ChannelHandlerContext context, ByteBuf in) {
        for (int length = Integer.BYTES + 1; length <= in.readableBytes(); length++) {
            if (length > Integer.BYTES + LONGEST_VARINT) {
                refuse(context);
                return;
            }
            if (in.getByte(in.readerIndex() + length - 1) >= 0) {
                int version = in.readSlice(length).readInt();
                if (version != NONE && highestServed(version) == version) {
                    agree(context, version);
                } else {
                    refuse(context);
                }
                return;
            }
        }
    }

    private static int highestServed(int offer) {
        for (int range : SERVED) {
            for (int version = range & 0xFFFF; contains(range, version); version -= ONE_MINOR) {
                if (contains(offer, version)) {
                    return version;
                }
            }
        }
        return NONE;
    }

    private static boolean contains(int range, int version) {
        int below = minor(range) - minor(version);
        return major(range) == major(version) && below >= 0 && below <= ((range >> 16) & 0xFF);
    }

    private static int major(int version) {
        return version & 0xFF;
    }

    private static int minor(int version) {
        return (version >> 8) & 0xFF;
    }

    private void agree(ChannelHandlerContext context, int version) {
        onAgreement.accept(new ProtocolVersion(major(version), minor(version), manifestSent));
        context.pipeline().remove(this);
    }

    private void refuse(ChannelHandlerContext context) {
        refused = true;
        var _ = context.close();
    }
}
