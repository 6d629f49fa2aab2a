package dev.weft.server.output;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.io.Writer;
import java.util.function.BooleanSupplier;

/// Standard output. CSV, JSON and exports hold stored text unchanged, but not if they are going to a terminal.
public final class GuardedOutput extends Writer {
    private final Writer out;
    private final BooleanSupplier isTerminal;

    /// Null until a control character makes it matter.
    private @Nullable Boolean toTerminal;

    public GuardedOutput(Writer out, BooleanSupplier isTerminal) {
        this.out = out;
        this.isTerminal = isTerminal;
    }

    @Override
    public void write(char[] text, int offset, int length) throws IOException {
        int end = offset + length;
        int written = offset;
        for (int i = offset; i < end; i++) {
            char c = text[i];
            if (TerminalText.isObeyed(c) && c != '\n' && isToTerminal()) {
                out.write(text, written, i - written);
                out.write(TerminalText.oneLine(String.valueOf(c)));
                written = i + 1;
            }
        }
        out.write(text, written, end - written);
    }

    @Override
    public void flush() throws IOException {
        out.flush();
    }

    @Override
    public void close() throws IOException {
        out.close();
    }

    private boolean isToTerminal() {
        if (toTerminal == null) {
            toTerminal = isTerminal.getAsBoolean();
        }
        return toTerminal;
    }
}
