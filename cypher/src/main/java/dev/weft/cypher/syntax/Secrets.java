package dev.weft.cypher.syntax;

import static dev.weft.cypher.grammar.CypherLexer.*;

import dev.weft.cypher.grammar.CypherLexer;

import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Takes the secrets out of statements that are to be shown or kept: the passwords in commands on users, and the
/// credentials and query string of a URL.
///
/// It must work on what does not parse, since a mistyped command holds a password too. So after the name in a command
/// on a user, it hides everything but the words that such commands are made of.
public final class Secrets {
    private static final String BLANK = "******";

    private static final Set<String> COMMAND_WORDS =
            Set.of(
                    "SET PASSWORD PLAINTEXT ENCRYPTED FROM TO CHANGE NOT REQUIRED STATUS ACTIVE SUSPENDED IF EXISTS"
                            .split(" ", -1));

    /// Neo4j's earlier way to set passwords. Weft has none of them, and the error quotes the call.
    private static final Set<String> OLD_PROCEDURES = Set.of("CREATEUSER", "CHANGEPASSWORD", "CHANGEUSERPASSWORD");

    /// Spares the lexer most statements.
    private static final Pattern HINT = Pattern.compile("password|(?<!:)user\\b", Pattern.CASE_INSENSITIVE);

    /// Sought in the bare text, since it may be in a statement within a string, or in a string that is never closed.
    private static final Pattern URL =
            Pattern.compile("https?://(?:([^/?#\\s]*)@)?[^?\\s'\"]*+(?:\\?([^\\s'\"]*))?", Pattern.CASE_INSENSITIVE);

    private final String text;
    private final List<? extends Token> tokens;
    private final BitSet hidden = new BitSet();
    private boolean aboutUsers;

    private Secrets(String text, boolean isCypher) {
        this.text = text;
        for (Matcher url = URL.matcher(text); url.find(); ) {
            for (int group = 1; group <= url.groupCount(); group++) {
                if (url.start(group) >= 0) {
                    hidden.set(url.start(group), url.end(group));
                }
            }
        }
        boolean suspect = isCypher && HINT.matcher(text).find();
        tokens = suspect ? new CypherLexer(CharStreams.fromString(text)).getAllTokens() : List.of();
        for (int at = 0; at < tokens.size(); ) {
            int tail = startOfTail(at);
            aboutUsers |= tail >= 0;
            at = tail >= 0 ? hideTail(tail) : at + 1;
        }
    }

    static Secrets in(String statement) {
        return new Secrets(statement, true);
    }

    /// A statement or a script, with stars in place of each secret. One without secrets comes back equal.
    public static String blank(String text) {
        return in(text).blanked();
    }

    /// A statement's parameters: all are blanked for a command on users, and otherwise those named like a password, and
    /// the secrets of the URLs in strings.
    public static Map<String, @Nullable Object> blank(
            String statement, Map<String, ? extends @Nullable Object> parameters) {
        boolean all = !parameters.isEmpty() && in(statement).aboutUsers;
        Map<String, @Nullable Object> shown = new LinkedHashMap<>();
        parameters.forEach(
                (name, value) -> {
                    boolean secret = all || name.toLowerCase(Locale.ROOT).contains("password");
                    shown.put(
                            name,
                            secret
                                    ? BLANK
                                    : value instanceof String string ? new Secrets(string, false).blanked() : value);
                });
        return shown;
    }

    /// Whether a password follows SET and this word.
    static boolean beginsPassword(String word) {
        return word.equals("PASSWORD") || word.equals("PLAINTEXT") || word.equals("ENCRYPTED");
    }

    /// Whether any of these characters is part of a secret.
    boolean hides(int from, int to) {
        return !hidden.get(from, to).isEmpty();
    }

    /// With a star for each hidden character, so that the others keep their places.
    String masked() {
        char[] characters = text.toCharArray();
        hidden.stream().forEach(at -> characters[at] = '*');
        return new String(characters);
    }

    private String blanked() {
        StringBuilder shown = new StringBuilder();
        int copied = 0;
        for (int start = hidden.nextSetBit(0); start >= 0; start = hidden.nextSetBit(copied)) {
            shown.append(text, copied, start).append(BLANK);
            copied = hidden.nextClearBit(start);
        }
        return copied == 0 ? text : shown.append(text, copied, text.length()).toString();
    }

    /// Where the part that may hold a password begins, if a command on a user has its key word here. Otherwise -1.
    private int startOfTail(int at) {
        String word = word(at);
        String before = word(at - 1);
        int next = type(at + 1);
        if (word.equals("USER") && next != EQ) {
            String verb = before.equals("CURRENT") ? word(at - 2) : before;
            boolean named = Tokens.isName(next) || next == PARAMETER;
            return !Set.of("CREATE", "REPLACE", "ALTER").contains(verb) ? -1 : named ? at + 2 : at + 1;
        }
        if (next == LPAREN && OLD_PROCEDURES.contains(word)) {
            return at + 2;
        }
        // Not a variable of that name, as in SET password.hint = …
        boolean variable = next == DOT || next == COLON || next == LBRACKET || next == PLUS_EQ;
        return beginsPassword(word) && before.equals("SET") && !variable ? at + 1 : -1;
    }

    /// Returns where the command ends. After a stray token no quote or semicolon can be trusted, so that is the end of
    /// the text.
    private int hideTail(int from) {
        for (int at = from; at < tokens.size(); at++) {
            int type = type(at);
            if (type == SEMICOLON) {
                return at;
            }
            if (!COMMAND_WORDS.contains(word(at)) && type != PARAMETER) {
                int start = text.offsetByCodePoints(0, tokens.get(at).getStartIndex());
                int end = start + tokens.get(at).getText().length();
                // What touches the closing quote shows that it was meant as a part of the password.
                if (type != STRING || (end < text.length() && " \t\r\n;".indexOf(text.charAt(end)) < 0)) {
                    hidden.set(start, text.length());
                    break;
                }
                hidden.set(start, end);
            }
        }
        return tokens.size();
    }

    private String word(int at) {
        return Tokens.isName(type(at)) ? Tokens.keyword(tokens.get(at)) : "";
    }

    private int type(int at) {
        return at >= 0 && at < tokens.size() ? tokens.get(at).getType() : EOF;
    }
}
