package dev.weft.server;

import static org.assertj.core.api.Assertions.assertThat;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.Weft;
import dev.weft.api.Database;
import dev.weft.api.Node;
import dev.weft.api.Relationship;
import dev.weft.engine.value.ValueText;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Runs commands on files in a scratch folder, and tells what graph they leave.
final class Workbench {
    private final Path folder;
    String out = "";
    String messages = "";

    Workbench(Path folder) {
        this.folder = folder;
    }

    Path path(String name) {
        return folder.resolve(name);
    }

    void write(String name, String text) {
        write(name, text.getBytes(UTF_8));
    }

    void write(String name, byte[] bytes) {
        try {
            Files.write(path(name), bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /// In an argument, `~` stands for the folder. It does so in the output too.
    int run(String... arguments) {
        var output = new StringWriter();
        var errors = new StringWriter();
        String[] placed = Stream.of(arguments).map(each -> each.replace("~", folder + "/")).toArray(String[]::new);
        int exit = Main.run(output, new PrintWriter(errors, true), placed);
        out = output.toString().replace(folder + "/", "~");
        messages = errors.toString().replace(folder + "/", "~");
        return exit;
    }

    /// Imports into the graph called `graph`. Spaces separate the arguments.
    int tryImport(String graph, String arguments) {
        return run(("import --data ~" + graph + " --report-file ~report " + arguments).split(" "));
    }

    List<String> imported(String graph, String arguments) {
        assertThat(tryImport(graph, arguments)).as(() -> messages).isZero();
        return graph(graph);
    }

    /// The message of an import that fails, and leaves the graph and its schema as they were.
    String refused(String graph, String arguments) {
        List<String> before = Stream.concat(graph(graph).stream(), schema(graph).stream()).toList();
        assertThat(tryImport(graph, arguments)).as(() -> messages).isOne();
        assertThat(Stream.concat(graph(graph).stream(), schema(graph).stream())).isEqualTo(before);
        return messages;
    }

    /// Every node, and every relationship with its ends, as sorted text that shows the values' types.
    List<String> graph(String graph) {
        try (Database database = Weft.open(path(graph))) {
            Stream<List<Object>> nodes = database.query("MATCH (n) RETURN n").rows().stream();
            Stream<List<Object>> links = database.query("MATCH (a)-[r]->(b) RETURN a, r, b").rows().stream();
            return Stream.concat(nodes, links)
                    .map(row -> row.stream().map(Workbench::show).collect(Collectors.joining()))
                    .sorted()
                    .toList();
        }
    }

    List<String> schema(String graph) {
        try (Database database = Weft.open(path(graph))) {
            return Stream.of("CONSTRAINTS", "INDEXES")
                    .flatMap(
                            kind ->
                                    database
                                            .query(
                                                    "SHOW "
                                                            + kind
                                                            + " YIELD createStatement, type WHERE type <> 'LOOKUP'")
                                            .rows()
                                            .stream())
                    .map(row -> (String) row.getFirst())
                    .toList();
        }
    }

    private static String show(Object element) {
        return switch (element) {
            case Node node -> "(" + String.join(":", new TreeSet<>(node.labels())) + show(node.properties()) + ")";
            case Relationship link -> "-[" + link.type() + show(link.properties()) + "]->";
            case Map<?, ?> map -> map.isEmpty() ? "" : " " + ValueText.literal(new TreeMap<>(map));
            default -> throw new IllegalArgumentException(element.toString());
        };
    }
}
