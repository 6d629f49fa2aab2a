package dev.weft.cypher.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.cypher.eval.TestContext;
import dev.weft.cypher.function.library.Functions;
import dev.weft.engine.column.Column;

import org.junit.jupiter.api.Test;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Holds the functions that work on UTF-8 to what `String` does.
class TextModelTest {
    private static final int ROWS = 3000;
    private static final List<String> PIECES =
            List.of("a", "b", "ab", "Z", " ", "\t", "é", "ß", "李", "\u2003", "😀", "abcdefgh");

    private final SplittableRandom random = new SplittableRandom(1);

    @Test
    void parts() {
        check("size", row -> (long) characters(row[0]).size(), this::text);
        check("left", row -> part(row[0], 0, (Long) row[1]), this::text, this::count);
        check(
                "right",
                row -> part(row[0], Math.max(0, characters(row[0]).size() - (Long) row[1]), 99),
                this::text,
                this::count);
        check("substring", row -> part(row[0], (Long) row[1], 999), this::text, this::count);
        check("substring", row -> part(row[0], (Long) row[1], (Long) row[2]), this::text, this::count, this::count);
    }

    @Test
    void trimming() {
        check("trim", row -> ((String) row[0]).strip(), this::text);
        check("ltrim", row -> ((String) row[0]).stripLeading(), this::text);
        check("rtrim", row -> ((String) row[0]).stripTrailing(), this::text);
        check(
                "btrim",
                row -> ((String) row[0]).replaceAll("^[#%1$s]+|[#%1$s]+\\z".formatted(row[1]), ""),
                this::text,
                this::text);
    }

    @Test
    void searching() {
        check("CONTAINS", row -> ((String) row[0]).contains((String) row[1]), this::text, this::shortText);
        check("ENDS WITH", row -> ((String) row[0]).endsWith((String) row[1]), this::text, this::shortText);
        check(
                "replace",
                row -> replace((String) row[0], (String) row[1], (String) row[2]),
                this::text,
                this::shortText,
                this::shortText);
        check("split", row -> split((String) row[0], (String) row[1]), this::text, this::shortText);
    }

    @Test
    void theCaseOfEveryCharacter() {
        Column texts = new Column();
        IntStream.range(0, 0x1F000)
                .filter(
                        character ->
                                Character.isDefined(character) && Character.getType(character) != Character.SURROGATE)
                .forEach(character -> texts.append("aB" + Character.toString(character).repeat(4)));
        compare("toLower", row -> ((String) row[0]).toLowerCase(Locale.ROOT), texts);
        compare("toUpper", row -> ((String) row[0]).toUpperCase(Locale.ROOT), texts);
    }

    private void check(String name, Function<Object[], Object> model, Supplier<?>... parameters) {
        Column[] arguments = new Column[parameters.length];
        Arrays.setAll(
                arguments,
                i ->
                        Column.of(
                                Stream.generate(() -> random.nextInt(20) == 0 ? null : parameters[i].get())
                                        .limit(ROWS)
                                        .toArray()));
        compare(name, model, arguments);
    }

    private static void compare(String name, Function<Object[], Object> model, Column... arguments) {
        Column out = new Column();
        Functions.find(name).newKernel(new TestContext().functions()).apply(arguments, arguments[0].size(), out);
        assertThat(out.size()).isEqualTo(arguments[0].size());
        for (int i = 0; i < out.size(); i++) {
            int row = i;
            List<Object> values = Arrays.stream(arguments).map(argument -> argument.get(row)).toList();
            assertThat(out.get(row))
                    .as("%s of %s", name, values)
                    .isEqualTo(values.contains(null) ? null : model.apply(values.toArray()));
        }
    }

    private static List<String> characters(Object text) {
        return ((String) text).codePoints().mapToObj(Character::toString).toList();
    }

    private static String part(Object text, long skipped, long taken) {
        return characters(text).stream().skip(skipped).limit(taken).collect(Collectors.joining());
    }

    private static String replace(String text, String search, String replacement) {
        return search.isEmpty()
                ? replacement
                        + characters(text).stream()
                                .map(character -> character + replacement)
                                .collect(Collectors.joining())
                : text.replace(search, replacement);
    }

    private static List<String> split(String text, String delimiter) {
        return delimiter.isEmpty() && !text.isEmpty()
                ? characters(text)
                : List.of(text.split(Pattern.quote(delimiter), -1));
    }

    private String text() {
        return pieces(random.nextInt(10));
    }

    private String shortText() {
        return pieces(random.nextInt(3));
    }

    private String pieces(int count) {
        return random.ints(count, 0, PIECES.size()).mapToObj(PIECES::get).collect(Collectors.joining());
    }

    private long count() {
        return random.nextInt(20);
    }
}
