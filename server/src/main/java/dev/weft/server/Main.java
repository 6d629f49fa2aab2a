package dev.weft.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.api.Product;
import dev.weft.engine.error.WeftException;
import dev.weft.server.importing.ImportCommand;
import dev.weft.server.output.TerminalText;

import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;

@Command(
        name = "weft",
        description = "A graph database that loads CSV fast and speaks Cypher and Bolt.",
        synopsisSubcommandLabel = "COMMAND")
public final class Main {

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
        // Not System.out, which would hide a closed pipe and go on computing rows for it.
        var out = new BufferedWriter(new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), UTF_8));
        System.exit(run(out, new PrintWriter(System.err, true, UTF_8), arguments));
    }

    /// Runs a command, and gives its exit code.
    static int run(Writer out, PrintWriter messages, String... arguments) {
        var commandLine =
                new CommandLine(new Main())
                        .addSubcommand(new ServeCommand())
                        .addSubcommand(new QueryCommand(out))
                        .addSubcommand(new ImportCommand(System.in, out))
                        .addSubcommand(new ExportCommand(out))
                        .addSubcommand(new CheckCommand())
                        .addSubcommand(new BackupCommand())
                        .addSubcommand(new TrainCommand())
                        .setOut(new PrintWriter(out, true))
                        .setErr(messages)
                        .setExpandAtFiles(false)
                        .setCaseInsensitiveEnumValuesAllowed(true)
                        .setParameterExceptionHandler((problem, _) -> reportUsage(problem))
                        .setExecutionExceptionHandler((failure, command, _) -> reportFailure(failure, command));
        commandLine.getCommandSpec().version("Weft " + Product.VERSION);
        return commandLine.execute(arguments);
    }

    private static int reportUsage(ParameterException problem) {
        CommandLine command = problem.getCommandLine();
        command.getErr().println(problem.getMessage());
        command.getErr().println("Run '" + command.getCommandSpec().qualifiedName() + " --help' for the usage.");
        return ExitCode.USAGE;
    }

    private static int reportFailure(Exception failure, CommandLine command) throws Exception {
        if (!(failure instanceof IOException || failure instanceof WeftException)) {
            throw failure;
        }
        command.getErr().println(TerminalText.lines(String.valueOf(failure.getMessage())));
        return ExitCode.SOFTWARE;
    }
}
