package dev.weft.server.shell;

import dev.weft.server.output.TerminalText;

import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jspecify.annotations.Nullable;

/// Reads a password without showing it.
public final class PasswordPrompt {
    private PasswordPrompt() {}

    /// Null if the user gives up.
    public static @Nullable String ask(Terminal terminal, String question) {
        try {
            return LineReaderBuilder.builder()
                    .terminal(terminal)
                    .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                    .build()
                    .readLine(TerminalText.oneLine(question).replace("%", "%%"), '\0');
        } catch (UserInterruptException | EndOfFileException _) {
            return null;
        }
    }
}
