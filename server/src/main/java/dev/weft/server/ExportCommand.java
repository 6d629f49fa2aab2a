package dev.weft.server;

import dev.weft.Weft;
import dev.weft.api.Database;
import dev.weft.api.Transaction;
import dev.weft.server.export.CsvExport;
import dev.weft.server.export.CypherExport;
import dev.weft.server.export.Exported;
import dev.weft.server.options.ExistingData;
import dev.weft.server.options.ResourceOptions;
import dev.weft.server.output.Counts;

import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

@Command(
        name = "export",
        description = "Write the graph and its schema as CSV files, or as a Cypher script.",
        sortOptions = false,
        footer = {
            "%nExamples:",
            "  weft export --data graph dump",
            "  weft import --data copy --from dump",
            "  weft export --data graph --format cypher graph.cypher"
        })
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ExportCommand implements Callable<Integer> {
    private enum Kind {
        CSV,
        CYPHER
    }

    private final Writer out;

    @Spec private CommandSpec spec;

    @Mixin private ExistingData data;

    @Option(names = "--format", paramLabel = "csv|cypher", description = "Default: csv.")
    private Kind format = Kind.CSV;

    @Option(names = "--raw", description = "Put no apostrophe before text that a spreadsheet would run as a formula.")
    private boolean raw;

    @Mixin private ResourceOptions resources = new ResourceOptions();

    @Parameters(
            paramLabel = "TARGET",
            description = "A new or empty folder for CSV. A new file for Cypher, or - for standard output.")
    private Path target;

    ExportCommand(Writer out) {
        this.out = out;
    }

    @Override
    public Integer call() throws IOException {
        if (!Weft.exists(data.directory())) {
            throw new IOException("There is no database in " + data.directory().toAbsolutePath() + ".");
        }
        if (isTaken()) {
            throw new ParameterException(
                    spec.commandLine(), target + " exists already. Remove it, or name another target.");
        }
        try (Database database = Weft.open(data.directory(), resources.settings());
                Transaction snapshot = database.begin()) {
            Exported total =
                    format == Kind.CSV
                            ? new CsvExport(snapshot, raw).writeTo(Files.createDirectories(target))
                            : writeScript(snapshot);
            spec.commandLine()
                    .getErr()
                    .println(
                            "Exported %s and %s."
                                    .formatted(
                                            Counts.of(total.nodes(), "node"),
                                            Counts.of(total.relationships(), "relationship")));
        }
        return ExitCode.OK;
    }

    private boolean isTaken() throws IOException {
        if (format == Kind.CSV && Files.isDirectory(target)) {
            try (Stream<Path> files = Files.list(target)) {
                return files.findAny().isPresent();
            }
        }
        return Files.exists(target);
    }

    /// A script that was cut short would run and lose data, so it takes its name only when it is whole.
    private Exported writeScript(Transaction snapshot) throws IOException {
        if (target.toString().equals("-")) {
            return new CypherExport(snapshot, out).write();
        }
        Path partial = target.resolveSibling(target.getFileName() + ".partial");
        Writer script = Files.newBufferedWriter(partial, StandardOpenOption.CREATE_NEW);
        partial.toFile().deleteOnExit();
        try {
            Exported total;
            try (script) {
                total = new CypherExport(snapshot, script).write();
            }
            Files.move(partial, target);
            return total;
        } finally {
            Files.deleteIfExists(partial);
        }
    }
}
