package dev.weft.server.shell;

import dev.weft.cypher.syntax.Lexeme;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.value.ValueText;
import dev.weft.server.connection.ClientFailure;
import dev.weft.server.connection.Connection;
import dev.weft.server.output.TerminalText;

import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;

import java.io.File;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Offers what may stand at the cursor; JLine keeps those that match the word so far. Names are asked of the database
/// at a Tab, so that no statement pays for them.
final class Completions implements Completer {
    private static final String LABELS = "CALL db.labels()";
    private static final String TYPES = "CALL db.relationshipTypes()";
    private static final String KEYS = "CALL db.propertyKeys()";
    private static final String FUNCTIONS = "SHOW FUNCTIONS YIELD name";
    private static final String PROCEDURES = "SHOW PROCEDURES YIELD name";

    private final Connection connection;
    private final Parameters parameters;
    private final Map<String, List<String>> answers = new HashMap<>();

    Completions(Connection connection, Parameters parameters) {
        this.connection = connection;
        this.parameters = parameters;
    }

    /// The graph may have changed.
    void forget() {
        answers.clear();
    }

    @Override
    public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
        String word = line.word();
        String before = line.line().substring(0, line.cursor() - word.length());
        Stream<Candidate> found =
                switch (before.strip()) {
                    case ":source" -> files(word);
                    case ":format" -> Stream.of("table", "csv", "json").map(Candidate::new);
                    case ":rows" -> Stream.of(new Candidate("all"));
                    case String nothing when nothing.isEmpty() && word.startsWith(":") ->
                            Stream.of(Command.values()).map(Completions::command);
                    default -> inStatement(Lexeme.scan(before), word);
                };
        found.filter(candidate -> TerminalText.oneLine(candidate.value()).equals(candidate.value()))
                .distinct()
                .forEach(candidates::add);
    }

    private Stream<Candidate> inStatement(List<Lexeme> before, String word) {
        if (word.startsWith("$")) {
            return parameters.values().keySet().stream().map(name -> partial("$" + ValueText.name(name)));
        }
        if (word.matches("(?s)['\"/\\d].*")) {
            return Stream.empty();
        }
        List<Role> roles = Role.ofEach(before);
        return switch (roles.getLast()) {
            case LABEL -> names(LABELS);
            case TYPE -> names(TYPES);
            case KEY -> names(KEYS);
            case PROCEDURE -> callables(PROCEDURES, "");
            case MEMBER -> {
                int first = before.size();
                while (first >= 2 && before.get(first - 1).is(".") && before.get(first - 2).isWord()) {
                    first -= 2;
                }
                String namespace =
                        before.subList(first, before.size()).stream().map(Lexeme::text).collect(Collectors.joining());
                boolean called = roles.get(first) == Role.PROCEDURE;
                List<Candidate> members = callables(called ? PROCEDURES : FUNCTIONS, namespace).toList();
                boolean isVariable =
                        namespace.isEmpty()
                                || variables(before.subList(0, first)).anyMatch(name -> namespace.equals(name + "."));
                yield !called && (isVariable || members.isEmpty()) ? names(KEYS) : members.stream();
            }
            // Every keyword and function at once would be no help.
            case OTHER ->
                    word.isEmpty()
                            ? variables(before).map(Completions::partial)
                            : Stream.of(
                                            variables(before).map(Completions::partial),
                                            callables(FUNCTIONS, ""),
                                            Lexeme.keywords().stream().map(Candidate::new))
                                    .flatMap(Function.identity());
        };
    }

    /// The names so far that are not labels, properties, functions or namespaces.
    private static Stream<String> variables(List<Lexeme> tokens) {
        List<Role> roles = Role.ofEach(tokens);
        return IntStream.range(0, tokens.size())
                .filter(i -> roles.get(i) == Role.OTHER)
                .filter(
                        i ->
                                tokens.get(i).kind() == Lexeme.Kind.NAME
                                        || (tokens.get(i).isWord() && i > 0 && tokens.get(i - 1).is("AS")))
                .filter(i -> i + 1 == tokens.size() || !(tokens.get(i + 1).is("(") || tokens.get(i + 1).is(".")))
                .mapToObj(i -> tokens.get(i).text());
    }

    private Stream<Candidate> names(String query) {
        return ask(query).map(name -> partial(ValueText.name(name)));
    }

    /// A part of a dotted name at a time, so that hundreds of them make a short list.
    private Stream<Candidate> callables(String query, String namespace) {
        return ask(query)
                .filter(name -> name.regionMatches(true, 0, namespace, 0, namespace.length()))
                .map(name -> (name.substring(namespace.length()) + "(").replaceFirst("\\..*", "."))
                .map(Completions::partial);
    }

    private Stream<String> ask(String query) {
        return answers.computeIfAbsent(query, this::fetch).stream();
    }

    private List<String> fetch(String query) {
        try {
            return connection.ask(query, Map.of()).stream().map(row -> String.valueOf(row.getFirst())).toList();
        } catch (WeftException | ClientFailure _) {
            return List.of(); // A half-typed line is no place for an error. The next statement will meet it.
        }
    }

    private static Stream<Candidate> files(String word) {
        String folder = word.substring(0, word.lastIndexOf('/') + 1);
        File[] files = new File(folder.isEmpty() ? "." : folder).listFiles(file -> !file.isHidden());
        return Stream.of(files == null ? new File[0] : files)
                .map(file -> partial(folder + file.getName() + (file.isDirectory() ? "/" : "")));
    }

    private static Candidate command(Command command) {
        return new Candidate(command.word(), command.word(), null, null, null, null, !command.argument.isEmpty());
    }

    /// No space follows it.
    private static Candidate partial(String text) {
        return new Candidate(text, text, null, null, null, null, false);
    }
}
