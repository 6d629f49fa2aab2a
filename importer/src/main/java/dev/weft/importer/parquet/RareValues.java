package dev.weft.importer.parquet;

import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.weft.engine.value.CypherDuration;
import dev.weft.engine.value.TemporalWords;

import org.jspecify.annotations.Nullable;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.UUID;

/// The types that are converted a value at a time. A number that no integer or float can stand for becomes its text.
final class RareValues {
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;
    private static final long NANOS_PER_MICRO = 1000;
    private static final long NANOS_PER_MILLI = 1_000_000;

    /// A decimal with no more digits than this always comes back from a float.
    private static final int SAFE_DIGITS = 15;

    private interface Value {
        Object at(Leaves values, int index);
    }

    private RareValues() {}

    /// Null for the usual types.
    static Scalar.@Nullable Conversion conversionOf(PhysicalType physical, @Nullable LogicalType logical) {
        Value value = valueOf(physical, logical);
        if (value == null) {
            return null;
        }
        return (values, from, count, out) -> {
            out.clear();
            for (int at = from; at < from + count; at++) {
                out.append(values.validity.isNull(at) ? null : value.at(values, at));
            }
        };
    }

    static long nanosIn(LogicalType.TimeUnit unit) {
        return switch (unit) {
            case MILLIS -> NANOS_PER_MILLI;
            case MICROS -> NANOS_PER_MICRO;
            case NANOS -> 1;
        };
    }

    private static @Nullable Value valueOf(PhysicalType physical, @Nullable LogicalType logical) {
        boolean whole = physical == PhysicalType.INT32 || physical == PhysicalType.INT64;
        boolean bytes = physical == PhysicalType.BYTE_ARRAY || physical == PhysicalType.FIXED_LEN_BYTE_ARRAY;
        if (physical == PhysicalType.INT96) {
            return RareValues::oldTimestamp;
        }
        return switch (logical) {
            case LogicalType.StringType _, LogicalType.EnumType _, LogicalType.JsonType _ -> null;
            case LogicalType.IntType type when whole && !type.isSigned() ->
                    (values, at) -> unsigned(values.word(at) & (physical == PhysicalType.INT32 ? 0xFFFF_FFFFL : -1));
            case LogicalType.DecimalType type when whole ->
                    (values, at) -> number(BigDecimal.valueOf(values.word(at), type.scale()));
            case LogicalType.DecimalType type when bytes ->
                    (values, at) -> number(new BigDecimal(new BigInteger(values.bytes(at)), type.scale()));
            case LogicalType.TimeType type when whole -> (values, at) -> time(values.word(at), type);
            case LogicalType.UuidType _ when bytes -> RareValues::uuid;
            case LogicalType.IntervalType _ when bytes -> RareValues::interval;
            case LogicalType.Float16Type _ when bytes ->
                    (values, at) -> (double) Float.float16ToFloat(littleEndian(values, at).getShort(0));
            case null, default -> bytes ? Leaves::bytes : null;
        };
    }

    private static Object unsigned(long value) {
        return value >= 0 ? (Object) value : Long.toUnsignedString(value);
    }

    private static Object number(BigDecimal exact) {
        if (exact.scale() == 0) {
            return exact.unscaledValue().bitLength() < Long.SIZE ? (Object) exact.longValue() : exact.toPlainString();
        }
        double near = exact.doubleValue();
        boolean same =
                (exact.precision() <= SAFE_DIGITS && exact.scale() <= SAFE_DIGITS)
                        || (Double.isFinite(near) && BigDecimal.valueOf(near).compareTo(exact) == 0);
        return same ? (Object) near : exact.toPlainString();
    }

    private static Object time(long units, LogicalType.TimeType type) {
        long nanosPerUnit = nanosIn(type.unit());
        if (units < 0 || units >= TemporalWords.SECONDS_PER_DAY * TemporalWords.NANOS_PER_SECOND / nanosPerUnit) {
            throw new IllegalArgumentException("the time lies outside the day");
        }
        LocalTime time = LocalTime.ofNanoOfDay(units * nanosPerUnit);
        return type.isAdjustedToUTC() ? time.atOffset(ZoneOffset.UTC) : time;
    }

    /// Nanoseconds of the day, then the Julian day. Nothing says which zone they are in.
    private static Object oldTimestamp(Leaves values, int at) {
        ByteBuffer parts = littleEndian(values, at);
        return LocalDate.ofEpochDay(parts.getInt(Long.BYTES) - JULIAN_DAY_OF_1970)
                .atStartOfDay()
                .plusNanos(parts.getLong(0));
    }

    /// Months, days and milliseconds.
    private static Object interval(Leaves values, int at) {
        ByteBuffer parts = littleEndian(values, at);
        return CypherDuration.of(
                Integer.toUnsignedLong(parts.getInt(0)),
                Integer.toUnsignedLong(parts.getInt(Integer.BYTES)),
                0,
                Integer.toUnsignedLong(parts.getInt(2 * Integer.BYTES)) * NANOS_PER_MILLI);
    }

    private static Object uuid(Leaves values, int at) {
        ByteBuffer halves = ByteBuffer.wrap(values.bytes(at));
        return new UUID(halves.getLong(0), halves.getLong(Long.BYTES)).toString();
    }

    private static ByteBuffer littleEndian(Leaves values, int at) {
        return ByteBuffer.wrap(values.bytes(at)).order(ByteOrder.LITTLE_ENDIAN);
    }
}
