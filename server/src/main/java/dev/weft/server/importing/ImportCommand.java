package dev.weft.server.importing;

import static java.util.Objects.requireNonNull;

import dev.weft.Weft;
import dev.weft.api.Database;
import dev.weft.api.Settings;
import dev.weft.bulk.Import;
import dev.weft.bulk.ImportRequest;
import dev.weft.bulk.ImportSummary;
import dev.weft.bulk.Input;
import dev.weft.cypher.syntax.Scripts;
import dev.weft.engine.error.WeftException;
import dev.weft.server.export.CsvExport;
import dev.weft.server.options.ResourceOptions;
import dev.weft.server.options.ScriptFile;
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
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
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

    @Option(
            names = "--nodes",
            paramLabel = "[LABEL=]FILES",
            arity = "1..*",
            description = "Files or globs, with commas between; - is standard input. The first column is the key.")
    private List<String> nodes = new ArrayList<>();

    @Option(
            names = "--relationships",
            paramLabel = "[TYPE[(START,END)]=]FILES",
            arity = "1..*",
            description = "The first two columns are the keys of the ends.")
    private List<String> relationships = new ArrayList<>();

    @Option(names = "--from", paramLabel = "DIR", description = "A folder that 'weft export' wrote.")
    private @Nullable Path export;

    @Option(
            names = "--schema",
            paramLabel = "SCRIPT",
            description = "Indexes and constraints to create first, in Cypher.")
    private List<Path> schemas = new ArrayList<>();

    @Option(
            names = "--key",
            paramLabel = "[NAME=]COLUMNS",
            description = "The key of a label, or the ends of a type. LABEL= means no key.")
    private List<String> keys = new ArrayList<>();

    @Option(
            names = "--type",
            paramLabel = "[NAME.]COLUMN=TYPE",
            description = "Such as zip=string, tags=string[] or notes=ignore.")
    private Map<String, String> types = new LinkedHashMap<>();

    @Option(names = "--merge", description = "Update the nodes and relationships that are there.")
    private boolean merge;

    @Option(
            names = "--skip-duplicate-nodes",
            arity = "0..1",
            paramLabel = "BOOLEAN",
            description = "Leave out the rows whose key is taken.")
    private boolean skipDuplicateNodes;

    @Option(
            names = "--skip-bad-relationships",
            arity = "0..1",
            paramLabel = "BOOLEAN",
            description = "Leave out the rows whose start or end is missing.")
    private boolean skipBadRelationships;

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
        requireUsage(data != null || dryRun, "Say where the graph is to be kept, with --data.");
        requireUsage(
                export != null || !nodes.isEmpty() || !relationships.isEmpty(),
                "Name some files, with --nodes, --relationships or --from.");
        requireUsage(
                !(merge && skipDuplicateNodes),
                "--merge updates the nodes that --skip-duplicate-nodes would leave alone. Pass only one.");
        try (InputFiles files = new InputFiles(in)) {
            ImportRequest request = request(files);
            Settings settings = resources.settings().withImportDirectory(files.directory());
            boolean inMemory = data == null || (dryRun && !Files.exists(data));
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

    private ImportRequest request(InputFiles files) throws IOException {
        List<Input> nodeInputs = parseAll(nodes, files);
        List<Input> relationshipInputs = parseAll(relationships, files);
        requireUsage(
                nodeInputs.stream().allMatch(input -> input.ends().isEmpty()),
                "Only --relationships takes the labels of ends.");
        requireUsage(
                relationshipInputs.stream().allMatch(input -> input.names().size() < 2),
                "A relationship has one type.");
        List<Path> scripts = new ArrayList<>(schemas);
        if (export != null) {
            scripts.add(export.resolve(CsvExport.SCHEMA_FILE));
            requireUsage(
                    Files.exists(scripts.getLast()),
                    export + " is no complete export: it lacks " + CsvExport.SCHEMA_FILE + ".");
            nodeInputs.addAll(files.each(export, CsvExport.NODE_FILES));
            relationshipInputs.addAll(files.each(export, CsvExport.RELATIONSHIP_FILES));
        }
        List<String> schema =
                scripts.stream()
                        .flatMap(script -> Scripts.split(ScriptFile.read(script, spec.commandLine())).stream())
                        .toList();
        Map<String, List<String>> keyColumns = new LinkedHashMap<>();
        for (String key : keys) {
            String columns = key.substring(key.indexOf('=') + 1);
            keyColumns.put(
                    key.substring(0, Math.max(0, key.indexOf('='))),
                    columns.isEmpty() ? List.of() : List.of(columns.split(",", -1)));
        }
        return new ImportRequest(
                files.addressed(nodeInputs),
                files.addressed(relationshipInputs),
                keyColumns,
                types,
                schema,
                hints.hints(),
                merge,
                skipDuplicateNodes,
                skipBadRelationships);
    }

    private static List<Input> parseAll(List<String> arguments, InputFiles files) throws IOException {
        List<Input> inputs = new ArrayList<>();
        for (String argument : arguments) {
            inputs.add(files.parse(argument));
        }
        return inputs;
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

    private void requireUsage(boolean holds, String problem) {
        if (!holds) {
            throw new ParameterException(spec.commandLine(), problem);
        }
    }
}
