package dev.weft.server.shell;

import dev.weft.cypher.syntax.ScriptSplitter;
import dev.weft.cypher.syntax.Scripts;
import dev.weft.cypher.syntax.Scripts.Piece;
import dev.weft.engine.error.WeftException;
import dev.weft.server.connection.ClientFailure;
import dev.weft.server.connection.Connection;
import dev.weft.server.options.ScriptFile;
import dev.weft.server.output.Format;
import dev.weft.server.output.ResultPrinter;
import dev.weft.server.shell.ExplicitTransaction.State;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/// Runs statements and commands, and reports their failures. After a failure or `:exit` it runs nothing more, until a
/// person types again.
public final class Interpreter {

    private static final int MAX_SOURCE_DEPTH = 16;

    /// A script, which counts its statements so that a failure can name one.
    private static final class Origin {
        private final String name;
        private final boolean hasLines;
        private int count;

        Origin(String name, boolean hasLines) {
            this.name = name;
            this.hasLines = hasLines;
        }

        String describe(Piece piece) {
            return name.isEmpty()
                    ? ""
                    : "Statement " + count + " of " + name + (hasLines ? " (line " + piece.line() + ")" : "");
        }
    }

    private final Connection connection;
    private final ResultPrinter printer;
    private final Parameters parameters;
    private final ExplicitTransaction transaction;
    private int sourceDepth;
    private boolean failed;
    private boolean exited;
    private volatile boolean interrupted;

    public Interpreter(Connection connection, ResultPrinter printer) {
        this.connection = connection;
        this.printer = printer;
        parameters = new Parameters(connection);
        transaction = new ExplicitTransaction(connection);
    }

    public Parameters parameters() {
        return parameters;
    }

    public void runScript(Path file, String text) throws IOException {
        run(Scripts.pieces(text), new Origin(file.toString(), true));
    }

    public void runArguments(List<String> arguments) throws IOException {
        var origin = new Origin("the command line", false);
        for (String argument : arguments) {
            run(Scripts.pieces(argument), origin);
        }
    }

    /// Runs each statement as soon as it has arrived, so the input may be endless.
    public void runInput(InputStream in) throws IOException {
        var origin = new Origin("standard input", true);
        var splitter = new ScriptSplitter();
        var lines = new InputLines(in);
        for (boolean more = true; more && !failed && !exited; ) {
            String line = lines.next();
            more = !line.isEmpty();
            run(more ? splitter.add(line) : splitter.finish(), origin);
        }
    }

    /// Rolls back an open transaction, and says whether all the work succeeded and was kept.
    public boolean finish() {
        if (state() != State.OPEN) {
            return !failed;
        }
        transaction.rollback();
        printer.say("The open transaction was rolled back, as there was no :commit.");
        return false;
    }

    void runTyped(String text) throws IOException {
        failed = false;
        interrupted = false;
        run(Scripts.pieces(text), new Origin("", false));
    }

    /// Stops the running statement, and those after it. Any thread may call it.
    void interrupt() {
        interrupted = true;
        connection.cancel();
    }

    State state() {
        return transaction.state();
    }

    boolean hasExited() {
        return exited;
    }

    private void run(List<Piece> pieces, Origin origin) throws IOException {
        for (Piece piece : pieces) {
            if (failed || exited) {
                return;
            }
            origin.count++;
            State before = state();
            try {
                if (interrupted) {
                    transaction.abandon();
                    throw new ClientFailure("Cancelled.");
                } else if (piece.text().startsWith(":")) {
                    command(piece.text());
                } else {
                    statement(piece.text());
                }
            } catch (WeftException | ClientFailure failure) {
                failed = true;
                String code = failure instanceof WeftException known ? known.code().neo4jCode() : "";
                printer.printFailure(origin.describe(piece), code, String.valueOf(failure.getMessage()), piece.line());
                if (before == State.OPEN && state() == State.FAILED) {
                    printer.say(
                            "The transaction was rolled back."
                                    + (origin.name.isEmpty() ? " Type :rollback to go on." : ""));
                }
            }
        }
    }

    private void statement(String text) throws IOException {
        transaction.requireUnfailed();
        boolean done = false;
        try {
            printer.print(() -> connection.run(text, parameters.values()), () -> interrupted);
            if (interrupted && state() == State.OPEN) {
                throw new ClientFailure("Cancelled.");
            }
            done = true;
        } finally {
            if (!done) {
                transaction.abandon();
            }
        }
    }

    private void command(String text) throws IOException {
        String[] words = text.strip().split("\\s+", 2);
        Command command = Command.named(words[0]);
        String argument = words.length > 1 ? words[1] : "";
        if (command.argument.isEmpty() && !argument.isEmpty()) {
            throw command.misused();
        }
        switch (command) {
            case BEGIN -> transaction.begin();
            case COMMIT -> {
                transaction.commit();
                printer.say("Committed.");
            }
            case ROLLBACK -> {
                transaction.rollback();
                printer.say("Rolled back.");
            }
            case PARAM, PARAMS -> parameter(argument);
            case SOURCE -> source(argument);
            case FORMAT -> printer.setFormat(format(argument));
            case ROWS -> printer.setRowLimit(rowLimit(argument));
            case HELP -> printer.say(Command.help());
            case EXIT -> exited = true;
        }
    }

    private void parameter(String argument) throws IOException {
        if (argument.equalsIgnoreCase("clear")) {
            parameters.clear();
        } else if (!argument.isEmpty()) {
            parameters.assign(argument);
        } else if (parameters.values().isEmpty()) {
            printer.say("There are no parameters. Set one with :param NAME => VALUE.");
        } else {
            printer.printRows(List.of("parameter", "value"), parameters.rows());
        }
    }

    private void source(String argument) throws IOException {
        if (argument.isEmpty()) {
            throw Command.SOURCE.misused();
        }
        if (sourceDepth == MAX_SOURCE_DEPTH) {
            throw new ClientFailure(
                    "Scripts are nested more than " + MAX_SOURCE_DEPTH + " deep. Does one :source itself?");
        }
        Path file;
        String text;
        try {
            file = Path.of(argument.replaceFirst("^(['\"])(.*)\\1$", "$2"));
            text = ScriptFile.read(file);
        } catch (IOException | InvalidPathException unreadable) {
            throw new ClientFailure(String.valueOf(unreadable.getMessage()), unreadable);
        }
        sourceDepth++;
        runScript(file, text);
        sourceDepth--;
    }

    private static Format format(String argument) {
        return Stream.of(Format.values())
                .filter(format -> format.name().equalsIgnoreCase(argument))
                .findAny()
                .orElseThrow(Command.FORMAT::misused);
    }

    private static long rowLimit(String argument) {
        if (argument.equalsIgnoreCase("all")) {
            return Long.MAX_VALUE;
        }
        if (!argument.matches("\\d{1,18}")) {
            throw Command.ROWS.misused();
        }
        return Long.parseLong(argument);
    }
}
