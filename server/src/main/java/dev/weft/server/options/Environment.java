package dev.weft.server.options;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

import picocli.CommandLine.IDefaultValueProvider;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/// Gives each option that the command line leaves out the value of its environment variable.
///
/// `WEFT_SERVE_MEMORY_LIMIT` is for one command, and goes before `WEFT_MEMORY_LIMIT`, which is for all. An option that
/// says what a single run does has only the first kind, so that a variable left in a profile cannot turn every import
/// into a merge, or run a script with every query.
public final class Environment implements IDefaultValueProvider {
    /// The commands whose options describe one job.
    private static final Set<String> JOBS = Set.of("import", "export", "backup");

    /// The options that describe the installation, even in a job.
    private static final Set<String> SETTINGS = Set.of("--data", "--memory-limit", "--threads");

    private final Map<String, String> variables;
    private final List<String> arguments;

    public Environment(Map<String, String> variables, List<String> arguments) {
        this.variables = variables;
        this.arguments = arguments.contains("--") ? arguments.subList(0, arguments.indexOf("--")) : arguments;
    }

    /// The variables of an option, the one that counts most first.
    public static List<String> namesOf(OptionSpec option) {
        if (option.usageHelp() || option.versionHelp()) {
            return List.of();
        }
        String command = option.command().name();
        String name = option.names()[option.names()[0].startsWith("--") ? 0 : 1];
        boolean shared = JOBS.contains(command) ? SETTINGS.contains(name) : !name.equals("--file");
        String own = variable("-" + command + name.substring(1));
        return shared ? List.of(own, variable(name.substring(1))) : List.of(own);
    }

    /// Lets the variable of an option that may be repeated hold a value on each line. A default is otherwise one value.
    public void splitLines(CommandSpec command) {
        for (OptionSpec option : List.copyOf(command.options())) {
            if (option.isMultiValue() && sourceOf(option) != null) {
                String separators = "\\R+" + (option.splitRegex().isEmpty() ? "" : "|" + option.splitRegex());
                command.remove(option).addOption(option.toBuilder().splitRegex(separators).build());
            }
        }
    }

    /// The variable that an option takes its value from, if any. An empty one counts as unset.
    public @Nullable String sourceOf(@Nullable ArgSpec argument) {
        // picocli would take a flag on the command line for the opposite of its variable.
        if (!(argument instanceof OptionSpec option) || isGiven(option.names()) || isGiven("-h", "--help")) {
            return null;
        }
        for (String name : namesOf(option)) {
            if (!variables.getOrDefault(name, "").isEmpty()) {
                return name;
            }
        }
        return null;
    }

    @Override
    public @Nullable String defaultValue(ArgSpec argument) {
        String name = sourceOf(argument);
        if (name == null) {
            return null;
        }
        String value = requireNonNull(variables.get(name));
        if (!argument.typeInfo().isBoolean()) {
            return value.replace("$", "$$"); // picocli would expand ${...}.
        }
        return switch (value.toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on", "1" -> "true";
            case "false", "no", "off", "0" -> "false";
            default ->
                    throw new ParameterException(
                            argument.command().commandLine(), "'" + value + "' is not true or false", argument, value);
        };
    }

    private boolean isGiven(String... names) {
        for (String name : names) {
            for (String argument : arguments) {
                if (argument.equals(name) || argument.startsWith(name + "=")) {
                    return true;
                }
            }
        }
        return false;
    }

    private static String variable(String dashedWords) {
        return "WEFT" + dashedWords.replace('-', '_').toUpperCase(Locale.ROOT);
    }
}
