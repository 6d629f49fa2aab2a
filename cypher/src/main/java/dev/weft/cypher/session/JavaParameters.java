package dev.weft.cypher.session;

import dev.weft.api.GraphPath;
import dev.weft.api.Node;
import dev.weft.api.Relationship;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.value.CypherDuration;
import dev.weft.engine.value.EntityRef;
import dev.weft.engine.value.PathRef;

import org.jspecify.annotations.Nullable;

import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;

/// The Java types that a program may pass as a parameter besides Cypher's own, which are all that a client can send.
final class JavaParameters {
    private static final ClassValue<List<Method>> ACCESSORS =
            new ClassValue<>() {
                @Override
                protected List<Method> computeValue(Class<?> record) {
                    List<Method> accessors =
                            Arrays.stream(record.getRecordComponents()).map(RecordComponent::getAccessor).toList();
                    accessors.forEach(Method::trySetAccessible);
                    return accessors;
                }
            };

    private JavaParameters() {}

    /// A Cypher value, or a list or map whose contents have yet to be converted.
    @SuppressWarnings("JavaPeriodGetDays") // Its years are among the total months.
    static Object simplify(Object value, String name) {
        return switch (value) {
            case Short _, Byte _ -> ((Number) value).longValue();
            case Float real -> real.doubleValue();
            case BigInteger integer when integer.bitLength() < Long.SIZE -> integer.longValue();
            case CharSequence _, Character _, UUID _ -> value.toString();
            case Enum<?> constant -> constant.name();
            case OffsetDateTime time -> time.toZonedDateTime();
            case Instant time -> inUtc(time, name);
            case Duration span -> CypherDuration.of(0, 0, span.getSeconds(), span.getNano());
            case Period span -> CypherDuration.of(span.toTotalMonths(), span.getDays(), 0, 0);
            case Node _, Relationship _, GraphPath _, EntityRef _, PathRef _ ->
                    throw unsupported(name, "part of a graph", "Pass its elementId(), and match that.");
            case BigInteger _, BigDecimal _ ->
                    throw unsupported(
                            name, "a number that 64 bits may not hold", "Pass its doubleValue(), or its text.");
            case Date _ -> throw unsupported(name, "a " + value.getClass().getName(), "Pass a java.time value.");
            case Record record -> components(record, name);
            case Object array when array.getClass().isArray() -> elements(array);
            default ->
                    throw unsupported(
                            name,
                            "a " + value.getClass().getName(),
                            "Use numbers, strings, booleans, enums, java.time values, arrays, collections, maps and records.");
        };
    }

    static WeftException unsupported(String name, String what, String advice) {
        return new WeftException(ErrorCode.TYPE, "The parameter $%s holds %s. %s".formatted(name, what, advice));
    }

    private static ZonedDateTime inUtc(Instant time, String name) {
        try {
            return time.atZone(ZoneOffset.UTC);
        } catch (DateTimeException _) {
            throw unsupported(name, time.toString(), "A year can have at most nine digits.");
        }
    }

    private static Map<String, @Nullable Object> components(Record record, String name) {
        Map<String, @Nullable Object> components = new LinkedHashMap<>();
        for (Method accessor : ACCESSORS.get(record.getClass())) {
            try {
                components.put(accessor.getName(), accessor.invoke(record));
            } catch (ReflectiveOperationException failure) {
                String what = "a %s, which cannot be read".formatted(record.getClass().getName());
                throw unsupported(name, what, Objects.requireNonNullElse(failure.getCause(), failure).toString());
            }
        }
        return components;
    }

    private static List<@Nullable Object> elements(Object array) {
        return new AbstractList<@Nullable Object>() {
            @Override
            public @Nullable Object get(int index) {
                return Array.get(array, index);
            }

            @Override
            public int size() {
                return Array.getLength(array);
            }
        };
    }
}
