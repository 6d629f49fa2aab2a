package dev.weft.server.shell;

import dev.weft.server.output.TerminalText;

import org.jline.terminal.Attributes;
import org.jline.terminal.Terminal;
import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.io.UncheckedIOException;

/// Reads a password with the terminal's echo off. JLine's masked input would redraw the question without end on a dumb
/// terminal.
public final class PasswordPrompt {
    private static final int CTRL_C = 3;

    private PasswordPrompt() {}

    /// Null if the user gives up.
    public static @Nullable String ask(Terminal terminal, String question) {
        Attributes before = terminal.getAttributes();
        var silent = new Attributes(before);
        silent.setLocalFlag(Attributes.LocalFlag.ECHO, false);
        // The terminal still edits the line. Ctrl-C ends it, since a signal would not wake the read.
        silent.setLocalFlag(Attributes.LocalFlag.ISIG, false);
        silent.setControlChar(Attributes.ControlChar.VEOL, CTRL_C);
        terminal.setAttributes(silent);
        try {
            terminal.writer().print(TerminalText.oneLine(question));
            terminal.flush();
            var typed = new StringBuilder();
            for (int key = terminal.reader().read(); key >= 0 && key != CTRL_C; key = terminal.reader().read()) {
                if (key == '\n' || key == '\r') {
                    return typed.toString();
                }
                typed.append((char) key);
            }
            return null;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            terminal.setAttributes(before);
            terminal.writer().println();
            terminal.flush();
        }
    }
}
