package dev.weft.cypher.syntax;

import static dev.weft.cypher.grammar.CypherLexer.*;

import dev.weft.cypher.grammar.CypherLexer;

import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/// Takes the secrets out of statements that are to be shown or kept: the passwords in commands on users, and the
/// credentials and query string of a URL.
///
/// It must work on what does not parse, since a mistyped command holds a password too. So after the name in a command
/// on a user, it hides everything but the words that such commands are made of.
public final class Secrets {
    private static final String BLANK = "******";

    private static final Set<String> COMMAND_WORDS =
            Set.of(
                    "SET",
                    "PASSWORD",
                    "PLAINTEXT",
                    "ENCRYPTED",
                    "FROM",
                    "TO",
                    "CHANGE",
                    "NOT",
                    "REQUIRED",
                    "STATUS",
                    "ACTIVE",
                    "SUSPENDED",
                    "IF",
                    "EXISTS",
                    "HOME",
                    "DATABASE",
                    "REMOVE");

    /// Neo4j's earlier way to set passwords. Weft has none of them, and the error quotes the call.
    private static final Set<String> OLD_PROCEDURES = Set.of("CREATEUSER", "CHANGEPASSWORD", "CHANGEUSERPASSWORD");

    /// Spares the lexer most statements.
    private static final Pattern HINT = Pattern.compile("password|(?<!:)user\\b|://", Pattern.CASE_INSENSITIVE);

    private static final Pattern URL =
            Pattern.compile("https?://(?:([^/?#]*)@)?[^?]*+(?:\\?(.*))?", Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

    /// In code points, with `end` outside it.
    private record Range(int start, int end) {}

    private final int[] characters;
    private final List<? extends Token> tokens;
    private final List<Range> hidden = new ArrayList<>();
    private boolean aboutUsers;

    Secrets(String text) {
        boolean suspect = HINT.matcher(text).find();
        characters = suspect ? text.codePoints().toArray() : new int[0];
        tokens = suspect ? new CypherLexer(CharStreams.fromString(text)).getAllTokens() : List.of();
        for (int at = 0; at < tokens.size(); ) {
            int tail = startOfTail(at);
            if (tail < 0) {
                hideInUrl(tokens.get(at++));
            } else {
                aboutUsers = true;
                at = hideTail(tail);
            }
        }
    }

    /// A statement or a script, with stars in place of each secret. One without secrets comes back equal.
    public static String blank(String text) {
        Secrets secrets = new Secrets(text);
        return secrets.hidden.isEmpty() ? text : secrets.render(false);
    }

    /// A statement's parameters: all are blanked for a command on users, and otherwise those named like a password, and
    /// the secrets of those that are URLs.
    public static Map<String, @Nullable Object> blank(
            String statement, Map<String, ? extends @Nullable Object> parameters) {
        boolean all = !parameters.isEmpty() && new Secrets(statement).aboutUsers;
        Map<String, @Nullable Object> shown = new LinkedHashMap<>();
        parameters.forEach(
                (name, value) -> {
                    boolean secret = all || name.toLowerCase(Locale.ROOT).contains("password");
                    shown.put(name, secret ? BLANK : value instanceof String text ? blankUrl(text) : value);
                });
        return shown;
    }

    /// Whether the text has a secret at an offset in code points.
    boolean hides(int offset) {
        return hidden.stream().anyMatch(range -> offset >= range.start() && offset < range.end());
    }

    /// Whether a password follows SET and this word.
    static boolean beginsPassword(String word) {
        return word.equals("PASSWORD") || word.equals("PLAINTEXT") || word.equals("ENCRYPTED");
    }

    boolean isEmpty() {
        return hidden.isEmpty();
    }

    /// @param inPlace keeps every other character at its line and column
    String render(boolean inPlace) {
        StringBuilder shown = new StringBuilder();
        int copied = 0;
        for (Range range : hidden) {
            shown.append(between(copied, range.start()));
            shown.append(
                    inPlace
                            ? between(range.start(), range.end())
                                    .chars()
                                    .mapToObj(c -> c == '\n' ? "\n" : "*")
                                    .collect(Collectors.joining())
                            : BLANK);
            copied = range.end();
        }
        return shown.append(between(copied, characters.length)).toString();
    }

    /// Where the part that may hold a password begins, if a command on a user has its key word here. Otherwise -1.
    private int startOfTail(int at) {
        String word = word(at);
        String before = word(at - 1);
        int next = type(at + 1);
        boolean edits = Set.of("CREATE", "REPLACE", "ALTER").contains(before.equals("CURRENT") ? word(at - 2) : before);
        if (word.equals("USER") && next != EQ && edits) {
            return Tokens.isName(next) || next == PARAMETER ? at + 2 : at + 1;
        }
        if (next == LPAREN && OLD_PROCEDURES.contains(word)) {
            return at + 2;
        }
        // Not a variable of that name, as in SET password.hint = …
        boolean variable = next == DOT || next == COLON || next == LBRACKET || next == PLUS_EQ;
        return beginsPassword(word) && before.equals("SET") && !variable ? at + 1 : -1;
    }

    /// Returns where the command ends. After a stray quote no semicolon can be trusted to end it.
    private int hideTail(int from) {
        boolean wellFormed = true;
        boolean hiding = false;
        for (int at = from; at < tokens.size(); at++) {
            Token token = tokens.get(at);
            int type = token.getType();
            if (type == SEMICOLON && wellFormed) {
                return at;
            }
            boolean harmless = wellFormed && (COMMAND_WORDS.contains(word(at)) || (type == PARAMETER && !hiding));
            if (!harmless) {
                wellFormed &= type == STRING;
                int start = hiding ? hidden.removeLast().start() : token.getStartIndex();
                hidden.add(new Range(start, wellFormed ? token.getStopIndex() + 1 : characters.length));
            }
            hiding = !harmless;
        }
        return tokens.size();
    }

    private void hideInUrl(Token token) {
        if (token.getType() == STRING) {
            String quoted = token.getText();
            int offset = token.getStartIndex() + 1;
            for (Range range : secretsOfUrl(quoted.substring(1, quoted.length() - 1))) {
                hidden.add(new Range(offset + range.start(), offset + range.end()));
            }
        }
    }

    private static List<Range> secretsOfUrl(String text) {
        Matcher url = URL.matcher(text);
        List<Range> ranges = new ArrayList<>();
        for (int group = url.matches() ? 1 : 3; group <= 2; group++) {
            if (url.start(group) >= 0) {
                ranges.add(new Range(text.codePointCount(0, url.start(group)), text.codePointCount(0, url.end(group))));
            }
        }
        return ranges;
    }

    private static String blankUrl(String text) {
        StringBuilder shown = new StringBuilder(text);
        for (Range range : secretsOfUrl(text).reversed()) {
            shown.replace(text.offsetByCodePoints(0, range.start()), text.offsetByCodePoints(0, range.end()), BLANK);
        }
        return shown.toString();
    }

    private String word(int at) {
        return Tokens.isName(type(at)) ? Tokens.keyword(tokens.get(at)) : "";
    }

    private int type(int at) {
        return at >= 0 && at < tokens.size() ? tokens.get(at).getType() : Token.EOF;
    }

    private String between(int start, int end) {
        return new String(characters, start, end - start);
    }
}
