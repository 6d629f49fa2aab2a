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
import java.util.Map;
import java.util.Set;

/// A procedure's map of settings. A key that nobody asks for is ignored, and a null is as if it were left out.
record Options(Map<?, ?> entries) {
    static final Procedure.Field CONFIG = new Procedure.Field("config", "MAP", Map.of());

    static Options of(@Nullable Object map) {
        return new Options(map == null ? Map.of() : (Map<?, ?>) map);
    }

    static WeftException invalid(String name, String expected, @Nullable Object value) {
        return new WeftException(
                ErrorCode.ARGUMENT,
                "Invalid `%s`: expected %s, but got %s.".formatted(name, expected, ValueText.describe(value)));
    }

    /// The argument with this name, which must not be null.
    static <T> T required(String name, Class<T> type, @Nullable Object value) {
        if (value == null) {
            throw invalid(name, "a value", null);
        }
        return type.cast(value);
    }

    /// A null list has none.
    static List<String> names(String name, @Nullable Object list) {
        List<String> names = new ArrayList<>();
        for (Object element : list == null ? List.of() : list instanceof List<?> all ? all : List.of(list)) {
            names.add(name(name, element));
        }
        return names;
    }

    /// A label, a type or a key.
    static String name(String name, @Nullable Object value) {
        if (value instanceof String text && !text.isEmpty() && text.indexOf('\0') < 0) {
            return text;
        }
        throw invalid(name, "a name that is not empty and has no NUL", value);
    }

    long integer(String key, long fallback, long least) {
        return switch (entries.get(key)) {
            case null -> fallback;
            case Long number when number >= least -> number;
            case Double number when number >= least && number == Math.rint(number) -> number.longValue();
            case Object other -> throw invalid(key, "an integer of at least " + least, other);
        };
    }

    boolean truth(String key, boolean fallback) {
        return switch (entries.get(key)) {
            case null -> fallback;
            case Boolean truth -> truth;
            case Object other -> throw invalid(key, "true or false", other);
        };
    }

    /// Letter case is ignored.
    <E extends Enum<E>> E choice(String key, E fallback) {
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

    Map<String, @Nullable Object> map(String key) {
        Object given = entries.get(key);
        if (given != null && !(given instanceof Map)) {
            throw invalid(key, "a map", given);
        }
        Map<String, @Nullable Object> map = new HashMap<>();
        of(given).entries.forEach((name, value) -> map.put((String) name, value));
        return map;
    }

    /// The names in the lists under any of these keys.
    Set<String> nameSet(String... keys) {
        Set<String> all = new HashSet<>();
        for (String key : keys) {
            all.addAll(names(key, entries.get(key)));
        }
        return all;
    }
}
