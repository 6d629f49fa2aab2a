package dev.weft.cypher.function.text;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.value.ValueText;
import dev.weft.engine.work.Cancellation;

import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/// A regular expression in Java's syntax, as Cypher's are, that gives up when backtracking runs away.
///
/// The matcher reads its text through a meter. Some patterns backtrack without reading, as `(|)(|)(|)x` does at the end
/// of the text, so a *toll* is put before everything that can match nothing: an empty lookahead, which changes no match
/// but makes the matcher ask the meter for the text's length.
public final class BoundedRegex {
    private static final long BASE_STEPS = 10_000_000;
    private static final long STEPS_PER_CHARACTER = 200;
    private static final long STEPS_PER_CHECK = 1 << 16;
    private static final String TOLL = "(?=)";

    private final String source;
    private final Cancellation cancellation;
    private final Matcher matcher;

    /// `(){1000}` takes a thousand steps for one toll, so a toll costs the largest count in the pattern.
    private long tollSteps = 1;

    private long stepsLeft;

    /// When `stepsLeft` falls below this, it is time to look up from the match.
    private long checkpoint;

    public BoundedRegex(String source, Cancellation cancellation) {
        this.cancellation = cancellation;
        this.source = source;
        try {
            // As written first, so that an error points into the user's own text.
            matcher =
                    Pattern.compile(source)
                            .matcher("")
                            .usePattern(Pattern.compile(withTolls()))
                            .useTransparentBounds(true);
        } catch (PatternSyntaxException e) {
            throw new WeftException(
                    ErrorCode.SEMANTIC,
                    "Invalid Regex: %s near index %d of %s."
                            .formatted(e.getDescription(), e.getIndex(), ValueText.brief(source)));
        }
    }

    public boolean matches(String text) {
        return search(text, Matcher::matches);
    }

    /// All that `use` does with the matcher counts as one match.
    public <T> T search(String text, Function<Matcher, T> use) {
        stepsLeft = BASE_STEPS + STEPS_PER_CHARACTER * text.length();
        checkpoint = stepsLeft - STEPS_PER_CHECK;
        try {
            return use.apply(matcher.reset(new Meter(text)));
        } catch (StackOverflowError _) {
            throw tooCostly();
        }
    }

    private String withTolls() {
        StringBuilder tolled = new StringBuilder();
        int classDepth = 0;
        for (int at = 0; at < source.length(); ) {
            char next = source.charAt(at);
            int end = tokenEnd(at);
            if (next == '[') {
                classDepth++;
            } else if (classDepth > 0) {
                classDepth -= next == ']' ? 1 : 0;
            } else if (next == '{') {
                tollSteps = Math.max(tollSteps, countAt(end));
            } else if ("(|^$".indexOf(next) >= 0 || isZeroWidthEscape(at)) {
                tolled.append(TOLL);
            }
            tolled.append(source, at, end);
            at = end;
        }
        return tolled.toString();
    }

    /// A token takes in the characters that lose their meaning after it.
    private int tokenEnd(int at) {
        if (source.startsWith("\\Q", at)) {
            int close = source.indexOf("\\E", at + 2);
            return close < 0 ? source.length() : close + 2;
        }
        int length = 1;
        if (source.startsWith("\\c", at) || source.startsWith("[^]", at)) {
            length = 3;
        } else if (source.charAt(at) == '\\' || source.startsWith("[]", at)) {
            length = 2;
        }
        return Math.min(at + length, source.length());
    }

    /// Anchors, and references to groups that may be empty.
    private boolean isZeroWidthEscape(int at) {
        return source.charAt(at) == '\\'
                && at + 1 < source.length()
                && "AbBGZzk123456789".indexOf(source.charAt(at + 1)) >= 0;
    }

    private long countAt(int start) {
        long count = 0;
        for (int at = start; at < source.length() && Character.isDigit(source.charAt(at)); at++) {
            count = Math.min(Integer.MAX_VALUE, count * 10 + Character.digit(source.charAt(at), 10));
        }
        return count;
    }

    private void spend(long steps) {
        stepsLeft -= steps;
        if (stepsLeft < checkpoint) {
            if (stepsLeft < 0) {
                throw tooCostly();
            }
            cancellation.check();
            checkpoint = Math.max(0, stepsLeft - STEPS_PER_CHECK);
        }
    }

    private WeftException tooCostly() {
        return new WeftException(
                ErrorCode.SEMANTIC,
                "The regular expression "
                        + ValueText.brief(source)
                        + " backtracks too much on this text. Avoid nested repeats such as (a+)+, and write [ab]* for (a|b)*.");
    }

    private final class Meter implements CharSequence {
        private final String text;

        Meter(String text) {
            this.text = text;
        }

        @Override
        public char charAt(int index) {
            spend(1);
            return text.charAt(index);
        }

        @Override
        public int length() {
            spend(tollSteps);
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.subSequence(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
