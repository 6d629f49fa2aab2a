package dev.weft.server;

import dev.weft.api.Database;
import dev.weft.cypher.syntax.Scripts;
import dev.weft.engine.error.WeftException;
import dev.weft.server.options.ScriptFile;
import dev.weft.server.output.Format;
import dev.weft.server.output.ResultPrinter;

import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

@Command(name = "query", description = "Run Cypher in this process, and print the results.", sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class QueryCommand implements Callable<Integer> {

    /// A statement, and how a message names it.
    private record Statement(String text, String origin) {}

    private final Writer out;

    @Spec private CommandSpec spec;

    @Option(
            names = {"-f", "--file"},
            paramLabel = "SCRIPT",
            description = "Statements separated by semicolons, in UTF-8.")
    private List<Path> scripts = new ArrayList<>();

    @Option(names = "--format", paramLabel = "table|csv|json", description = "Default: table.")
    private Format format = Format.TABLE;

    @Option(
            names = "--raw",
            description = "In CSV, put no apostrophe before text that a spreadsheet would run as a formula.")
    private boolean raw;

    @Mixin private DatabaseOptions databaseOptions;

    @Parameters(paramLabel = "STATEMENT", description = "Run after the scripts. Each statement is a transaction.")
    private List<String> arguments = new ArrayList<>();

    QueryCommand(Writer out) {
        this.out = out;
    }

    @Override
    public Integer call() throws IOException {
        List<Statement> statements = statements();
        PrintWriter messages = spec.commandLine().getErr();
        var printer = new ResultPrinter(format, raw, out, messages);
        try (Database database = databaseOptions.open(Path.of(""))) {
            for (Statement statement : statements) {
                try {
                    printer.print(database.query(statement.text()));
                } catch (WeftException e) {
                    out.flush();
                    messages.println(statement.origin() + " failed with " + e.code().neo4jCode() + ":");
                    throw e;
                }
            }
        }
        return ExitCode.OK;
    }

    private List<Statement> statements() {
        if (scripts.isEmpty() && arguments.isEmpty()) {
            throw new ParameterException(spec.commandLine(), "Give a statement, or a script with -f.");
        }
        List<Statement> statements = new ArrayList<>();
        for (Path script : scripts) {
            addNumbered(Scripts.split(ScriptFile.read(script, spec.commandLine())), script.toString(), statements);
        }
        addNumbered(
                arguments.stream().map(Scripts::split).flatMap(List::stream).toList(), "the command line", statements);
        return statements;
    }

    private static void addNumbered(List<String> texts, String source, List<Statement> statements) {
        for (int i = 0; i < texts.size(); i++) {
            statements.add(new Statement(texts.get(i), "Statement " + (i + 1) + " of " + source));
        }
    }
}
