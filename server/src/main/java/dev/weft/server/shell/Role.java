package dev.weft.server.shell;

import dev.weft.cypher.syntax.Lexeme;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/// What a word would be at some place in a statement. The text is unfinished, so this goes by the tokens before it.
enum Role {
    LABEL,
    TYPE,
    /// After a dot: a property, or the rest of the name of a function or procedure.
    MEMBER,
    /// Before the colon in a map.
    KEY,
    PROCEDURE,
    /// A keyword, a variable or a function.
    OTHER;

    private enum Bracket {
        RELATIONSHIP,
        MAP,
        OTHER
    }

    private static final Set<String> BEFORE_SUBQUERY = Set.of("CALL", "EXISTS", "COUNT", "COLLECT", ")");

    /// One for each token, and one for what would follow the last.
    static List<Role> ofEach(List<Lexeme> tokens) {
        List<Role> roles = new ArrayList<>(List.of(OTHER));
        Deque<Bracket> open = new ArrayDeque<>();
        for (int i = 0; i < tokens.size(); i++) {
            String text = tokens.get(i).text().toUpperCase(Locale.ROOT);
            String before = i == 0 ? "" : tokens.get(i - 1).text().toUpperCase(Locale.ROOT);
            Role roleBefore = i == 0 ? OTHER : roles.get(i - 1);
            switch (text) {
                case "(" -> open.push(Bracket.OTHER);
                case "[" -> open.push(before.equals("-") ? Bracket.RELATIONSHIP : Bracket.OTHER);
                case "{" -> open.push(BEFORE_SUBQUERY.contains(before) ? Bracket.OTHER : Bracket.MAP);
                case ")", "]", "}" -> open.poll();
                case ";" -> open.clear();
                default -> {}
            }
            roles.add(
                    switch (text) {
                        case "." -> MEMBER;
                        case "CALL" -> roles.get(i) == OTHER ? PROCEDURE : OTHER;
                        case "{", "," -> open.peek() == Bracket.MAP ? KEY : OTHER;
                        case ":" ->
                                open.peek() == Bracket.MAP && roleBefore == KEY
                                        ? OTHER
                                        : open.peek() == Bracket.RELATIONSHIP ? TYPE : LABEL;
                        case "|", "&" -> roleBefore.isName() ? roleBefore : OTHER;
                        case "!" -> roles.get(i);
                        default -> OTHER;
                    });
        }
        return roles;
    }

    boolean isName() {
        return this == LABEL || this == TYPE;
    }
}
