package dev.weft.server;

import dev.weft.server.connection.Connection;
import dev.weft.server.output.ResultPrinter;
import dev.weft.server.shell.Interpreter;
import dev.weft.server.shell.PasswordPrompt;
import dev.weft.server.shell.Screen;
import dev.weft.server.shell.ScreenPrinter;
import dev.weft.server.shell.Shell;

import org.jline.terminal.Terminal;
import org.jspecify.annotations.Nullable;

import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;

@Command(
        name = "shell",
        description = "Type Cypher, with completion and history, here or on a server.",
        sortOptions = false,
        abbreviateSynopsis = true,
        footer = {
            "%nExamples:",
            "  weft shell --data graph",
            "  weft shell --uri bolt+s://graph.example.org --user reader",
            "%nIn the shell, :help lists its commands."
        })
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ShellCommand implements Callable<Integer> {
    private final Surroundings surroundings;

    @Mixin private ConnectionOptions database;
    @Mixin private StatementOptions options;

    @Option(
            names = "--history",
            paramLabel = "FILE|off",
            description = "Keeps what you type. Default: ~/.weft_history.")
    private @Nullable Path history;

    ShellCommand(Surroundings surroundings) {
        this.surroundings = surroundings;
    }

    @Override
    public Integer call() throws IOException {
        if (surroundings.tty().isInput()) {
            converse();
            return ExitCode.OK;
        }
        try (Connection connection = database.open(surroundings.variables(), surroundings::askPassword)) {
            Interpreter interpreter = interpreter(connection, plainPrinter());
            interpreter.runInput(surroundings.in());
            return interpreter.finish() ? ExitCode.OK : ExitCode.SOFTWARE;
        }
    }

    private void converse() throws IOException {
        try (Terminal terminal = surroundings.tty().open();
                Connection connection =
                        database.open(surroundings.variables(), question -> PasswordPrompt.ask(terminal, question))) {
            var screen = new Screen(terminal, surroundings.variables());
            ResultPrinter printer =
                    surroundings.tty().isOutput()
                            ? new ScreenPrinter(options.format(), options.isRaw(), screen, connection)
                            : plainPrinter();
            new Shell(screen, connection, interpreter(connection, printer), historyFile()).run();
        }
    }

    private ResultPrinter plainPrinter() {
        return new ResultPrinter(options.format(), options.isRaw(), surroundings.out(), surroundings.messages());
    }

    private Interpreter interpreter(Connection connection, ResultPrinter printer) {
        var interpreter = new Interpreter(connection, printer);
        options.setParameters(interpreter);
        return interpreter;
    }

    private @Nullable Path historyFile() {
        if (history == null) {
            return Path.of(
                    surroundings.variables().getOrDefault("HOME", System.getProperty("user.home")), ".weft_history");
        }
        return history.toString().equals("off") ? null : history;
    }
}
