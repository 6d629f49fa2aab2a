package dev.weft.server.output;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// A failure's message, with the place in the statement taken apart so that it can be shown as a compiler would.
///
/// @param problem safe for a terminal
/// @param excerpt the line with its number, and a caret under the place; or nothing
public record FailureText(String problem, List<String> excerpt) {
    /// The message is all that a server sends, so the place is read from there.
    private static final Pattern PLACED =
            Pattern.compile(
                    "(.*) \\(line (\\d{1,9}), column \\d+ \\(offset: \\d+\\)\\)\n\"([^\n]*)\"\n ( *)\\^",
                    Pattern.DOTALL);

    private static final int LEAST_ROOM = 20;

    /// Takes a message apart.
    ///
    /// @param firstLine the line of its script that the statement begins on
    /// @param width what the excerpt must fit in
    public static FailureText of(String message, int firstLine, int width) {
        Matcher placed = PLACED.matcher(message);
        if (!placed.matches()) {
            return new FailureText(TerminalText.lines(message), List.of());
        }
        String number = "  " + (firstLine - 1 + Integer.parseInt(placed.group(2)));
        String line = placed.group(3).replace('\t', ' ');
        int place = Math.min(placed.group(4).length(), line.length());
        int room = Math.max(LEAST_ROOM, width - number.length() - " | ".length());
        String after = TerminalText.oneLine(line.substring(place));
        String before =
                TerminalText.cutStart(
                        TerminalText.oneLine(line.substring(0, place)),
                        room - Math.clamp(TerminalText.width(after), 1, room / 3));
        int indent = TerminalText.width(before);
        return new FailureText(
                TerminalText.lines(placed.group(1)),
                List.of(
                        number + " | " + before + TerminalText.cutEnd(after, room - indent),
                        " ".repeat(number.length()) + " | " + " ".repeat(indent) + "^"));
    }
}
