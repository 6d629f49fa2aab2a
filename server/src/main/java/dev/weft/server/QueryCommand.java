package dev.weft.server;

import dev.weft.server.connection.Connection;
import dev.weft.server.options.ScriptFile;
import dev.weft.server.output.ResultPrinter;
import dev.weft.server.shell.Interpreter;

import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

@Command(
        name = "query",
        description = "Run Cypher, here or on a server, and print the results.",
        sortOptions = false,
        abbreviateSynopsis = true,
        footer = {
            "%nExamples:",
            "  weft query --data graph 'MATCH (p:Person) RETURN p.name LIMIT 5'",
            "  weft query --data graph -f schema.cypher -f load.cypher",
            "  weft query --uri bolt://localhost --format csv --param age=30 \\",
            "      'MATCH (p:Person) WHERE p.age > $age RETURN p.name'"
        })
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class QueryCommand implements Callable<Integer> {
    private static final Path STANDARD_INPUT = Path.of("-");

    private final Surroundings surroundings;

    @Spec private CommandSpec spec;

    @Option(
            names = {"-f", "--file"},
            paramLabel = "SCRIPT",
            description = "Statements separated by semicolons, in UTF-8; - is standard input.")
    private List<Path> scripts = new ArrayList<>();

    @Mixin private StatementOptions options;
    @Mixin private ConnectionOptions database;

    @Parameters(
            paramLabel = "STATEMENT",
            description = "Run after the scripts, each in a transaction. With neither, standard input is read.")
    private List<String> arguments = new ArrayList<>();

    QueryCommand(Surroundings surroundings) {
        this.surroundings = surroundings;
    }

    @Override
    public Integer call() throws IOException {
        for (String argument : arguments) {
            if (argument.matches("\\S+\\.(cypher|cyp|cql|txt)")) {
                throw new ParameterException(spec.commandLine(), "To run a script, write -f " + argument + ".");
            }
        }
        boolean piped = scripts.isEmpty() && arguments.isEmpty();
        InputStream in = piped ? requireInput() : surroundings.in();
        // All are read first, so that none runs if one is missing.
        Map<Path, String> texts = new HashMap<>();
        for (Path script : scripts) {
            if (!script.equals(STANDARD_INPUT)) {
                texts.put(script, ScriptFile.read(script, spec.commandLine()));
            }
        }
        var printer = new ResultPrinter(options.format(), options.isRaw(), surroundings.out(), surroundings.messages());
        try (Connection connection = database.open(surroundings.variables(), surroundings::askPassword)) {
            var interpreter = new Interpreter(connection, printer);
            options.setParameters(interpreter);
            for (Path script : piped ? List.of(STANDARD_INPUT) : scripts) {
                String text = texts.get(script);
                if (text == null) {
                    interpreter.runInput(in);
                } else {
                    interpreter.runScript(script, text);
                }
            }
            interpreter.runArguments(arguments);
            return interpreter.finish() ? ExitCode.OK : ExitCode.SOFTWARE;
        }
    }

    /// No input at all is more likely a forgotten statement than an empty script.
    private InputStream requireInput() throws IOException {
        var in = new PushbackInputStream(surroundings.in());
        int first = surroundings.tty().isInput() ? -1 : in.read();
        if (first < 0) {
            throw new ParameterException(
                    spec.commandLine(), "Give a statement, or a script with -f. To type statements, run 'weft shell'.");
        }
        in.unread(first);
        return in;
    }
}
