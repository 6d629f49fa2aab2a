package dev.weft.bolt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.bolt.packstream.Dialect;
import dev.weft.bolt.packstream.PackStreamReader;
import dev.weft.bolt.packstream.PackStreamWriter;
import dev.weft.bolt.packstream.Structure;
import dev.weft.bolt.transport.ProtocolVersion;
import dev.weft.engine.error.ErrorCode;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.net.SocketException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// Speaks Bolt byte by byte, to say what no driver would.
final class RawClient implements AutoCloseable {
    static final int HELLO = 0x01;
    static final int GOODBYE = 0x02;
    static final int RESET = 0x0F;
    static final int RUN = 0x10;
    static final int BEGIN = 0x11;
    static final int COMMIT = 0x12;
    static final int ROLLBACK = 0x13;
    static final int DISCARD = 0x2F;
    static final int PULL = 0x3F;
    static final int TELEMETRY = 0x54;
    static final int ROUTE = 0x66;
    static final int LOGON = 0x6A;
    static final int LOGOFF = 0x6B;
    static final int SUCCESS = 0x70;
    static final int RECORD = 0x71;
    static final int IGNORED = 0x7E;
    static final int FAILURE = 0x7F;

    private final Socket socket;
    private final DataInputStream in;
    private final OutputStream out;
    private final ByteBuf queued = Unpooled.buffer();
    Dialect dialect = Dialect.CURRENT;

    RawClient(BoltServer server) throws IOException {
        this(new Socket(server.address().getAddress(), server.address().getPort()));
    }

    RawClient(Socket socket) throws IOException {
        this(socket, socket.getInputStream(), socket.getOutputStream());
    }

    RawClient(Socket socket, InputStream input, OutputStream output) throws IOException {
        this.socket = socket;
        out = output;
        socket.setSoTimeout(30_000);
        socket.setTcpNoDelay(true);
        in = new DataInputStream(new BufferedInputStream(input));
    }

    RawClient agreeOn(int major, int minor) throws IOException {
        String version = "0000%02x%02x".formatted(minor, major);
        assertThat(sendHex("6060b017" + version + "00".repeat(12)).readHex(4)).isEqualTo(version);
        return this;
    }

    RawClient logOn(int major, int minor) throws IOException {
        agreeOn(major, minor).queue(HELLO, Map.of()).success();
        if (new ProtocolVersion(major, minor, false).hasLogon()) {
            queue(LOGON, Map.of("scheme", "none")).success();
        }
        return this;
    }

    RawClient queue(int tag, Object... fields) {
        ByteBuf message = Unpooled.buffer();
        var writer = new PackStreamWriter(message, dialect);
        writer.beginStructure(tag, fields.length);
        Stream.of(fields).forEach(writer::writeValue);
        while (message.isReadable()) {
            int chunk = Math.min(message.readableBytes(), 0xFFFF);
            queued.writeShort(chunk).writeBytes(message, chunk);
        }
        queued.writeShort(0);
        return this;
    }

    RawClient run(String statement, Object x) {
        return queue(RUN, statement, Map.of("x", x), Map.of());
    }

    RawClient pull(long count) {
        return queue(PULL, Map.of("n", count));
    }

    RawClient sendHex(String hex) throws IOException {
        queued.writeBytes(ByteBufUtil.decodeHexDump(hex));
        return flush();
    }

    RawClient flush() throws IOException {
        queued.readBytes(out, queued.readableBytes()).clear();
        return this;
    }

    String readHex(int bytes) throws IOException {
        return ByteBufUtil.hexDump(in.readNBytes(bytes));
    }

    Structure expect(int tag) throws IOException {
        flush();
        ByteBuf message = Unpooled.buffer();
        for (int size = in.readUnsignedShort(); size > 0 || !message.isReadable(); size = in.readUnsignedShort()) {
            message.writeBytes(in.readNBytes(size));
        }
        Structure reply = PackStreamReader.readMessage(message, dialect);
        assertThat(reply.tag()).as("%s", reply).isEqualTo(tag);
        return reply;
    }

    Map<String, Object> success() throws IOException {
        return expect(SUCCESS).map(0);
    }

    Object value() throws IOException {
        return expect(RECORD).field(0, List.class).getFirst();
    }

    void expectFailure(ErrorCode code) throws IOException {
        assertThat(expect(FAILURE).map(0)).containsValue(code.neo4jCode());
    }

    void expectEcho(Object value) throws IOException {
        run("echo", value).pull(-1).success();
        assertThat(value()).isEqualTo(value);
        assertThat(success()).containsEntry("has_more", false);
    }

    boolean isClosedByServer() throws IOException {
        try {
            return flush().in.read() < 0;
        } catch (SocketException _) {
            return true;
        }
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
