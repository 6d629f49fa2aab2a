package dev.weft.server.shell;

import dev.weft.server.output.TerminalText;

import org.jline.terminal.Terminal;
import org.jline.utils.AttributedStyle;

import java.util.List;
import java.util.Map;

/// A terminal, and what it can show.
public final class Screen {
    static final AttributedStyle PLAIN = AttributedStyle.DEFAULT;
    static final AttributedStyle BOLD = PLAIN.bold();
    static final AttributedStyle FAINT = PLAIN.faint();
    static final AttributedStyle ERROR = BOLD.foreground(AttributedStyle.RED);
    static final AttributedStyle WARNING = PLAIN.foreground(AttributedStyle.YELLOW);

    private static final int LEAST_WIDTH = 24;

    final Terminal terminal;
    private final boolean colored;

    /// @param variables of the environment, where `NO_COLOR` turns colours off
    public Screen(Terminal terminal, Map<String, String> variables) {
        this.terminal = terminal;
        colored = !isDumb() && variables.getOrDefault("NO_COLOR", "").isEmpty();
    }

    boolean isDumb() {
        return terminal.getType().startsWith(Terminal.TYPE_DUMB);
    }

    boolean isColored() {
        return colored;
    }

    int width() {
        return Math.max(LEAST_WIDTH, terminal.getColumns());
    }

    /// Not through an `AttributedString`, which would turn the lines of a table into ASCII.
    String paint(AttributedStyle style, String text) {
        return colored && !style.equals(PLAIN) ? "\u001B[" + style.toAnsi() + "m" + text + "\u001B[0m" : text;
    }

    void println(String line) {
        terminal.writer().println(line);
    }

    /// Breaks lines between words, with a label in a style of its own before the first.
    void printWrapped(AttributedStyle style, String label, String text) {
        List<String> lines =
                (label + text)
                        .lines()
                        .flatMap(line -> TerminalText.wrap(line, width(), Integer.MAX_VALUE).stream())
                        .toList();
        for (int i = 0; i < lines.size(); i++) {
            int styled = i == 0 ? Math.min(label.length(), lines.get(i).length()) : 0;
            println(paint(style, lines.get(i).substring(0, styled)) + lines.get(i).substring(styled));
        }
        terminal.flush();
    }
}
