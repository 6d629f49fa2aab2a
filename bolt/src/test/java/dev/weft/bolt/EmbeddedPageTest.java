package dev.weft.bolt;

import static org.assertj.core.api.Assertions.assertThat;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

import javax.tools.ToolProvider;

/// Runs the examples of docs/embedded.md, in order. A comment after a `println` is what it must print.
class EmbeddedPageTest {
    private static final Path PAGE = Path.of(System.getProperty("weft.test.data")).resolveSibling("docs/embedded.md");
    private static final Pattern EXAMPLE = Pattern.compile("```java\n(.*?)```", Pattern.DOTALL);
    private static final Pattern IMPORT = Pattern.compile("^import .*", Pattern.MULTILINE);
    private static final Pattern PRINTED = Pattern.compile("IO\\.println.*; // (.*)");

    /// A field is what `graph` means in the examples that open none, and `IO` keeps what they print.
    @SuppressWarnings("InlineFormatString")
    private static final String PROGRAM =
            """
            import java.nio.file.Path;
            import java.time.Duration;
            import java.util.*;
            %s
            public class Examples {
                static final Database graph = Weft.inMemory();
                static final List<String> printed = new ArrayList<>();
                interface IO { static void println(Object line) { printed.add(line.toString()); } }
                public static List<String> run(Path folder) {
                    try (Database shared = graph) { %s }
                    return printed;
                }
            }""";

    @TempDir Path folder;

    @Test
    void theExamplesPrintWhatTheySay() throws IOException, ReflectiveOperationException {
        String examples = String.join("", matches(EXAMPLE, 1, Files.readString(PAGE)));
        String statements = IMPORT.matcher(examples).replaceAll("").replace("Path.of(", "folder.resolve(");
        String program = PROGRAM.formatted(String.join("\n", matches(IMPORT, 0, examples)), statements);
        Path source = Files.writeString(folder.resolve("Examples.java"), program);

        var complaints = new ByteArrayOutputStream();
        ToolProvider.getSystemJavaCompiler().run(null, null, complaints, "-proc:none", source.toString());
        assertThat(complaints.toString(UTF_8)).isEmpty();
        try (var loader = new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            Object printed = loader.loadClass("Examples").getMethod("run", Path.class).invoke(null, folder);
            assertThat(printed).isEqualTo(matches(PRINTED, 1, examples)).isNotEqualTo(List.of());
        }
    }

    private static List<String> matches(Pattern pattern, int group, String text) {
        return pattern.matcher(text).results().map(match -> match.group(group)).toList();
    }
}
