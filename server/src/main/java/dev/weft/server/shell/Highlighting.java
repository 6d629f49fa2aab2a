package dev.weft.server.shell;

import dev.weft.cypher.syntax.Lexeme;

import org.jline.reader.LineReader;
import org.jline.reader.impl.DefaultHighlighter;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStringBuilder;
import org.jline.utils.AttributedStyle;

import java.util.List;
import java.util.Set;

/// Colours what is being typed. It uses only the terminal's own eight colours, which suit its background.
final class Highlighting extends DefaultHighlighter {
    static final AttributedStyle KEYWORD = Screen.BOLD.foreground(AttributedStyle.BLUE);
    static final AttributedStyle LABEL = Screen.PLAIN.foreground(AttributedStyle.YELLOW);
    static final AttributedStyle STRING = Screen.PLAIN.foreground(AttributedStyle.GREEN);
    static final AttributedStyle NUMBER = Screen.PLAIN.foreground(AttributedStyle.MAGENTA);
    static final AttributedStyle PARAMETER = Screen.PLAIN.foreground(AttributedStyle.CYAN);

    /// Keywords that in small letters are nearly always variables.
    private static final Set<String> NOUNS =
            Set.of(
                    "edge", "group", "key", "list", "map", "node", "path", "paths", "point", "rel", "role", "row",
                    "rows", "start", "status", "text", "time", "user", "value", "vector");

    @Override
    public AttributedString highlight(LineReader reader, String buffer) {
        // JLine marks a search's match and a selection, and spells out control characters.
        boolean special =
                reader.getSearchTerm() != null
                        || reader.getRegionActive() != LineReader.RegionType.NONE
                        || buffer.chars().anyMatch(c -> Character.isISOControl(c) && c != '\n' && c != '\t');
        return special ? super.highlight(reader, buffer) : paint(buffer);
    }

    static AttributedString paint(String text) {
        List<Lexeme> tokens = Lexeme.scan(text);
        List<Role> roles = Role.ofEach(tokens);
        var painted = new AttributedStringBuilder();
        int end = 0;
        for (int i = 0; i < tokens.size(); i++) {
            Lexeme token = tokens.get(i);
            appendGap(text.substring(end, token.start()), painted);
            painted.append(token.text(), style(token, roles.get(i)));
            end = token.end();
        }
        appendGap(text.substring(end), painted);
        return painted.toAttributedString();
    }

    private static void appendGap(String gap, AttributedStringBuilder painted) {
        painted.append(gap, gap.isBlank() ? Screen.PLAIN : Screen.FAINT);
    }

    private static AttributedStyle style(Lexeme token, Role role) {
        return switch (token.kind()) {
            case KEYWORD, NAME -> {
                if (role.isName()) {
                    yield LABEL;
                }
                yield token.kind() == Lexeme.Kind.KEYWORD && role == Role.OTHER && !NOUNS.contains(token.text())
                        ? KEYWORD
                        : Screen.PLAIN;
            }
            case PARAMETER -> PARAMETER;
            case NUMBER -> NUMBER;
            case STRING -> STRING;
            case UNCLOSED -> token.text().startsWith("/") ? Screen.FAINT : STRING;
            case SYMBOL -> Screen.PLAIN;
        };
    }
}
