package dev.weft.bolt.packstream;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.value.CoordinateSystem;
import dev.weft.engine.value.CypherDuration;
import dev.weft.engine.value.Point;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;

/// Turns the structures that a client may send into values.
final class StructureReader {

    private StructureReader() {}

    static Object toValue(Structure structure, Dialect dialect) {
        try {
            return switch (structure.tag()) {
                case Tag.DATE -> LocalDate.ofEpochDay(firstOf(structure, 1));
                case Tag.LOCAL_TIME -> LocalTime.ofNanoOfDay(firstOf(structure, 1));
                case Tag.TIME -> OffsetTime.of(LocalTime.ofNanoOfDay(firstOf(structure, 2)), offset(structure, 1));
                case Tag.LOCAL_DATE_TIME -> dateTime(structure, 2);
                case Tag.OFFSET_DATE_TIME, Tag.ZONED_DATE_TIME -> zonedDateTime(structure, true, dialect);
                case Tag.LEGACY_OFFSET_DATE_TIME, Tag.LEGACY_ZONED_DATE_TIME ->
                        zonedDateTime(structure, false, dialect);
                case Tag.DURATION -> duration(structure);
                case Tag.POINT_2D -> point(structure, false);
                case Tag.POINT_3D -> point(structure, true);
                case Tag.NODE, Tag.RELATIONSHIP, Tag.UNBOUND_RELATIONSHIP, Tag.PATH ->
                        throw new WeftException(
                                ErrorCode.TYPE,
                                "A node, a relationship or a path cannot be a parameter. Send its element id.");
                case Tag.VECTOR ->
                        throw new WeftException(
                                ErrorCode.UNSUPPORTED, "VECTOR values are not supported. Send a list of numbers.");
                default -> throw PackStreamReader.malformed("%02X is not a value's tag".formatted(structure.tag()));
            };
        } catch (DateTimeException | ArithmeticException e) {
            throw new WeftException(
                    ErrorCode.ARGUMENT, "A temporal parameter is not valid: " + e.getMessage() + ".", null, e);
        }
    }

    /// Checks the number of fields, and gives the integer that every one of these structures begins with.
    private static long firstOf(Structure structure, int size) {
        structure.requireSize(size);
        return structure.field(0, Long.class);
    }

    private static ZoneOffset offset(Structure structure, int index) {
        return ZoneOffset.ofTotalSeconds(Math.toIntExact(structure.field(index, Long.class)));
    }

    private static LocalDateTime dateTime(Structure structure, int size) {
        long seconds = firstOf(structure, size);
        return LocalDateTime.ofEpochSecond(seconds, Math.toIntExact(structure.field(1, Long.class)), ZoneOffset.UTC);
    }

    private static ZonedDateTime zonedDateTime(Structure structure, boolean utc, Dialect dialect) {
        if (utc != dialect.hasUtcDateTimes()) {
            throw PackStreamReader.malformed("a date-time has the form of another version of Bolt");
        }
        LocalDateTime time = dateTime(structure, 3);
        boolean named = structure.tag() == Tag.ZONED_DATE_TIME || structure.tag() == Tag.LEGACY_ZONED_DATE_TIME;
        ZoneId zone = named ? ZoneId.of(structure.field(2, String.class)) : offset(structure, 2);
        return utc ? ZonedDateTime.ofInstant(time, ZoneOffset.UTC, zone) : time.atZone(zone);
    }

    private static CypherDuration duration(Structure structure) {
        long months = firstOf(structure, 4);
        return CypherDuration.of(
                months, structure.field(1, Long.class), structure.field(2, Long.class), structure.field(3, Long.class));
    }

    private static Point point(Structure structure, boolean is3d) {
        CoordinateSystem system = CoordinateSystem.withSrid(firstOf(structure, is3d ? 4 : 3));
        double x = structure.field(1, Double.class);
        double y = structure.field(2, Double.class);
        double z = is3d ? structure.field(3, Double.class) : Double.NaN;
        return system.point(x, y, z, is3d);
    }
}
