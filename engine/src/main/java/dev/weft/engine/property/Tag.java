package dev.weft.engine.property;

import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.memory.Memory;
import dev.weft.engine.packet.Packet;
import dev.weft.engine.value.CypherDuration;
import dev.weft.engine.value.Point;
import dev.weft.engine.value.ValueText;

import org.jspecify.annotations.Nullable;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZonedDateTime;
import java.util.List;

/// The type of a value in the tagged form. Stored data holds the ordinals, so new constants go at the end.
@SuppressWarnings("EnumOrdinal")
enum Tag {
    BOOLEAN,
    INTEGER,
    FLOAT,
    TEXT,
    BYTES,
    DATE,
    LOCAL_TIME,
    ZONED_TIME,
    LOCAL_DATE_TIME,
    ZONED_DATE_TIME,
    DURATION,
    POINT,
    LIST,
    LARGE,
    /// A float of 32 bits, in a list.
    SHORT_FLOAT;

    static final int BYTES_IN_TAG = 1;

    /// What an empty list names as the tag of its elements.
    static final Tag OF_NO_ELEMENTS = TEXT;

    private static final Tag[] ALL = values();

    static Tag read(Packet in) {
        return ALL[in.bytes[in.position++]];
    }

    void write(Packet out) {
        int at = out.advance(BYTES_IN_TAG);
        out.bytes[at] = (byte) ordinal();
    }

    boolean isAt(long address) {
        return (byte) Memory.getLongLoosely(address) == ordinal();
    }

    /// Refuses a value that can't be a property.
    static Tag of(Object value) {
        return switch (value) {
            case Boolean _ -> BOOLEAN;
            case Long _ -> INTEGER;
            case Double _ -> FLOAT;
            case String _ -> TEXT;
            case byte[] _ -> BYTES;
            case LocalDate _ -> DATE;
            case LocalTime _ -> LOCAL_TIME;
            case OffsetTime _ -> ZONED_TIME;
            case LocalDateTime _ -> LOCAL_DATE_TIME;
            case ZonedDateTime _ -> ZONED_DATE_TIME;
            case CypherDuration _ -> DURATION;
            case Point _ -> POINT;
            case List<?> _ -> LIST;
            case LargeValues.Handle _ -> LARGE;
            default -> throw unstorable("Property values can only be of primitive types or arrays thereof", value);
        };
    }

    /// The tag of all the values in a column, if they are storable and not boxed.
    static @Nullable Tag ofWords(ColumnKind kind) {
        return switch (kind) {
            case BOOLEAN -> BOOLEAN;
            case INTEGER -> INTEGER;
            case FLOAT -> FLOAT;
            case TEXT -> TEXT;
            case DATE -> DATE;
            case LOCAL_TIME -> LOCAL_TIME;
            case ZONED_TIME -> ZONED_TIME;
            case LOCAL_DATE_TIME -> LOCAL_DATE_TIME;
            case ZONED_DATE_TIME -> ZONED_DATE_TIME;
            case NULL, NODE, RELATIONSHIP, OBJECT -> null;
        };
    }

    /// The one type that a list's elements are stored as. Integers among floats become floats, as in Neo4j.
    static Tag ofElements(List<?> list) {
        Tag common = null;
        for (Object element : list) {
            if (element == null) {
                throw unstorable("Collections containing null values can not be stored in properties", list);
            }
            Tag tag = of(element);
            if (tag == LIST || tag == BYTES) {
                throw unstorable("Collections containing collections can not be stored in properties", list);
            }
            if (common != null && common != tag && !(common.isNumber() && tag.isNumber())) {
                throw unstorable("Collections containing mixed types can not be stored in properties", list);
            }
            common = common == FLOAT ? FLOAT : tag;
        }
        return common == null ? OF_NO_ELEMENTS : common;
    }

    private boolean isNumber() {
        return this == INTEGER || this == FLOAT;
    }

    private static WeftException unstorable(String rule, Object value) {
        return new WeftException(ErrorCode.TYPE, "%s. Encountered: %.100s".formatted(rule, ValueText.literal(value)));
    }
}
