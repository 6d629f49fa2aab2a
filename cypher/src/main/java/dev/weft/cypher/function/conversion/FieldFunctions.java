package dev.weft.cypher.function.conversion;

import dev.weft.cypher.function.Call;
import dev.weft.cypher.function.Family;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.value.ValueText;
import dev.weft.importer.spelling.NumberSpelling;
import dev.weft.importer.spelling.TimeSpelling;

import org.jspecify.annotations.Nullable;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Weft's own functions, for the fields of files. `weft import` writes them into its statements.
public final class FieldFunctions {
    private static final Pattern ENTRY = Pattern.compile("(\\w+)['\"]?\\s*:\\s*['\"]?([^,}'\"]*)");

    private FieldFunctions() {}

    public static void declare(Family family) {
        family.add(
                "weft.plainNumber",
                "(text :: STRING, decimalMark :: STRING) :: STRING",
                "A number without thousands separators and with a decimal point, for toInteger or toFloat. The mark is '.' or ','.",
                FieldFunctions::plainNumber);
        family.add(
                "weft.isoTime",
                "(text :: STRING, order :: STRING, firstYear? :: INTEGER) :: STRING",
                "A date or a time in ISO 8601. The order is 'dmy' or 'mdy'. A year of two digits lies in the hundred from firstYear.",
                FieldFunctions::isoTime);
        family.add(
                "weft.flatMap",
                "(text :: STRING) :: MAP",
                "The entries of text such as {x: 1.5, crs: cartesian}, for point. Of two with one key, the later counts.",
                FieldFunctions::flatMap);
        family.add(
                "weft.toBytes",
                "(input :: LIST<INTEGER>) :: LIST<INTEGER>",
                "The same integers, each from -128 to 127, as a byte array.",
                FieldFunctions::toBytes);
    }

    private static @Nullable Object plainNumber(Call call) {
        String text = call.text(0);
        NumberSpelling number = NumberSpelling.read(text, isSecond(call, ".", ","));
        if (number == null && !text.trim().isEmpty()) {
            throw call.failure(ErrorCode.ARGUMENT, ValueText.brief(text) + " is not a number");
        }
        return number == null ? null : number.plain();
    }

    private static @Nullable Object isoTime(Call call) {
        String text = call.text(0);
        boolean hasCentury = call.count() > 2;
        int firstYear = hasCentury ? Math.clamp(call.integer(2), 0, 9900) : 2000;
        TimeSpelling time = TimeSpelling.readKnown(text, isSecond(call, "dmy", "mdy"), firstYear);
        if (time == null && !text.trim().isEmpty()) {
            throw call.failure(ErrorCode.ARGUMENT, ValueText.brief(text) + " is not a date or a time");
        }
        if (time != null && time.shortYear() && !hasCentury) {
            throw call.failure(
                    ErrorCode.ARGUMENT, ValueText.brief(text) + " has a year of two digits, so give firstYear");
        }
        return time == null ? null : time.iso();
    }

    private static boolean isSecond(Call call, String first, String second) {
        String choice = call.text(1);
        if (!choice.equals(first) && !choice.equals(second)) {
            throw call.failure(
                    ErrorCode.ARGUMENT,
                    "expected '%s' or '%s', but got %s".formatted(first, second, ValueText.brief(choice)));
        }
        return choice.equals(second);
    }

    private static Object flatMap(Call call) {
        Map<String, Object> map = new LinkedHashMap<>();
        for (Matcher entry = ENTRY.matcher(call.text(0)); entry.find(); ) {
            NumberSpelling number = NumberSpelling.read(entry.group(2), false);
            Object value = entry.group(2).strip();
            if (number != null) {
                long integer = number.whole() && number.plain().length() < 19 ? Long.parseLong(number.plain()) : 0;
                value = integer != 0 ? (Object) integer : (Object) Double.valueOf(number.plain());
            }
            map.put(entry.group(1).toLowerCase(Locale.ROOT), value);
        }
        return map;
    }

    private static Object toBytes(Call call) {
        List<?> integers = call.list(0);
        byte[] bytes = new byte[integers.size()];
        for (int i = 0; i < bytes.length; i++) {
            if (!(integers.get(i) instanceof Long integer) || integer.longValue() != integer.byteValue()) {
                throw call.failure(
                        ErrorCode.ARGUMENT, ValueText.brief(integers.get(i)) + " is not an integer from -128 to 127");
            }
            bytes[i] = integer.byteValue();
        }
        return bytes;
    }
}
