package dev.weft.cypher.syntax;

import static java.util.regex.Pattern.CASE_INSENSITIVE;

import dev.weft.cypher.syntax.Lexeme.Kind;

import org.jspecify.annotations.Nullable;

import java.util.AbstractList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/// Takes the secrets out of statements that are to be shown or kept: the passwords in commands on users, the strings
/// that are named as passwords, and the credentials and query string of a URL.
///
/// It must work on what does not parse, since a mistyped command holds a password too. So after the name in a command
/// on a user, it hides everything but the words that such commands are made of.
public final class Secrets {
    private static final String BLANK = "******";
    private static final Lexeme NOTHING = new Lexeme(Kind.SYMBOL, 0, "");

    private static final Set<String> COMMAND_WORDS =
            Set.of(
                    "SET PASSWORD PLAINTEXT ENCRYPTED FROM TO CHANGE NOT REQUIRED STATUS ACTIVE SUSPENDED IF EXISTS"
                            .split(" ", -1));

    /// Neo4j's earlier way to set passwords. Weft has none of them, and the error quotes the call.
    private static final Set<String> OLD_PROCEDURES = Set.of("CREATEUSER", "CHANGEPASSWORD", "CHANGEUSERPASSWORD");

    /// Spares the lexer most statements.
    private static final Pattern HINT = Pattern.compile("password|(?<!:)user\\b", CASE_INSENSITIVE);

    /// Within a string, which may hold a statement or JSON, what is quoted after this is a secret.
    private static final Pattern INNER_HINT =
            Pattern.compile("password|(?:create|replace|alter)\\s+user\\b", CASE_INSENSITIVE);

    private static final Pattern QUOTE = Pattern.compile("['\"]");
    private static final Pattern PARAMETER = Pattern.compile("\\$`?((?<=`)[^`$]++|[\\p{L}\\p{N}_]++)");

    /// Sought in the bare text, since it may be in a statement within a string, or in a string that is never closed.
    private static final Pattern URL =
            Pattern.compile("https?://(?:([^/?#\\s]*)@)?[^?\\s'\"]*+(?:\\?([^\\s'\"]*))?", CASE_INSENSITIVE);

    private final String text;
    private final List<Lexeme> tokens;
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
        if (!isCypher) {
            hideWithinString(0, text.length());
        }
        tokens = isCypher && HINT.matcher(text).find() ? Lexeme.scan(text) : List.of();
        for (int at = 0; at < tokens.size(); ) {
            hideIfString(at);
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

    /// What a history may keep of some input. That is nothing if a command such as `:param` gives a text, since nothing
    /// tells whether that is a password.
    public static String forHistory(String input) {
        boolean givesText =
                Scripts.split(input).stream()
                        .filter(piece -> piece.startsWith(":") && !piece.startsWith(":source"))
                        .flatMap(command -> Lexeme.scan(command).stream())
                        .anyMatch(
                                token ->
                                        token.kind() == Kind.STRING
                                                || token.kind() == Kind.UNCLOSED
                                                || namesPassword(token.text()));
        return givesText ? "" : blank(input);
    }

    /// Values by their names, without those named like a password or the secrets in strings, at any depth.
    public static Map<String, @Nullable Object> blank(Map<?, ?> values) {
        return blank(values, _ -> true);
    }

    /// A statement's parameters. Those of a command on users are all blanked. So is any that the statement does not
    /// use, since a shell sends all that it has with each statement.
    public static Map<String, @Nullable Object> blank(String statement, Map<?, ?> parameters) {
        Set<String> shown =
                parameters.isEmpty() || in(statement).aboutUsers
                        ? Set.of()
                        : PARAMETER.matcher(statement).results().map(use -> use.group(1)).collect(Collectors.toSet());
        return blank(parameters, shown::contains);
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

    private static Map<String, @Nullable Object> blank(Map<?, ?> values, Predicate<String> mayShow) {
        Map<String, @Nullable Object> shown = new LinkedHashMap<>();
        values.forEach(
                (key, value) -> {
                    String name = key.toString();
                    shown.put(name, mayShow.test(name) && !namesPassword(name) ? blankValue(value) : BLANK);
                });
        return shown;
    }

    private static @Nullable Object blankValue(@Nullable Object value) {
        return switch (value) {
            case String string -> new Secrets(string, false).blanked();
            case Map<?, ?> map -> blank(map);
            // A view, as a list may hold a whole batch of rows that nobody will look at.
            case List<?> list ->
                    new AbstractList<@Nullable Object>() {
                        @Override
                        public @Nullable Object get(int index) {
                            return blankValue(list.get(index));
                        }

                        @Override
                        public int size() {
                            return list.size();
                        }
                    };
            case null, default -> value;
        };
    }

    private static boolean namesPassword(String name) {
        return name.toLowerCase(Locale.ROOT).contains("password");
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

    private void hideIfString(int at) {
        Lexeme string = token(at);
        if (string.kind() != Kind.STRING && string.kind() != Kind.UNCLOSED) {
            return;
        }
        if ((token(at - 1).is(":") || token(at - 1).is("=")) && namesPassword(word(at - 2))) {
            hidden.set(string.start(), string.end());
        } else {
            hideWithinString(string.start() + 1, string.kind() == Kind.STRING ? string.end() - 1 : string.end());
        }
    }

    private void hideWithinString(int from, int to) {
        Matcher inner = INNER_HINT.matcher(text).region(from, to);
        if (inner.find() && inner.region(inner.end(), to).usePattern(QUOTE).find()) {
            hidden.set(inner.end(), to);
        }
    }

    /// Where the part that may hold a password begins, if a command on a user has its key word here. Otherwise -1.
    private int startOfTail(int at) {
        String word = word(at);
        String before = word(at - 1);
        Lexeme next = token(at + 1);
        if (word.equals("USER") && !next.is("=")) {
            String verb = before.equals("CURRENT") ? word(at - 2) : before;
            boolean named = next.isWord() || next.kind() == Kind.PARAMETER;
            return !Set.of("CREATE", "REPLACE", "ALTER").contains(verb) ? -1 : named ? at + 2 : at + 1;
        }
        if (next.is("(") && OLD_PROCEDURES.contains(word)) {
            return at + 2;
        }
        // Not a variable of that name, as in SET password.hint = …
        boolean variable = next.is(".") || next.is(":") || next.is("[") || next.is("+=");
        return beginsPassword(word) && before.equals("SET") && !variable ? at + 1 : -1;
    }

    /// Returns where the command ends. After a stray token no quote or semicolon can be trusted, so that is the end of
    /// the text.
    private int hideTail(int from) {
        for (int at = from; at < tokens.size(); at++) {
            Lexeme token = token(at);
            if (token.is(";")) {
                return at;
            }
            if (!COMMAND_WORDS.contains(word(at)) && token.kind() != Kind.PARAMETER) {
                int end = token.end();
                // What touches the closing quote shows that it was meant as a part of the password.
                if (token.kind() != Kind.STRING || (end < text.length() && " \t\r\n;".indexOf(text.charAt(end)) < 0)) {
                    hidden.set(token.start(), text.length());
                    break;
                }
                hidden.set(token.start(), end);
            }
        }
        return tokens.size();
    }

    private String word(int at) {
        return token(at).isWord() ? token(at).text().toUpperCase(Locale.ROOT) : "";
    }

    private Lexeme token(int at) {
        return at >= 0 && at < tokens.size() ? tokens.get(at) : NOTHING;
    }
}
