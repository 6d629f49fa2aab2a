package dev.weft.server.output;

import java.util.stream.Collectors;

/// Spells out the characters that a terminal would obey rather than show.
public final class TerminalText {
    private TerminalText() {}

    /// For a message, which keeps its line breaks.
    public static String lines(String text) {
        return text.lines().map(TerminalText::oneLine).collect(Collectors.joining("\n"));
    }

    public static String oneLine(String text) {
        var shown = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            switch (c) {
                case '\n' -> shown.append("\\n");
                case '\r' -> shown.append("\\r");
                case '\t' -> shown.append("\\t");
                default -> {
                    if (isObeyed(c)) {
                        shown.append("\\u%04x".formatted((int) c));
                    } else {
                        shown.append(c);
                    }
                }
            }
        }
        return shown.toString();
    }

    /// Control characters, and Unicode's own ways to break a line or to reverse the text that follows.
    static boolean isObeyed(char c) {
        return Character.isISOControl(c) || (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
    }
}
