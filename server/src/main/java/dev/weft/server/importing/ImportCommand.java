package dev.weft.server.importing;

import static java.util.Objects.requireNonNull;

import dev.weft.Weft;
import dev.weft.api.Database;
import dev.weft.api.Settings;
import dev.weft.bulk.Import;
import dev.weft.bulk.ImportRequest;
import dev.weft.bulk.ImportSummary;
import dev.weft.engine.error.WeftException;
import dev.weft.server.options.ResourceOptions;
import dev.weft.server.output.Counts;
import dev.weft.server.output.ProgressBar;
import dev.weft.server.output.TerminalText;

import org.jspecify.annotations.Nullable;

import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

import java.io.Console;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.Callable;

@Command(
        name = "import",
        description = "Load nodes and relationships from CSV, XLSX, Parquet or JSON files, all or nothing.",
        sortOptions = false,
        abbreviateSynopsis = true,
        footer = {
            "%nExamples:",
            "  weft import --data graph --nodes Person=people.csv \\",
            "      --relationships KNOWS=knows.csv",
            "  weft import --data graph --merge --nodes 'Person=feed/*.csv' --key email"
        })
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
public final class ImportCommand implements Callable<Integer> {
    private final InputStream in;
    private final Writer out;

    @Spec private CommandSpec spec;

    @Option(names = "--data", paramLabel = "DIR", description = "Where the graph is kept; it is created if need be.")
    private @Nullable Path data;

    @Mixin private RequestOptions what = new RequestOptions();

    @Option(
            names = "--report-file",
            paramLabel = "FILE",
            description = "Lists the rows left out. Default: import.report.")
    private Path reportFile = Path.of("import.report");

    @Option(names = "--dry-run", description = "Only show the columns and types found, and the Cypher that would run.")
    private boolean dryRun;

    @Mixin private HintOptions hints = new HintOptions();
    @Mixin private ResourceOptions resources = new ResourceOptions();

    public ImportCommand(InputStream in, Writer out) {
        this.in = in;
        this.out = out;
    }

    @Override
    public Integer call() throws IOException {
        long started = System.nanoTime();
        if (data == null && !dryRun) {
            throw new ParameterException(spec.commandLine(), "Say where the graph is to be kept, with --data.");
        }

        try (InputFiles files = new InputFiles(in)) {
            ImportRequest request = what.request(files, hints.hints());
            Settings settings = resources.settings().withImportDirectory(files.directory());
            boolean inMemory = data == null || (dryRun && !Weft.exists(data));
            try (Database database = inMemory ? Weft.inMemory(settings) : Weft.open(requireNonNull(data), settings)) {
                Import job = new Import(database, settings, request);
                if (dryRun) {
                    out.write(job.describe(this::note));
                    out.flush();
                } else {
                    summarise(run(job, database), started);
                }
            }
        }
        return ExitCode.OK;
    }

    @SuppressWarnings("SystemConsoleNull") // Since JDK 25 it is null again where there is no terminal.
    private ImportSummary run(Import job, Database database) throws IOException {
        Console console = System.console();
        boolean watched = console != null && console.isTerminal();
        try (SkipReport report = new SkipReport(reportFile);
                ProgressBar _ =
                        watched
                                ? new ProgressBar(
                                        messages(),
                                        () -> ProgressBar.line(job.activity(), database.status().memory().used()))
                                : null) {
            return job.run(report);
        } catch (WeftException failure) {
            throw new WeftException(failure.code(), failure.getMessage() + "\nNothing was imported.", null, failure);
        }
    }

    private void summarise(ImportSummary summary, long started) {
        summary.notes().forEach(this::note);
        double seconds = (System.nanoTime() - started) / 1e9;
        messages()
                .println(
                        String.format(
                                Locale.ROOT,
                                "Imported %s and %s in %.1f s.",
                                Counts.of(summary.nodes(), "node"),
                                Counts.of(summary.relationships(), "relationship"),
                                seconds));
        if (summary.matched() > 0) {
            messages().println("Merged " + Counts.of(summary.matched(), "row") + " into what was there.");
        }
        if (summary.skipped() > 0) {
            messages().println("Skipped " + Counts.of(summary.skipped(), "row") + ": see " + reportFile + ".");
        }
    }

    private void note(String note) {
        messages().println("note: " + TerminalText.lines(note));
    }

    private PrintWriter messages() {
        return spec.commandLine().getErr();
    }
}
