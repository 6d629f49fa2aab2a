package dev.weft.server.shell;

import dev.weft.api.Product;
import dev.weft.server.connection.Connection;
import dev.weft.server.output.TerminalText;

import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.nio.file.Path;

/// Reads what a person types, and runs it, until they leave.
public final class Shell {
    /// Longer input is not highlighted, as that is done again at each key.
    private static final int LONGEST_HIGHLIGHTED = 20_000;

    private final Screen screen;
    private final Connection connection;
    private final Interpreter interpreter;
    private final Completions completions;
    private final LineReader reader;

    /// @param historyFile null to keep none
    public Shell(Screen screen, Connection connection, Interpreter interpreter, @Nullable Path historyFile) {
        this.screen = screen;
        this.connection = connection;
        this.interpreter = interpreter;
        completions = new Completions(connection, interpreter.parameters());
        var history =
                new PrivateHistory(text -> screen.printWrapped(Screen.WARNING, "warning: ", TerminalText.lines(text)));
        reader =
                LineReaderBuilder.builder()
                        .appName("weft")
                        .terminal(screen.terminal)
                        .parser(new InputParser())
                        .completer(completions)
                        .highlighter(new Highlighting())
                        .history(history)
                        .variable(LineReader.SECONDARY_PROMPT_PATTERN, "%M%P > ")
                        .variable(LineReader.HISTORY_SIZE, PrivateHistory.ENTRIES)
                        .variable(LineReader.HISTORY_FILE_SIZE, Integer.MAX_VALUE / 2)
                        .variable(LineReader.FEATURES_MAX_BUFFER_SIZE, LONGEST_HIGHLIGHTED)
                        // It would pause at each closing bracket.
                        .variable(LineReader.BLINK_MATCHING_PAREN, 0)
                        // It would take ! and \ out of statements.
                        .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                        .option(LineReader.Option.DISABLE_HIGHLIGHTER, !screen.isColored())
                        .option(LineReader.Option.CASE_INSENSITIVE, true)
                        .option(LineReader.Option.CASE_INSENSITIVE_SEARCH, true)
                        .option(LineReader.Option.COMPLETE_MATCHER_TYPO, false)
                        .option(LineReader.Option.HISTORY_REDUCE_BLANKS, false)
                        .option(LineReader.Option.INSERT_TAB, true)
                        .build();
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
