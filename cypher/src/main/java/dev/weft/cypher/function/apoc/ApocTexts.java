package dev.weft.cypher.function.apoc;

import dev.weft.cypher.function.Call;
import dev.weft.cypher.function.Family;
import dev.weft.cypher.function.Sizes;
import dev.weft.cypher.function.text.BoundedRegex;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.value.EditDistance;
import dev.weft.engine.value.ValueText;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// `apoc.text.*`.
final class ApocTexts {
    private static final String TEXT = "(text :: STRING) :: STRING";
    private static final String TWO_TEXTS = "(text1 :: STRING, text2 :: STRING) :: ";
    private static final String PADDING = "(text :: STRING, count :: INTEGER, delimiter? :: STRING) :: STRING";

    /// Apart, so that it is compiled only when it is used.
    private static final class Cleaning {
        static final Pattern UNWANTED = Pattern.compile("[^\\p{L}\\p{N}]");
    }

    private ApocTexts() {}

    static void declare(Family family) {
        family.add(
                "apoc.text.join",
                "(texts :: LIST<STRING>, delimiter :: STRING) :: STRING",
                "The texts with a delimiter between them. A null is written `null`.",
                ApocTexts::join);
        family.add(
                "apoc.text.split",
                "(text :: STRING, regex :: STRING, limit? :: INTEGER) :: LIST<STRING>",
                "The parts between the matches of a regular expression: at most `limit`, or all if it is negative. The default, 0, drops the empty ones at the end.",
                call -> search(call, matcher -> split(call.text(0), matcher, call.count() > 2 ? call.integer(2) : 0)));
        for (String name : List.of("replace", "regreplace")) {
            family.add(
                    "apoc.text." + name,
                    "(text :: STRING, regex :: STRING, replacement :: STRING) :: STRING",
                    "Replaces each match of a regular expression. `$1` stands for its first group.",
                    call -> search(call, matcher -> replace(call, matcher)));
        }
        family.add(
                        "apoc.text.regexGroups",
                        "(text :: STRING, regex :: STRING) :: LIST<ANY>",
                        "A list for each match of a regular expression: the match, and then its groups. Null has no matches.",
                        call ->
                                call.nullable(0) == null || call.nullable(1) == null
                                        ? List.of()
                                        : search(call, ApocTexts::groups))
                .seeingNulls();
        family.add(
                "apoc.text.clean",
                TEXT,
                "Only the letters and digits, in lower case and without accents. Umlauts are spelled out.",
                call -> clean(call.text(0)));
        family.add(
                "apoc.text.capitalize",
                TEXT,
                "The text with a capital first letter.",
                call -> capitalize(call.text(0)));
        family.add(
                "apoc.text.capitalizeAll",
                TEXT,
                "The text with a capital at the start and after each space, and no space at its ends.",
                call ->
                        Stream.of(call.text(0).split(" ", -1))
                                .map(ApocTexts::capitalize)
                                .collect(Collectors.joining(" "))
                                .trim());
        family.add(
                "apoc.text.lpad",
                PADDING,
                "The text, filled up on the left to a length with spaces or a character.",
                call -> padding(call) + call.text(0));
        family.add(
                "apoc.text.rpad",
                PADDING,
                "Like `apoc.text.lpad`, on the right.",
                call -> call.text(0) + padding(call));
        for (String name : List.of("distance", "levenshteinDistance")) {
            family.add(
                    "apoc.text." + name,
                    TWO_TEXTS + "INTEGER",
                    "How many insertions, deletions and replacements turn one text into the other.",
                    ApocTexts::distance);
        }
        family.add(
                "apoc.text.levenshteinSimilarity",
                TWO_TEXTS + "FLOAT",
                "1, less that distance as a share of the longer text.",
                call -> {
                    double longer = Math.max(1, Math.max(call.text(0).length(), call.text(1).length()));
                    return (longer - distance(call)) / longer;
                });
    }

    private static String join(Call call) {
        StringJoiner joined = new StringJoiner(call.text(1));
        for (Object element : ApocLists.elements(call, 0)) {
            String text = element == null ? "null" : ValueText.scalar(element);
            if (text == null) {
                throw call.mismatch(0, "a LIST of strings");
            }
            Sizes.checkText(joined.add(text).length());
        }
        return joined.toString();
    }

    private static Object search(Call call, Function<Matcher, Object> use) {
        return call.compiled(1, BoundedRegex.class, regex -> new BoundedRegex(regex, call.context().cancellation()))
                .search(call.text(0), use);
    }

    /// As `String.split` does, which has no bound on its steps.
    private static List<String> split(String text, Matcher matcher, long limit) {
        List<String> parts = new ArrayList<>();
        int start = 0;
        while (parts.size() + 1 != limit && matcher.find()) {
            if (matcher.end() > 0) {
                Sizes.checkList(parts.size() + 1L);
                parts.add(text.substring(start, matcher.start()));
                start = matcher.end();
            }
        }
        parts.add(text.substring(start));
        while (limit == 0 && start > 0 && !parts.isEmpty() && parts.getLast().isEmpty()) {
            parts.removeLast();
        }
        return parts;
    }

    private static String replace(Call call, Matcher matcher) {
        StringBuilder replaced = new StringBuilder();
        try {
            while (matcher.find()) {
                matcher.appendReplacement(replaced, call.text(2));
                Sizes.checkText(replaced.length());
            }
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw call.failure(
                    ErrorCode.ARGUMENT, e.getMessage() + ". In the replacement, write \\\\$ for a dollar sign.");
        }
        return matcher.appendTail(replaced).toString();
    }

    private static List<?> groups(Matcher matcher) {
        List<List<?>> matches = new ArrayList<>();
        while (matcher.find()) {
            Sizes.checkList((matches.size() + 1L) * (matcher.groupCount() + 1));
            matches.add(IntStream.rangeClosed(0, matcher.groupCount()).mapToObj(matcher::group).toList());
        }
        return matches;
    }

    private static String clean(String text) {
        String spelledOut =
                text.toLowerCase(Locale.ROOT)
                        .replace("ä", "ae")
                        .replace("ö", "oe")
                        .replace("ü", "ue")
                        .replace("ß", "ss");
        return Cleaning.UNWANTED.matcher(Normalizer.normalize(spelledOut, Normalizer.Form.NFD)).replaceAll("");
    }

    private static String capitalize(String text) {
        int end = text.isEmpty() ? 0 : text.offsetByCodePoints(0, 1);
        return text.substring(0, end).toUpperCase(Locale.ROOT) + text.substring(end);
    }

    private static String padding(Call call) {
        int filler = call.text(2, " ").codePoints().findFirst().orElse(' ');
        int length = call.text(0).length();
        return Character.toString(filler).repeat(Sizes.checkText(Math.max(call.integer(1), length)) - length);
    }

    private static long distance(Call call) {
        return EditDistance.between(call.text(0), call.text(1), false, call.context().cancellation()::check);
    }
}
