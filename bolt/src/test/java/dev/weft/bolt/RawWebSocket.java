package dev.weft.bolt;

import java.io.*;
import java.io.IOException;
import java.net.Socket;

/// A WebSocket as a pair of streams, with headers and frames that no library would send.
final class RawWebSocket {
    static final int TEXT = 1;
    static final int BINARY = 2;
    static final int CLOSE = 8;

    /// Odd, so that frames and chunks don't line up.
    private static final int FRAME_BYTES = 50_001;

    private final DataInputStream in;
    private final DataOutputStream out;

    /// Such as `HTTP/1.1 101 Switching Protocols`.
    final String status;

    /// The code in the server's last frame, once that has been read.
    int closeCode;

    RawWebSocket(Socket socket, String... headers) throws IOException {
        in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
        out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream()));
        out.writeBytes("GET / HTTP/1.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n");
        out.writeBytes("Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n" + String.join("\r\n", headers) + "\r\n\r\n");
        out.flush();
        var response = new StringBuilder();
        while (response.indexOf("\r\n\r\n") < 0) {
            response.append((char) in.readUnsignedByte());
        }
        status = response.substring(0, response.indexOf("\r"));
    }

    /// With a mask of zeros, which leaves the payload as it is.
    void sendHeader(int opcode, int length) throws IOException {
        out.write(0x80 | opcode);
        if (length < 126) {
            out.write(0x80 | length);
        } else if (length <= 0xFFFF) {
            out.write(0x80 | 126);
            out.writeShort(length);
        } else {
            out.write(0x80 | 127);
            out.writeLong(length);
        }
        out.writeInt(0);
        out.flush();
    }

    OutputStream output() {
        return new FilterOutputStream(out) {
            @Override
            public void write(byte[] bytes, int from, int length) throws IOException {
                for (int at = 0; at < length; at += FRAME_BYTES) {
                    int size = Math.min(FRAME_BYTES, length - at);
                    sendHeader(BINARY, size);
                    RawWebSocket.this.out.write(bytes, from + at, size);
                }
                flush();
            }
        };
    }

    /// It ends at a frame that closes the connection.
    InputStream input() {
        return new InputStream() {
            private int left;

            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
            }

            @Override
            public int read(byte[] bytes, int from, int length) throws IOException {
                if (left == 0) {
                    int opcode = in.readUnsignedByte() & 0x0F;
                    int size = in.readUnsignedByte();
                    left = size < 126 ? size : size == 126 ? in.readUnsignedShort() : (int) in.readLong();
                    if (opcode == CLOSE) {
                        closeCode = in.readUnsignedShort();
                        return -1;
                    }
                }
                int count = in.read(bytes, from, Math.min(length, left));
                left -= count;
                return count;
            }
        };
    }
}
