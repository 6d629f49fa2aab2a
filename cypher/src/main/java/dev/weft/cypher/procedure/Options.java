package dev.weft.cypher.procedure;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.value.ValueText;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/// A procedure's map of settings. A key that nobody asks for is ignored, and a null is as if it were left out.
public record Options(Map<?, ?> entries) {
    public static final Procedure.Field CONFIG = new Procedure.Field("config", "MAP", Map.of());

    public static Options of(@Nullable Object map) {
        return new Options(map == null ? Map.of() : (Map<?, ?>) map);
    }

    public static WeftException invalid(String name, String expected, @Nullable Object value) {
        return new WeftException(
                ErrorCode.PROCEDURE_FAILED,
                "Invalid `%s`: expected %s, but got %s.".formatted(name, expected, ValueText.describe(value)));
    }

    /// The argument with this name, which must not be null.
    public static <T> T required(String name, Class<T> type, @Nullable Object value) {
        if (!type.isInstance(value)) {
            throw invalid(
                    name, value == null ? "a value" : "a " + type.getSimpleName().toLowerCase(Locale.ROOT), value);
        }
        return type.cast(value);
    }

    public static long integer(String name, @Nullable Object value, long least) {
        if (asInteger(value) instanceof Long number && number >= least) {
            return number;
        }
        throw invalid(name, "an integer of at least " + least, value);
    }

    /// A whole float as an integer, since JavaScript's driver sends every plain number as a float. Any other as it is.
    static @Nullable Object asInteger(@Nullable Object value) {
        return value instanceof Double real && real == Math.rint(real) ? (Object) real.longValue() : value;
    }

    /// A null list has none.
    public static List<String> names(String name, @Nullable Object list) {
        List<String> names = new ArrayList<>();
        for (Object element : list == null ? List.of() : list instanceof List<?> all ? all : List.of(list)) {
            names.add(name(name, element));
        }
        return names;
    }

    /// A label, a type or a key.
    public static String name(String name, @Nullable Object value) {
        if (value instanceof String text && !text.isEmpty() && text.indexOf('\0') < 0) {
            return text;
        }
        throw invalid(name, "a name that is not empty and has no NUL", value);
    }

    public long integer(String key, long fallback, long least) {
        return entries.get(key) == null ? fallback : integer(key, entries.get(key), least);
    }

    public boolean truth(String key, boolean fallback) {
        return switch (entries.get(key)) {
            case null -> fallback;
            case Boolean truth -> truth;
            case Object other -> throw invalid(key, "true or false", other);
        };
    }

    /// Letter case is ignored.
    public <E extends Enum<E>> E choice(String key, E fallback) {
        Object given = entries.get(key);
        E[] all = fallback.getDeclaringClass().getEnumConstants();
        for (E each : all) {
            if (given instanceof String text && each.name().equalsIgnoreCase(text)) {
                return each;
            }
        }
        if (given != null) {
            throw invalid(key, "one of " + Arrays.toString(all), given);
        }
        return fallback;
    }

    public Map<String, @Nullable Object> map(String key) {
        Object given = entries.get(key);
        if (given != null && !(given instanceof Map)) {
            throw invalid(key, "a map", given);
        }
        Map<String, @Nullable Object> map = new HashMap<>();
        of(given).entries.forEach((name, value) -> map.put((String) name, value));
        return map;
    }

    /// The names in the lists under any of these keys.
    public Set<String> nameSet(String... keys) {
        Set<String> all = new HashSet<>();
        for (String key : keys) {
            all.addAll(names(key, entries.get(key)));
        }
        return all;
    }
}
