package dev.weft.cypher.session;

import dev.weft.engine.column.MapRow;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.value.CoordinateSystem;
import dev.weft.engine.value.CypherDuration;
import dev.weft.engine.value.Point;

import org.jspecify.annotations.Nullable;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/// A statement's parameters, as Cypher values.
final class Parameters {
    private static final int DEEPEST = 128;

    private Parameters() {}

    /// @param literals what the plan cache lifted out of the text
    static Function<String, @Nullable Object> of(
            Set<String> needed, Map<String, ? extends @Nullable Object> given, Map<String, Object> literals) {
        if (given.isEmpty() && needed.isEmpty()) {
            return literals::get;
        }
        Map<String, @Nullable Object> values = HashMap.newHashMap(needed.size());
        for (String name : needed) {
            if (!given.containsKey(name)) {
                String missing =
                        needed.stream().filter(each -> !given.containsKey(each)).collect(Collectors.joining(", "));
                throw new WeftException(ErrorCode.PARAMETER_MISSING, "Expected parameter(s): " + missing);
            }
            values.put(name, convert(given.get(name), name, 0));
        }
        return name -> {
            if (literals.containsKey(name)) {
                return literals.get(name);
            }
            // One that is not needed stands for an argument with a default, in a CALL without parentheses.
            return needed.contains(name) ? values.get(name) : convert(given.get(name), name, 0);
        };
    }

    static @Nullable Object convert(@Nullable Object value, String name, int depth) {
        if (depth > DEEPEST) {
            throw new WeftException(
                    ErrorCode.ARGUMENT, "The parameter $%s is nested more than %d deep.".formatted(name, DEEPEST));
        }
        return switch (value) {
            case null -> null;
            case String text -> requireWhole(text, name);
            case Long _, Double _, Boolean _, byte[] _ -> value;
            case Point point ->
                    CoordinateSystem.withSrid(point.srid()).point(point.x(), point.y(), point.z(), point.is3d());
            case CypherDuration span -> CypherDuration.of(span.months(), span.days(), span.seconds(), span.nanos());
            case LocalDate _, LocalTime _, OffsetTime _, LocalDateTime _, ZonedDateTime _ -> value;
            case Integer integer -> integer.longValue();
            case MapRow _ -> value; // It was checked as it was decoded.
            case Collection<?> elements -> {
                List<@Nullable Object> list = new ArrayList<>(elements.size());
                for (Object element : elements) {
                    list.add(convert(element, name, depth + 1));
                }
                yield list;
            }
            case Map<?, ?> entries -> {
                Map<String, @Nullable Object> map = LinkedHashMap.newLinkedHashMap(entries.size());
                for (Map.Entry<?, ?> entry : entries.entrySet()) {
                    if (!(entry.getKey() instanceof String key)) {
                        throw JavaParameters.unsupported(
                                name, "a map whose keys are not strings", "Make them strings.");
                    }
                    map.put(key, convert(entry.getValue(), name, depth + 1));
                }
                yield map;
            }
            default -> convert(JavaParameters.simplify(value, name), name, depth);
        };
    }

    /// The store keeps text as UTF-8, where half of a surrogate pair would become a question mark.
    private static String requireWhole(String text, String name) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i)) && !isInPair(text, i)) {
                throw JavaParameters.unsupported(
                        name, "text with half a character at index " + i, "Cut text only between code points.");
            }
        }
        return text;
    }

    private static boolean isInPair(String text, int index) {
        return Character.isSupplementaryCodePoint(text.codePointAt(index))
                || Character.isSupplementaryCodePoint(text.codePointBefore(index + 1));
    }
}
