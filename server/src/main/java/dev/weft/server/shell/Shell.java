package dev.weft.server.shell;

import dev.weft.api.Product;
import dev.weft.server.connection.Connection;
import dev.weft.server.output.TerminalText;

import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.nio.file.Path;

/// Reads what a person types, and runs it, until they leave.
public final class Shell {

    private final Screen screen;
    private final Connection connection;
    private final Interpreter interpreter;
    private final Completions completions;
    private final LineReader reader;

    /// @param historyFile null to keep none
    public Shell(Screen screen, Connection connection, Interpreter interpreter, @Nullable Path historyFile)
            throws IOException {
        this.screen = screen;
        this.connection = connection;
        this.interpreter = interpreter;
        completions = new Completions(connection, interpreter.parameters());
        var history =
                new PrivateHistory(text -> screen.printWrapped(Screen.WARNING, "warning: ", TerminalText.lines(text)));
        reader = new LineEditor(screen, completions, history);
        if (historyFile != null) {
            history.keepIn(historyFile, reader);
        }
    }

    public void run() throws IOException {
        screen.printWrapped(Screen.BOLD, "Weft " + Product.VERSION + ". ", TerminalText.oneLine(connection.describe()));
        screen.println(screen.paint(Screen.FAINT, "End a statement with a semicolon. :help lists the commands."));
        // While it reads a line, JLine puts a handler of its own in this one's place.
        screen.terminal.handle(Terminal.Signal.INT, _ -> interpreter.interrupt());
        try {
            while (!interpreter.hasExited()) {
                screen.println("");
                interpreter.runTyped(InputParser.withColon(read()));
                completions.forget();
            }
        } finally {
            interpreter.finish();
            screen.terminal.flush();
        }
    }

    private String read() {
        while (true) {
            try {
                String input = reader.readLine(prompt());
                if (!input.isBlank()) {
                    return input;
                }
            } catch (UserInterruptException _) {
                // Ctrl-C drops what has been typed.
            } catch (EndOfFileException _) {
                return Command.EXIT.word();
            }
        }
    }

    private String prompt() {
        return switch (interpreter.state()) {
            case NONE -> screen.paint(Screen.BOLD, "weft> ");
            case OPEN -> screen.paint(Screen.WARNING.bold(), "weft*> ");
            case FAILED -> screen.paint(Screen.ERROR, "weft!> ");
        };
    }
}
