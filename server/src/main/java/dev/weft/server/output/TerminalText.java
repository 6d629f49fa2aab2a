package dev.weft.server.output;

import org.jline.utils.WCWidth;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/// Text as a terminal shows it: with the characters that it would obey spelled out, and measured in its columns.
public final class TerminalText {
    private TerminalText() {}

    /// For a message, which keeps its line breaks.
    public static String lines(String text) {
        return isHarmless(text) ? text : text.lines().map(TerminalText::oneLine).collect(Collectors.joining("\n"));
    }

    public static String oneLine(String text) {
        if (isHarmless(text)) {
            return text;
        }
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

    /// In columns, of which a Chinese character or an emoji takes two and an accent none.
    public static int width(String text) {
        int width = 0;
        for (int i = 0; i < text.length(); ) {
            int codePoint = text.codePointAt(i);
            width += width(codePoint);
            i += Character.charCount(codePoint);
        }
        return width;
    }

    /// As much of its start as fits, with an ellipsis if that is not all.
    public static String cutEnd(String text, int width) {
        return fit(text, 0, width) == text.length() ? text : text.substring(0, fit(text, 0, width - 1)) + "…";
    }

    /// As much of its end as fits, with an ellipsis if that is not all.
    public static String cutStart(String text, int width) {
        return new StringBuilder(cutEnd(new StringBuilder(text).reverse().toString(), width)).reverse().toString();
    }

    /// Breaks a line, at a space where one is near the edge. The last of `mostLines` is cut.
    public static List<String> wrap(String text, int width, int mostLines) {
        List<String> lines = new ArrayList<>();
        int start = 0;
        for (int end = fit(text, 0, width);
                end < text.length() && lines.size() < mostLines - 1;
                end = fit(text, start, width)) {
            int space = text.substring(start, end + 1).lastIndexOf(' ');
            boolean atSpace = space > (end - start) / 2;
            end = atSpace ? start + space : Math.max(end, text.offsetByCodePoints(start, 1));
            lines.add(text.substring(start, end));
            start = atSpace ? end + 1 : end;
        }
        lines.add(cutEnd(text.substring(start), width));
        return lines;
    }

    private static boolean isHarmless(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (isObeyed(text.charAt(i))) {
                return false;
            }
        }
        return true;
    }

    /// Where the text from `start` passes the width, or ends.
    private static int fit(String text, int start, int width) {
        int end = start;
        for (int left = width; end < text.length(); end = text.offsetByCodePoints(end, 1)) {
            left -= width(text.codePointAt(end));
            if (left < 0) {
                break;
            }
        }
        return end;
    }

    /// Latin text leaves JLine's tables unloaded.
    private static int width(int codePoint) {
        return codePoint < 0x300 ? 1 : Math.max(0, WCWidth.wcwidth(codePoint));
    }

    /// Control characters, and Unicode's own ways to break a line or to reverse the text that follows.
    static boolean isObeyed(char c) {
        return Character.isISOControl(c) || (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
    }
}
