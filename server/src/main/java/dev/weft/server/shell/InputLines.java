package dev.weft.server.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;

/// Reads UTF-8 a line at a time, and unlike a `BufferedReader` keeps the line breaks, which may be part of a string.
final class InputLines {
    private final InputStream in;
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private final byte[] buffer = new byte[1 << 16];
    private int position;
    private int limit;
    private int number;

    InputLines(InputStream in) {
        this.in = in;
    }

    /// Empty at the end.
    String next() throws IOException {
        line.reset();
        number++;
        for (boolean ended = false; !ended && fill(); ) {
            int start = position;
            while (!ended && position < limit) {
                ended = buffer[position++] == '\n';
            }
            line.write(buffer, start, position - start);
        }
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(line.toByteArray())).toString();
        } catch (CharacterCodingException e) {
            throw new IOException("Line " + number + " of standard input is not UTF-8.", e);
        }
    }

    private boolean fill() throws IOException {
        if (position == limit) {
            position = 0;
            limit = Math.max(0, in.read(buffer));
        }
        return position < limit;
    }
}
