package dev.weft.importer.source;

import java.io.IOException;
import java.nio.ByteBuffer;

/// Tells the lines of ascending offsets in one pass over a file.
public final class LineCounter implements AutoCloseable {
    private static final int BUFFER_BYTES = 64 * 1024;

    private final TextFile file;
    private final TextInput input;
    private final byte[] bytes = new byte[BUFFER_BYTES];
    private long counted;
    private long line = 1;
    private byte previous;
    private boolean quoted;

    public LineCounter(TextFile file) {
        this.file = file;
        try {
            this.input = file.openToCount();
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }

    public long lineAt(long offset) {
        while (counted < offset) {
            int length = (int) Math.min(offset - counted, bytes.length);
            ByteBuffer buffer = ByteBuffer.wrap(bytes, 0, length);
            try {
                input.read(counted, buffer);
            } catch (IOException e) {
                throw file.unreadable(e);
            }
            count(buffer.position());
            counted += length;
        }
        return line;
    }

    @Override
    public void close() {
        try {
            input.close();
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }

    private void count(int length) {
        boolean quotesCount = file.isSheet();
        for (int at = 0; at < length; at++) {
            quoted ^= quotesCount && bytes[at] == '"';
            line += !quoted && TextFile.endsLine(previous, bytes[at]) ? 1 : 0;
            previous = bytes[at];
        }
    }
}
