package dev.weft.server.importing;

import static java.util.Objects.requireNonNull;

import dev.weft.bulk.Input;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/// Turns the values of `--nodes` and `--relationships` into the files that they name.
///
/// An import reads each file twice, so standard input and pipes are first copied to a temporary folder.
final class InputFiles implements AutoCloseable {
    private static final Pattern NAMED =
            Pattern.compile("([^=/(]*)(?:\\(([^,()]+),([^,()]+)\\))?=(.*)", Pattern.DOTALL);
    private static final Pattern SHEET = Pattern.compile("(?is)(.*\\.xlsx)(#.*)");

    /// Hidden files, such as Spark's checksums, and the lock file of a workbook that is open.
    private static final Pattern LITTER = Pattern.compile("\\.|~\\$");

    private static final Pattern DIGITS = Pattern.compile("\\d+");

    private final InputStream standardInput;
    private final Path here = Path.of("").toAbsolutePath();
    private final List<Path> copies = new ArrayList<>();
    private boolean allHere = true;

    InputFiles(InputStream standardInput) {
        this.standardInput = standardInput;
    }

    /// Reads `[NAME[:NAME]…[(START,END)]=]FILE[,FILE]…`. A file may be a pattern, or `-`.
    Input parse(String argument) throws IOException {
        Matcher named = NAMED.matcher(argument);
        boolean hasName = named.matches() && !Files.exists(Path.of(argument));
        String list = hasName ? named.group(4) : argument;
        List<String> files = new ArrayList<>();
        for (String file : Files.exists(Path.of(list)) ? List.of(list) : List.of(list.split(",", -1))) {
            files.addAll(expand(file));
        }
        return new Input(
                hasName
                        ? Stream.of(named.group(1).split(":", -1))
                                .map(String::strip)
                                .filter(name -> !name.isEmpty())
                                .toList()
                        : List.of(),
                hasName && named.group(2) != null ? List.of(named.group(2).strip(), named.group(3).strip()) : List.of(),
                files);
    }

    /// An input of its own for each file of a folder that a glob matches.
    List<Input> each(Path folder, String glob) throws IOException {
        List<Input> inputs = new ArrayList<>();
        for (Path file : matching(folder, "glob:" + glob)) {
            inputs.add(new Input(List.of(), List.of(), List.of(admit(file))));
        }
        return inputs;
    }

    /// The narrowest of the current folder and the root that holds all the files.
    Path directory() {
        return allHere ? here : requireNonNull(here.getRoot());
    }

    /// Gives the inputs the short addresses that [#directory] allows. All have been parsed by now.
    List<Input> addressed(List<Input> inputs) {
        String prefix = here + FileSystems.getDefault().getSeparator();
        return inputs.stream()
                .map(
                        input ->
                                new Input(
                                        input.names(),
                                        input.ends(),
                                        input.files().stream()
                                                .map(
                                                        file ->
                                                                allHere && file.startsWith(prefix)
                                                                        ? file.substring(prefix.length())
                                                                        : file)
                                                .toList()))
                .toList();
    }

    @Override
    public void close() throws IOException {
        for (Path copy : copies.reversed()) {
            Files.deleteIfExists(copy);
        }
    }

    private List<String> expand(String text) throws IOException {
        if (text.equals("-")) {
            return List.of(admit(copy(standardInput, "stdin")));
        }
        if (text.startsWith("~/")) { // A shell leaves it as it is within quotes, or after a comma.
            return expand(System.getProperty("user.home") + text.substring(1));
        }
        Matcher sheet = SHEET.matcher(text);
        boolean hasSheet = sheet.matches() && !Files.exists(Path.of(text));
        Path path = Path.of(hasSheet ? sheet.group(1) : text);
        List<String> files = new ArrayList<>();
        for (Path file : Files.exists(path) ? List.of(regular(path)) : matching(path)) {
            files.add(admit(file) + (hasSheet ? sheet.group(2) : ""));
        }
        return files;
    }

    private Path regular(Path path) throws IOException {
        if (Files.isDirectory(path)) {
            throw new IOException(
                    "'%s' is a folder. Name the files in it, as in '%s'.".formatted(path, path.resolve("*.csv")));
        }
        if (Files.isRegularFile(path)) {
            return path;
        }
        try (InputStream pipe = Files.newInputStream(path)) {
            return copy(pipe, String.valueOf(path.getFileName()));
        }
    }

    /// The last part of the path is a glob or, as for `neo4j-admin`, a regular expression.
    private static List<Path> matching(Path pattern) throws IOException {
        Path folder = Objects.requireNonNullElse(pattern.getParent(), Path.of(""));
        for (String syntax : Files.isDirectory(folder) ? List.of("glob:", "regex:") : List.<String>of()) {
            try {
                List<Path> files = matching(folder, syntax + pattern.getFileName());
                if (!files.isEmpty()) {
                    return files;
                }
            } catch (PatternSyntaxException _) {
                // Then it is no pattern of this kind.
            }
        }
        throw new IOException("There is no file '" + pattern + "'.");
    }

    /// In the order of their names, with `part2` before `part10`.
    private static List<Path> matching(Path folder, String pattern) throws IOException {
        PathMatcher matcher = FileSystems.getDefault().getPathMatcher(pattern);
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> matcher.matches(file.getFileName()) && Files.isRegularFile(file))
                    .filter(file -> !LITTER.matcher(file.getFileName().toString()).lookingAt())
                    .sorted(
                            Comparator.comparing(
                                            (Path file) ->
                                                    DIGITS.matcher(file.toString())
                                                            .replaceAll(
                                                                    number ->
                                                                            "0"
                                                                                            .repeat(
                                                                                                    Math.max(
                                                                                                            0,
                                                                                                            20
                                                                                                                    - number.group()
                                                                                                                            .length()))
                                                                                    + number.group()))
                                    .thenComparing(Path::toString))
                    .toList();
        }
    }

    private Path copy(InputStream stream, String name) throws IOException {
        Path folder = Files.createTempDirectory("weft-import");
        for (Path path : List.of(folder, folder.resolve(name))) {
            copies.add(path);
            path.toFile().deleteOnExit();
        }
        Files.copy(stream, copies.getLast());
        return copies.getLast();
    }

    private String admit(Path file) throws IOException {
        Path absolute = requireNonNull(file.toAbsolutePath().getParent()).toRealPath().resolve(file.getFileName());
        allHere &= absolute.startsWith(here) && file.toRealPath().startsWith(here);
        return absolute.toString();
    }
}
