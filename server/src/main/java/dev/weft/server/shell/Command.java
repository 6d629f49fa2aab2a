package dev.weft.server.shell;

import dev.weft.cypher.syntax.NearNames;
import dev.weft.server.connection.ClientFailure;

import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// The shell's own commands.
enum Command {
    BEGIN("", "Begin a transaction"),
    COMMIT("", "Commit it"),
    ROLLBACK("", "Roll it back"),
    PARAM("NAME => VALUE", "Set $NAME to a Cypher expression; or give a map"),
    PARAMS("[clear]", "List the parameters, or remove them"),
    SOURCE("FILE", "Run a script"),
    FORMAT("table|csv|json", "Choose how results are printed"),
    ROWS("COUNT|all", "Choose how many rows of a result are printed"),
    HELP("", "Show this"),
    EXIT("", "Leave the shell");

    private static final String KEYS =
            """
            A statement ends with a semicolon, and may take several lines.
            Tab completes. Up recalls, and Ctrl-R searches, what you typed before.
            Ctrl-C cancels the running statement, or clears the line. Ctrl-D leaves.""";

    final String argument;
    private final String description;

    Command(String argument, String description) {
        this.argument = argument;
        this.description = description;
    }

    static Command named(String word) {
        for (Command command : values()) {
            if (command.word().equalsIgnoreCase(word)) {
                return command;
            }
        }
        if (word.equalsIgnoreCase(":quit")) {
            return EXIT;
        }
        String suggestion = NearNames.suggest(word, Stream.of(values()).map(Command::word).toList());
        throw new ClientFailure("There is no command " + word + (suggestion.isEmpty() ? ". See :help." : suggestion));
    }

    static String help() {
        return Stream.of(values())
                .map(command -> "  %-24s%s\n".formatted(command.word() + " " + command.argument, command.description))
                .collect(Collectors.joining("", "", "\n" + KEYS));
    }

    /// With its colon.
    String word() {
        return ":" + name().toLowerCase(Locale.ROOT);
    }

    ClientFailure misused() {
        return new ClientFailure(
                argument.isEmpty() ? word() + " takes no argument." : "Write it as " + word() + " " + argument + ".");
    }
}
