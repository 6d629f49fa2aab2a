package dev.weft.cypher.function.apoc;

import dev.weft.cypher.function.Call;
import dev.weft.cypher.function.Family;
import dev.weft.cypher.function.Rule;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.value.ValueText;

import org.jspecify.annotations.Nullable;

import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.Temporal;
import java.util.Locale;
import java.util.TimeZone;
import java.util.concurrent.TimeUnit;

/// `apoc.date.*`, whose times are numbers since 1970 and whose patterns are `SimpleDateFormat`'s, and
/// `apoc.temporal.format`, whose patterns are `DateTimeFormatter`'s.
final class ApocDates {
    private static final String HOW = "unit? :: STRING, format? :: STRING, timezone? :: STRING) :: ";
    private static final String DEFAULTS =
            " The defaults are `ms`, `yyyy-MM-dd HH:mm:ss` and UTC, and null stands for them.";

    private ApocDates() {}

    static void declare(Family family) {
        family.add(
                        "apoc.date.format",
                        "(time :: INTEGER, " + HOW + "STRING",
                        "A number of `ms`, `s`, `m`, `h` or `d` since 1970, as text." + DEFAULTS,
                        checked(
                                call ->
                                        call.nullable(0) == null
                                                ? null
                                                : pattern(call).format(unit(call).toMillis(call.integer(0)))))
                .seeingNulls();
        family.add(
                        "apoc.date.parse",
                        "(time :: STRING, " + HOW + "INTEGER",
                        "The reverse of `apoc.date.format`. A blank text gives null, and a date that does not exist is an error.",
                        checked(ApocDates::parse))
                .seeingNulls();
        family.add(
                "apoc.temporal.format",
                "(temporal :: ANY, format? :: STRING) :: STRING",
                "A date or a time as text, by a pattern or a name such as `iso_date_time`. The default is `yyyy-MM-dd`.",
                checked(
                        call ->
                                call.compiled(call.text(1, "yyyy-MM-dd"), DateTimeFormatter.class, ApocDates::formatter)
                                        .format(call.as(0, Temporal.class, "a date or a time"))));
    }

    private static Rule checked(Rule rule) {
        return call -> {
            try {
                return rule.apply(call);
            } catch (IllegalArgumentException | DateTimeException e) {
                throw call.failure(ErrorCode.ARGUMENT, e.getMessage() + ".");
            }
        };
    }

    private static @Nullable Long parse(Call call) {
        if (text(call, 0, "").isBlank()) {
            return null;
        }
        SimpleDateFormat pattern = pattern(call);
        var parsed = pattern.parse(call.text(0), new ParsePosition(0));
        if (parsed == null) {
            throw call.failure(
                    ErrorCode.ARGUMENT,
                    "%s is no date of the form %s."
                            .formatted(ValueText.brief(call.text(0)), ValueText.brief(pattern.toPattern())));
        }
        return unit(call).convert(parsed.toInstant().toEpochMilli(), TimeUnit.MILLISECONDS);
    }

    private static SimpleDateFormat pattern(Call call) {
        SimpleDateFormat pattern =
                call.compiled(
                        text(call, 2, "yyyy-MM-dd HH:mm:ss"),
                        SimpleDateFormat.class,
                        text -> new SimpleDateFormat(text, Locale.ENGLISH));
        String zone = text(call, 3, "UTC");
        pattern.setTimeZone(TimeZone.getTimeZone(ZoneId.of(zone, ZoneId.SHORT_IDS)));
        pattern.setLenient(false);
        return pattern;
    }

    private static String text(Call call, int index, String fallback) {
        return index >= call.count() || call.nullable(index) == null || call.text(index).isEmpty()
                ? fallback
                : call.text(index);
    }

    private static DateTimeFormatter formatter(String format) {
        return switch (format.toLowerCase(Locale.ROOT)) {
            case "basic_iso_date" -> DateTimeFormatter.BASIC_ISO_DATE;
            case "iso_date" -> DateTimeFormatter.ISO_DATE;
            case "iso_date_time" -> DateTimeFormatter.ISO_DATE_TIME;
            case "iso_instant" -> DateTimeFormatter.ISO_INSTANT;
            case "iso_local_date" -> DateTimeFormatter.ISO_LOCAL_DATE;
            case "iso_local_date_time" -> DateTimeFormatter.ISO_LOCAL_DATE_TIME;
            case "iso_local_time" -> DateTimeFormatter.ISO_LOCAL_TIME;
            case "iso_offset_date" -> DateTimeFormatter.ISO_OFFSET_DATE;
            case "iso_offset_date_time" -> DateTimeFormatter.ISO_OFFSET_DATE_TIME;
            case "iso_offset_time" -> DateTimeFormatter.ISO_OFFSET_TIME;
            case "iso_ordinal_date" -> DateTimeFormatter.ISO_ORDINAL_DATE;
            case "iso_time" -> DateTimeFormatter.ISO_TIME;
            case "iso_week_date" -> DateTimeFormatter.ISO_WEEK_DATE;
            case "iso_zoned_date_time" -> DateTimeFormatter.ISO_ZONED_DATE_TIME;
            case "rfc_1123_date_time" -> DateTimeFormatter.RFC_1123_DATE_TIME;
            default -> DateTimeFormatter.ofPattern(format, Locale.ENGLISH);
        };
    }

    private static TimeUnit unit(Call call) {
        return switch (text(call, 1, "ms").toLowerCase(Locale.ROOT)) {
            case "ms", "milli", "millis", "milliseconds" -> TimeUnit.MILLISECONDS;
            case "s", "second", "seconds" -> TimeUnit.SECONDS;
            case "m", "minute", "minutes" -> TimeUnit.MINUTES;
            case "h", "hour", "hours" -> TimeUnit.HOURS;
            case "d", "day", "days" -> TimeUnit.DAYS;
            default -> throw call.mismatch(1, "'ms', 's', 'm', 'h' or 'd'");
        };
    }
}
