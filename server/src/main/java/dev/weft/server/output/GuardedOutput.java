package dev.weft.server.output;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.io.Writer;
import java.util.function.BooleanSupplier;

/// Standard output. CSV, JSON and exports hold stored text unchanged, but not if they are going to a terminal.
///
/// It buffers without the lock of a `BufferedWriter`, which costs more than a short cell does. So one thread at a time
/// may write.
public final class GuardedOutput extends Writer {
    private static final int BUFFER_CHARACTERS = 8192;

    private final char[] buffer = new char[BUFFER_CHARACTERS];
    private int size;
    private final Writer out;
    private final BooleanSupplier isTerminal;

    /// Null until a control character makes it matter.
    private @Nullable Boolean toTerminal;

    public GuardedOutput(Writer out, BooleanSupplier isTerminal) {
        this.out = out;
        this.isTerminal = isTerminal;
    }

    @Override
    public void write(int character) throws IOException {
        if (size == buffer.length) {
            drain();
        }
        buffer[size++] = (char) character;
    }

    @Override
    public void write(String text, int offset, int length) throws IOException {
        for (int at = offset; at < offset + length; ) {
            if (size == buffer.length) {
                drain();
            }
            int count = Math.min(offset + length - at, buffer.length - size);
            text.getChars(at, at + count, buffer, size);
            size += count;
            at += count;
        }
    }

    @Override
    public void write(char[] text, int offset, int length) throws IOException {
        write(new String(text, offset, length));
    }

    @Override
    public void flush() throws IOException {
        drain();
        out.flush();
    }

    @Override
    public void close() throws IOException {
        try (out) {
            drain();
        }
    }

    private void drain() throws IOException {
        int end = size;
        int written = 0;
        size = 0;
        for (int i = 0; i < end; i++) {
            char c = buffer[i];
            if (TerminalText.isObeyed(c) && c != '\n' && isToTerminal()) {
                out.write(buffer, written, i - written);
                out.write(TerminalText.oneLine(String.valueOf(c)));
                written = i + 1;
            }
        }
        out.write(buffer, written, end - written);
    }

    private boolean isToTerminal() {
        if (toTerminal == null) {
            toTerminal = isTerminal.getAsBoolean();
        }
        return toTerminal;
    }
}
