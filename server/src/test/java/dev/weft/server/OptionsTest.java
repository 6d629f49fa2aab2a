package dev.weft.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.server.options.Environment;
import dev.weft.server.output.Tty;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import picocli.CommandLine;

import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// The help and the environment variables, of every command.
class OptionsTest {
    private static final Pattern WORD = Pattern.compile("'([^']*)'|\"([^\"]*)\"|(\\S+)");

    @TempDir Path scratch;

    @Test
    void everyCommandHasExamplesThatParse() {
        CommandLine weft = commandLine(Map.of());
        for (CommandLine command :
                Stream.concat(
                                Stream.of(weft),
                                weft.getHelp().subcommands().keySet().stream().map(weft.getSubcommands()::get))
                        .toList()) {
            List<String> examples =
                    command.getUsageMessage()
                            .replace("\\\n", "")
                            .lines()
                            .filter(line -> line.startsWith("  weft "))
                            .toList();
            assertThat(examples).as(command.getCommandName()).isNotEmpty();
            for (String example : examples) {
                String[] arguments =
                        WORD.matcher(example.replaceAll("(--data|--import-dir) \\S+", "$1 " + scratch))
                                .results()
                                .skip(1)
                                .map(
                                        word ->
                                                word.group(1) != null
                                                        ? word.group(1)
                                                        : word.group(2) != null ? word.group(2) : word.group(3))
                                .toArray(String[]::new);
                assertThat(commandLine(Map.of(), arguments).parseArgs(arguments).hasSubcommand()).as(example).isTrue();
            }
        }
    }

    @Test
    void noVariableMeansTwoOptions() {
        Map<String, String> options = new HashMap<>();
        for (CommandLine command : commandLine(Map.of()).getSubcommands().values()) {
            command.getCommandSpec()
                    .options()
                    .forEach(
                            option -> {
                                for (String variable : Environment.namesOf(option)) {
                                    assertThat(options.computeIfAbsent(variable, _ -> option.longestName()))
                                            .as(variable)
                                            .isEqualTo(option.longestName());
                                }
                            });
        }
        assertThat(options)
                .containsKeys("WEFT_DATA", "WEFT_BOLT", "WEFT_IMPORT_ENCODING")
                .doesNotContainKeys("WEFT_HELP", "WEFT_PASSWORD", "WEFT_JAVA_OPTIONS");
    }

    @Test
    void theCommandLineGoesFirstAndThenTheCommandsOwnVariable() {
        Map<String, String> variables =
                Map.of("WEFT_THREADS", "1", "WEFT_SERVE_THREADS", "2", "WEFT_QUERY_THREADS", "");
        assertThat(value(variables, "--threads", "query")).isEqualTo(1);
        assertThat(value(variables, "--threads", "serve")).isEqualTo(2);
        assertThat(value(variables, "--threads", "serve", "--threads=3")).isEqualTo(3);
        assertThat(value(Map.of("WEFT_DATA", scratch.toString()), "--data", "check")).isEqualTo(scratch);
        assertThat(value(Map.of("WEFT_DATA", "a$$b/${user.home}"), "--data", "serve"))
                .isEqualTo(Path.of("a$$b/${user.home}"));
    }

    @Test
    void whatOneRunDoesIsNeverShared() {
        Map<String, String> variables = Map.of("WEFT_MERGE", "true", "WEFT_FILE", "wipe.cypher", "WEFT_FORMAT", "json");
        assertThat(value(variables, "--merge", "import")).isEqualTo(false);
        assertThat(value(variables, "--file", "query")).isEqualTo(List.of());
        assertThat(value(variables, "--format", "export", "--data=" + scratch, "dump")).hasToString("CSV");
    }

    @Test
    void aFlagIsOnOrOff() {
        assertThat(value(Map.of("WEFT_RAW", "1"), "--raw", "query")).isEqualTo(true);
        assertThat(value(Map.of("WEFT_RAW", "yes"), "--raw", "query", "--raw")).isEqualTo(true);
        assertThat(value(Map.of("WEFT_RAW", "true"), "--raw", "query", "--raw=false")).isEqualTo(false);
        assertThat(value(Map.of("WEFT_RAW", "OFF"), "--raw", "query")).isEqualTo(false);
        assertThat(value(Map.of("WEFT_IMPORT_TRIM_STRINGS", "on"), "--trim-strings", "import")).isEqualTo(true);
    }

    @Test
    void aRepeatedOptionHasAValueOnEachLine() {
        Map<String, String> variables =
                Map.of(
                        "WEFT_IMPORT_NODES",
                        "A=a,b\nC=c\n",
                        "WEFT_IMPORT_TYPE",
                        "x=int\ny=date",
                        "WEFT_ALLOW_URL",
                        "a.example,b.example\nc.example");
        assertThat(value(variables, "--nodes", "import")).isEqualTo(List.of("A=a,b", "C=c"));
        assertThat(value(variables, "--nodes", "import", "--nodes=D=d")).isEqualTo(List.of("D=d"));
        assertThat(value(variables, "--type", "import")).isEqualTo(Map.of("x", "int", "y", "date"));
        assertThat(value(variables, "--allow-url", "serve")).isEqualTo(Set.of("a.example", "b.example", "c.example"));
    }

    @Test
    void aBadValueNamesItsVariable() {
        for (String name :
                List.of("WEFT_MEMORY_LIMIT", "WEFT_RAW", "WEFT_QUERY_FORMAT", "WEFT_ALLOW_URL", "WEFT_PARAM_TEXT")) {
            Run run = Run.of(Map.of(name, "a lot"), "RETURN 1", "query");
            assertThat(run.exit()).isEqualTo(2);
            assertThat(run.messages()).startsWith(name + ": ");
            assertThat(Run.of(Map.of(name, "a lot"), "", "query", "--help").out()).contains("WEFT_MEMORY_LIMIT");
        }
        assertThat(Run.of(Map.of("WEFT_THREADS", "1"), "", "query", "--threads=0").messages()).doesNotContain("WEFT_");
    }

    private static Object value(Map<String, String> variables, String option, String... arguments) {
        return commandLine(variables, arguments)
                .parseArgs(arguments)
                .subcommand()
                .commandSpec()
                .findOption(option)
                .getValue();
    }

    private static CommandLine commandLine(Map<String, String> variables, String... arguments) {
        Writer none = Writer.nullWriter();
        return Main.commandLine(
                new Surroundings(InputStream.nullInputStream(), none, new PrintWriter(none), variables, Tty.NONE),
                arguments);
    }
}
