package dev.weft.importer.parse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;

import org.agrona.collections.IntArrayList;
import org.junit.jupiter.api.Test;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/// Holds each parser to the JDK's, on good spellings and on ones with a character changed.
class ParsersTest {
    private static final int ROWS = 40_000;
    private static final int BATCH_ROWS = 20;
    private static final String STRAYS = "0123456789+-.eE:T /dxé";
    private static final Pattern INTEGER = Pattern.compile("[+-]?\\d{1,19}");
    private static final Pattern FLOAT = Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?");
    private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");
    private static final Pattern TIME = Pattern.compile("\\d\\d:\\d\\d(:\\d\\d(\\.\\d{1,9})?)?");
    private static final Pattern ZONED_TIME = Pattern.compile(TIME + "(Z|[+-]\\d\\d(:?\\d\\d)?)?");
    private static final Pattern DATE_TIME = Pattern.compile(DATE + "(T" + TIME + ")?");
    private static final Pattern ZONED_DATE_TIME = Pattern.compile(DATE + "(T" + ZONED_TIME + ")?");
    private static final DateTimeFormatter ANY_OFFSET =
            new DateTimeFormatterBuilder()
                    .append(DateTimeFormatter.ISO_LOCAL_TIME)
                    .appendPattern("[XXX][XX][X]")
                    .parseDefaulting(ChronoField.OFFSET_SECONDS, 0)
                    .toFormatter()
                    .withResolverStyle(ResolverStyle.STRICT);

    private final SplittableRandom random = new SplittableRandom(1);

    private interface ColumnParser {
        void parse(Column text, Column parsed, IntArrayList notPlain);
    }

    @Test
    void integers() {
        check(IntegerParser::parse, () -> pick("", "", "", "-", "+") + digits(20), INTEGER, Long::valueOf);
        check(IntegerParser::parse, () -> digits(8), INTEGER, Long::valueOf);
    }

    @Test
    void floats() {
        check(FloatParser::parse, () -> digits(5) + pick(".", ".", "") + digits(4), FLOAT, Double::valueOf);
        check(
                FloatParser::parse,
                () -> pick("", "-", "+") + digits(12) + "." + digits(12) + pick("", "", "e" + digits(3), "E-12"),
                FLOAT,
                Double::valueOf);
    }

    @Test
    void theLongestIntegers() {
        check(IntegerParser::parse, () -> Long.toString(random.nextLong()), INTEGER, Long::valueOf);
        check(IntegerParser::parse, () -> "92233720368547758" + digits(2), INTEGER, Long::valueOf);
    }

    @Test
    void floatsOfFullPrecision() {
        check(FloatParser::parse, () -> Double.toString(random.nextDouble(-1000, 1000)), FLOAT, Double::valueOf);
        // Many of these lie exactly halfway between two doubles.
        check(
                FloatParser::parse,
                () -> random.nextLong(1L << 51, 1L << 55) + pick("", ".0", ".5", ".25", ".75"),
                FLOAT,
                Double::valueOf);
    }

    @Test
    void dates() {
        check(iso(ColumnKind.DATE), this::date, DATE, LocalDate::parse);
    }

    @Test
    void localDateTimes() {
        check(
                iso(ColumnKind.LOCAL_DATE_TIME),
                () -> date() + pick("", "T" + time(), "T" + time()),
                DATE_TIME,
                text -> LocalDateTime.parse(withTime(text)));
    }

    @Test
    void times() {
        check(iso(ColumnKind.LOCAL_TIME), this::time, TIME, LocalTime::parse);
        check(
                iso(ColumnKind.ZONED_TIME),
                () -> time() + offset(),
                ZONED_TIME,
                text -> OffsetTime.parse(text, ANY_OFFSET));
    }

    @Test
    void zonedDateTimes() {
        check(
                iso(ColumnKind.ZONED_DATE_TIME),
                () -> date() + pick("", "T" + time(), "T" + time()) + offset(),
                ZONED_DATE_TIME,
                text ->
                        OffsetTime.parse(withTime(text).substring(11), ANY_OFFSET)
                                .atDate(LocalDate.parse(text.substring(0, 10)))
                                .toZonedDateTime());
    }

    private static ColumnParser iso(ColumnKind kind) {
        return (text, parsed, notPlain) -> IsoDateParser.parse(text, kind, parsed, notPlain);
    }

    private static String withTime(String dateTime) {
        return dateTime.contains("T") ? dateTime : dateTime + "T00:00";
    }

    private String offset() {
        String hours = pick("+", "-") + "%02d".formatted(random.nextInt(20));
        return pick("", "Z", hours, hours + pick("", ":") + pick("00", "30", "59", "60"));
    }

    private void check(ColumnParser parser, Supplier<String> texts, Pattern plain, Function<String, Object> oracle) {
        Column text = new Column();
        Column parsed = new Column();
        for (int done = 0; done < ROWS; done += BATCH_ROWS) {
            text.clear();
            for (int row = 0; row < BATCH_ROWS; row++) {
                text.append(random.nextInt(30) == 0 ? null : sometimesDamaged(texts.get()));
            }
            IntArrayList notPlain = new IntArrayList();
            parser.parse(text, parsed, notPlain);
            for (int row = 0; row < text.size(); row++) {
                String spelling = (String) text.get(row);
                Object actual = notPlain.containsInt(row) ? "not plain" : parsed.get(row);
                assertThat(actual).as(spelling).isEqualTo(spelling == null ? null : expected(spelling, plain, oracle));
            }
        }
    }

    private static Object expected(String spelling, Pattern plain, Function<String, Object> oracle) {
        try {
            return plain.matcher(spelling).matches() ? oracle.apply(spelling) : "not plain";
        } catch (DateTimeException | NumberFormatException e) {
            return "not plain";
        }
    }

    private String sometimesDamaged(String text) {
        if (text.isEmpty() || random.nextInt(5) > 0) {
            return text;
        }
        int at = random.nextInt(text.length());
        return text.substring(0, at)
                + STRAYS.charAt(random.nextInt(STRAYS.length()))
                + text.substring(at + random.nextInt(2));
    }

    private String date() {
        return "%04d-%02d-%02d".formatted(random.nextInt(10_000), random.nextInt(14), random.nextInt(33));
    }

    private String time() {
        String second = ":%02d".formatted(random.nextInt(61));
        return "%02d:%02d".formatted(random.nextInt(25), random.nextInt(61))
                + pick("", second, second + "." + digits(10));
    }

    private String digits(int most) {
        return random.ints(random.nextInt(most + 1), 0, 10).mapToObj(String::valueOf).collect(Collectors.joining());
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
