package dev.weft.server;

import dev.weft.api.Product;
import dev.weft.engine.error.WeftException;
import dev.weft.server.connection.ClientFailure;
import dev.weft.server.importing.ImportCommand;
import dev.weft.server.monitoring.Logs;
import dev.weft.server.options.Converters;
import dev.weft.server.options.Environment;
import dev.weft.server.output.TerminalText;
import dev.weft.server.output.Tty;

import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

@Command(
        name = "weft",
        description = "A graph database that loads CSV fast and speaks Cypher and Bolt.",
        synopsisSubcommandLabel = "COMMAND",
        footer = {
            "%nExamples:",
            "  weft import --data graph --nodes Person=people.csv",
            "  weft shell --data graph",
            "  weft serve --data graph",
            "%nEach command has a --help of its own."
        })
public final class Main {
    private static final List<String> COMMANDS =
            List.of("serve", "shell", "query", "import", "export", "check", "backup", "train");

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(names = "--version", versionHelp = true, description = "Show the version.")
    boolean version;

    private Main() {}

    public static void main(String[] arguments) {
        Logs.install();
        System.exit(run(Surroundings.ofProcess(), arguments));
    }

    /// Runs a command with no input, terminal or environment variables, and gives its exit code.
    static int run(Writer out, PrintWriter messages, String... arguments) {
        return run(new Surroundings(InputStream.nullInputStream(), out, messages, Map.of(), Tty.NONE), arguments);
    }

    static int run(Surroundings surroundings, String... arguments) {
        if (arguments.length > 0 && arguments[0].equals("help")) {
            boolean named = arguments.length > 1 && COMMANDS.contains(arguments[1]);
            return named ? run(surroundings, arguments[1], "--help") : run(surroundings, "--help");
        }
        return commandLine(surroundings, arguments).execute(arguments);
    }

    /// picocli reads a command's options by reflection, so it gets only the command that the arguments name.
    static CommandLine commandLine(Surroundings surroundings, String... arguments) {
        var commandLine = new CommandLine(new Main());
        boolean named = arguments.length > 0 && COMMANDS.contains(arguments[0]);
        for (String name : named ? List.of(arguments[0]) : COMMANDS) {
            commandLine.addSubcommand(command(name, surroundings));
        }
        var environment = new Environment(surroundings.variables(), List.of(arguments));
        commandLine.getSubcommands().values().forEach(command -> environment.splitLines(command.getCommandSpec()));
        commandLine.getCommandSpec().version("Weft " + Product.VERSION);
        Usage.addVariables(commandLine);
        return commandLine
                .setOut(new PrintWriter(surroundings.out(), true))
                .setErr(surroundings.messages())
                .registerConverter(Path.class, Converters::path)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setDefaultValueProvider(environment)
                .setParameterExceptionHandler((problem, _) -> Usage.report(problem, environment))
                .setExecutionExceptionHandler((failure, command, _) -> reportFailure(failure, command));
    }

    private static Object command(String name, Surroundings surroundings) {
        return switch (name) {
            case "serve" -> new ServeCommand(surroundings.variables());
            case "shell" -> new ShellCommand(surroundings);
            case "query" -> new QueryCommand(surroundings);
            case "import" -> new ImportCommand(surroundings.in(), surroundings.out());
            case "export" -> new ExportCommand(surroundings.out());
            case "check" -> new CheckCommand();
            case "backup" -> new BackupCommand();
            case "train" -> new TrainCommand();
            default -> throw new IllegalArgumentException(name);
        };
    }

    private static int reportFailure(Exception failure, CommandLine command) throws Exception {
        if (!(failure instanceof IOException || failure instanceof WeftException || failure instanceof ClientFailure)) {
            throw failure;
        }
        command.getErr().println(TerminalText.lines(String.valueOf(failure.getMessage())));
        return ExitCode.SOFTWARE;
    }
}
