package dev.weft.api;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.value.CypherDuration;
import dev.weft.engine.value.Point;
import dev.weft.engine.value.ValueText;

import org.jspecify.annotations.Nullable;

import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;

/// Converts a result's values to the types that a caller asks for. Nothing is parsed from text but a name or a UUID,
/// and nothing is rounded but a float's last digits.
///
/// Each method takes the value's place in its row, such as `friends[2].age`, for its message.
final class JavaValues {
    private static final Set<Class<?>> OWN_RECORDS =
            Set.of(Node.class, Relationship.class, GraphPath.class, Point.class, CypherDuration.class);

    private static final ClassValue<Class<?>> BOXES =
            new ClassValue<>() {
                @Override
                protected Class<?> computeValue(Class<?> type) {
                    return MethodType.methodType(type).wrap().returnType();
                }
            };

    /// An element or a member of what is at another place. It is put into words only for a failure.
    record Place(Object outer, Object step) {
        @Override
        public String toString() {
            return step instanceof Integer ? outer + "[" + step + "]" : outer + "." + step;
        }
    }

    private record Blueprint(List<RecordComponent> components, Constructor<?> constructor) {}

    private static final ClassValue<Blueprint> BLUEPRINTS =
            new ClassValue<>() {
                @Override
                protected Blueprint computeValue(Class<?> record) {
                    return blueprintOf(record);
                }
            };

    private JavaValues() {}

    static <T> T require(@Nullable Object value, Class<T> type, Object place) {
        T converted = convert(value, type, place);
        if (converted == null) {
            throw new WeftException(
                    ErrorCode.TYPE,
                    "'%s' is null. Where it may be, read it with Row.get, or give it a default with coalesce()."
                            .formatted(place));
        }
        return converted;
    }

    @SuppressWarnings("unchecked") // Class.cast would refuse the box of a primitive.
    static <T> @Nullable T convert(@Nullable Object value, Class<T> type, Object place) {
        return (T) (type.isInstance(value) ? value : toType(value, type, place));
    }

    static boolean isUsersRecord(Class<?> type) {
        return type.isRecord() && !OWN_RECORDS.contains(type);
    }

    /// Null for a value that has none.
    static @Nullable Map<?, ?> propertiesOf(@Nullable Object value) {
        return switch (value) {
            case Node node -> node.properties();
            case Relationship relationship -> relationship.properties();
            case Map<?, ?> map -> map;
            case null, default -> null;
        };
    }

    static <T> T record(Class<T> type, Function<String, @Nullable Object> values, @Nullable Object place) {
        Blueprint blueprint = BLUEPRINTS.get(type);
        @Nullable Object[] arguments = new Object[blueprint.components().size()];
        for (int i = 0; i < arguments.length; i++) {
            RecordComponent component = blueprint.components().get(i);
            String name = component.getName();
            arguments[i] =
                    toType(
                            values.apply(name),
                            component.getGenericType(),
                            place == null ? name : new Place(place, name));
        }
        try {
            return type.cast(blueprint.constructor().newInstance(arguments));
        } catch (InvocationTargetException refusal) {
            throw refusal.getCause() instanceof RuntimeException own ? own : new IllegalStateException(refusal);
        } catch (ReflectiveOperationException failure) {
            throw new WeftException(
                    ErrorCode.TYPE,
                    "Weft may not create a %s. Make it public, or open its package.".formatted(type.getName()),
                    null,
                    failure);
        }
    }

    private static Blueprint blueprintOf(Class<?> record) {
        RecordComponent[] components = record.getRecordComponents();
        Class<?>[] types = Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new);
        Constructor<?> canonical =
                Arrays.stream(record.getDeclaredConstructors())
                        .filter(constructor -> Arrays.equals(constructor.getParameterTypes(), types))
                        .findAny()
                        .orElseThrow();
        var _ = canonical.trySetAccessible();
        return new Blueprint(List.of(components), canonical);
    }

    private static @Nullable Object toType(@Nullable Object value, Type type, Object place) {
        Object converted =
                switch (type) {
                    case Class<?> plain when value != null -> toClass(value, plain, place);
                    case ParameterizedType generic when value != null -> toGeneric(value, generic, place);
                    case WildcardType wildcard -> toType(value, wildcard.getUpperBounds()[0], place);
                    case GenericArrayType _ -> null;
                    default -> value;
                };
        if (converted == null && (value != null || (type instanceof Class<?> plain && plain.isPrimitive()))) {
            String wanted = type instanceof Class<?> plain ? plain.getSimpleName() : type.getTypeName();
            throw new WeftException(
                    ErrorCode.TYPE,
                    "'%s' is %s, which cannot be read as %s.".formatted(place, describe(value), wanted));
        }
        return converted;
    }

    /// Null if the value is not of that type.
    private static @Nullable Object toGeneric(Object value, ParameterizedType type, Object place) {
        Class<?> raw = (Class<?>) type.getRawType();
        Type[] arguments = type.getActualTypeArguments();
        if (value instanceof List<?> list && (raw == Set.class || raw.isAssignableFrom(List.class))) {
            Collection<@Nullable Object> elements = raw == Set.class ? new LinkedHashSet<>() : new ArrayList<>();
            for (int i = 0; i < list.size(); i++) {
                elements.add(toType(list.get(i), arguments[0], new Place(place, i)));
            }
            return elements;
        }
        if (value instanceof Map<?, ?> map && raw == Map.class) {
            Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
            map.forEach(
                    (key, entry) ->
                            entries.put(
                                    toType(key, arguments[0], place),
                                    toType(entry, arguments[1], new Place(place, key))));
            return entries;
        }
        return toClass(value, raw, place);
    }

    /// Null if the value is not of that type.
    private static @Nullable Object toClass(Object value, Class<?> wanted, Object place) {
        Class<?> type = wanted.isPrimitive() ? BOXES.get(wanted) : wanted;
        if (type.isInstance(value)) {
            return value;
        }
        Map<?, ?> properties = propertiesOf(value);
        if (properties != null && isUsersRecord(type)) {
            return record(type, properties::get, place);
        }
        return switch (value) {
            case Long integer when type == Integer.class -> ifEqual(integer, integer.intValue());
            case Long integer when type == Short.class -> ifEqual(integer, integer.shortValue());
            case Long integer when type == Byte.class -> ifEqual(integer, integer.byteValue());
            case Long integer when type == Double.class -> ifExact(integer, integer.doubleValue());
            case Long integer when type == Float.class -> ifExact(integer, integer.floatValue());
            case Number number when type == Float.class ->
                    Float.isFinite(number.floatValue()) == Double.isFinite(number.doubleValue())
                            ? number.floatValue()
                            : null;
            case String name when type.isEnum() -> constant(type, name);
            case String text when type == UUID.class -> uuid(text);
            case ZonedDateTime time when type == Instant.class -> time.toInstant();
            case ZonedDateTime time when type == OffsetDateTime.class -> time.toOffsetDateTime();
            case CypherDuration span when type == Duration.class || type == Period.class -> amount(span, type);
            case List<?> list when type.isArray() -> array(list, type.componentType(), place);
            default -> null;
        };
    }

    private static @Nullable Number ifEqual(long integer, Number narrowed) {
        return narrowed.longValue() == integer ? narrowed : null;
    }

    private static @Nullable Number ifExact(long integer, Number real) {
        return new BigDecimal(real.doubleValue()).compareTo(BigDecimal.valueOf(integer)) == 0 ? real : null;
    }

    private static @Nullable Object constant(Class<?> type, String name) {
        for (Object constant : type.getEnumConstants()) {
            if (((Enum<?>) constant).name().equals(name)) {
                return constant;
            }
        }
        return null;
    }

    private static @Nullable UUID uuid(String text) {
        try {
            // The parser also takes groups that are too short, and cuts those that are too long.
            UUID parsed = UUID.fromString(text);
            return parsed.toString().equalsIgnoreCase(text) ? parsed : null;
        } catch (IllegalArgumentException _) {
            return null;
        }
    }

    /// A `Duration` has no months, and a `Period` no seconds.
    private static @Nullable Object amount(CypherDuration span, Class<?> type) {
        try {
            Duration time = Duration.ofSeconds(span.seconds(), span.nanos());
            if (type == Duration.class) {
                return span.months() == 0 ? time.plusDays(span.days()) : null;
            }
            return time.isZero()
                    ? Period.of(0, Math.toIntExact(span.months()), Math.toIntExact(span.days())).normalized()
                    : null;
        } catch (ArithmeticException _) {
            return null;
        }
    }

    private static Object array(List<?> list, Class<?> elementType, Object place) {
        Object array = Array.newInstance(elementType, list.size());
        for (int i = 0; i < list.size(); i++) {
            Array.set(array, i, toType(list.get(i), elementType, new Place(place, i)));
        }
        return array;
    }

    private static String describe(@Nullable Object value) {
        return value instanceof Node || value instanceof Relationship || value instanceof GraphPath
                ? "a " + value.getClass().getSimpleName()
                : ValueText.describe(value);
    }
}
