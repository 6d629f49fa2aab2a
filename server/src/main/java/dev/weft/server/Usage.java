package dev.weft.server;

import dev.weft.cypher.syntax.NearNames;
import dev.weft.server.options.Environment;
import dev.weft.server.output.TerminalText;

import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.UsageMessageSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

import java.io.PrintWriter;
import java.util.Collection;
import java.util.List;
import java.util.StringJoiner;

/// What the command line says about itself: in its help, and when it is used wrongly.
final class Usage {
    private Usage() {}

    /// Ends each command's help with its environment variables.
    static void addVariables(CommandLine weft) {
        for (CommandLine command : weft.getSubcommands().values()) {
            command.getHelpSectionMap()
                    .put(UsageMessageSpec.SECTION_KEY_FOOTER, help -> help.footer() + variables(help));
        }
    }

    static int report(ParameterException problem, Environment environment) {
        CommandLine command = problem.getCommandLine();
        PrintWriter messages = command.getErr();
        if (command.getParent() == null && command.getParseResult().originalArgs().isEmpty()) {
            command.usage(messages);
            return ExitCode.USAGE;
        }
        String variable = environment.sourceOf(problem.getArgSpec());
        String message =
                problem instanceof UnmatchedArgumentException unknown ? explain(unknown) : problem.getMessage();
        messages.println((variable == null ? "" : variable + ": ") + TerminalText.lines(String.valueOf(message)));
        messages.println("Run '" + command.getCommandSpec().qualifiedName() + " --help' for the usage.");
        return ExitCode.USAGE;
    }

    /// It repeats no option's value, which could be a password.
    private static String explain(UnmatchedArgumentException problem) {
        CommandLine command = problem.getCommandLine();
        if (problem.getUnmatched().isEmpty()) {
            return String.valueOf(problem.getMessage());
        }
        String word = problem.getUnmatched().getFirst();
        if (word.startsWith("-")) {
            String name = word.split("=", 2)[0];
            List<String> options = command.getCommandSpec().options().stream().map(OptionSpec::longestName).toList();
            if (name.equals("--password") && options.contains("--password-file")) {
                return "Other users could read a password among the arguments. Use WEFT_PASSWORD or --password-file.";
            }
            return unknown("option", name, options)
                    + (command.getParent() == null ? " Options follow the command." : "");
        }
        if (command.getParent() == null && word.equals("restore")) {
            return "A backup needs no restoring: give it, or a copy of it, to --data.";
        }
        return command.getParent() == null
                ? unknown("command", word, command.getHelp().subcommands().keySet())
                : "There is no place for the argument '" + word + "'.";
    }

    private static String unknown(String kind, String word, Collection<String> known) {
        String suggestion = NearNames.suggest(word, known);
        return "There is no " + kind + " '" + word + "'" + (suggestion.isEmpty() ? "." : suggestion);
    }

    private static String variables(Help help) {
        var names = new StringJoiner(" ");
        for (OptionSpec option : help.commandSpec().options()) {
            List<String> variables = Environment.namesOf(option);
            if (!variables.isEmpty() && !option.hidden()) {
                names.add(variables.getLast());
            }
        }
        var table =
                Help.TextTable.forColumns(
                        help.colorScheme(),
                        new Help.Column(help.commandSpec().usageMessage().width(), 2, Help.Column.Overflow.WRAP));
        table.indentWrappedLines = 0;
        table.addRowValues(names.toString());
        return "%nAn option that is left out is read from its environment variable:%n".formatted() + table;
    }
}
