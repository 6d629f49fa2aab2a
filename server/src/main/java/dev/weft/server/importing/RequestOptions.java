package dev.weft.server.importing;

import dev.weft.bulk.FileHints;
import dev.weft.bulk.ImportRequest;
import dev.weft.bulk.Input;
import dev.weft.cypher.syntax.Scripts;
import dev.weft.server.export.CsvExport;
import dev.weft.server.options.ScriptFile;

import org.jspecify.annotations.Nullable;

import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import picocli.CommandLine.UnmatchedArgumentException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// The options that say what to import, and what to do with rows that don't fit.
@SuppressWarnings("NullAway.Init") // picocli fills the field.
final class RequestOptions {
    @Spec private CommandSpec spec;

    @Option(
            names = "--nodes",
            paramLabel = "[LABEL=]FILES",
            arity = "1..*",
            description =
                    "Files or globs, with commas between; - is standard input. The key is the column id, or else the first.")
    private List<String> nodes = new ArrayList<>();

    @Option(
            names = "--relationships",
            paramLabel = "[TYPE[(START,END)]=]FILES",
            arity = "1..*",
            description =
                    "The keys of the ends are the first two columns, or those named after the labels START and END, or their keys.")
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

    ImportRequest request(InputFiles files, FileHints hints) throws IOException {
        requireUsage(
                export != null || !nodes.isEmpty() || !relationships.isEmpty(),
                "Name some files, with --nodes, --relationships or --from.");
        requireUsage(
                !(merge && skipDuplicateNodes),
                "--merge updates the nodes that --skip-duplicate-nodes would leave alone. Pass only one.");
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
                hints,
                merge,
                skipDuplicateNodes,
                skipBadRelationships);
    }

    private List<Input> parseAll(List<String> arguments, InputFiles files) throws IOException {
        List<Input> inputs = new ArrayList<>();
        for (String argument : arguments) {
            // picocli takes an option that it does not know for one more file.
            if (argument.startsWith("--")) {
                throw new UnmatchedArgumentException(spec.commandLine(), List.of(argument));
            }
            inputs.add(files.parse(argument));
        }
        return inputs;
    }

    private void requireUsage(boolean holds, String problem) {
        if (!holds) {
            throw new ParameterException(spec.commandLine(), problem);
        }
    }
}
