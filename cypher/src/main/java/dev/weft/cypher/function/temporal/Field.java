package dev.weft.cypher.function.temporal;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.value.ValueText;

import org.jspecify.annotations.Nullable;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/// The keys of a map that describes an instant.
enum Field {
    YEAR("year", null),
    MONTH("month", YEAR),
    DAY("day", MONTH),
    WEEK("week", YEAR),
    DAY_OF_WEEK("dayOfWeek", WEEK),
    QUARTER("quarter", YEAR),
    DAY_OF_QUARTER("dayOfQuarter", QUARTER),
    ORDINAL_DAY("ordinalDay", YEAR),
    HOUR("hour", null),
    MINUTE("minute", HOUR),
    SECOND("second", MINUTE),
    MILLISECOND("millisecond", SECOND),
    MICROSECOND("microsecond", SECOND),
    NANOSECOND("nanosecond", SECOND),
    TIMEZONE("timezone", null),
    DATE("date", null),
    TIME("time", null),
    DATETIME("datetime", null),
    EPOCH_SECONDS("epochSeconds", null),
    EPOCH_MILLIS("epochMillis", null);

    private static final Map<String, Field> BY_KEY = new HashMap<>();

    static {
        for (Field field : values()) {
            BY_KEY.put(field.key, field);
        }
    }

    private final String key;
    private final @Nullable Field within;

    Field(String key, @Nullable Field within) {
        this.key = key;
        this.within = within;
    }

    static Field named(String key) {
        Field exact = BY_KEY.get(key);
        if (exact != null) {
            return exact;
        }
        for (Field field : values()) {
            if (field.key.equalsIgnoreCase(key)) {
                return field;
            }
        }
        throw new WeftException(
                ErrorCode.ARGUMENT,
                "No such field: " + ValueText.brief(key) + ". The fields are " + Arrays.toString(values()) + ".");
    }

    /// The larger unit that this one counts within, and so can't be given without.
    @Nullable Field within() {
        return within;
    }

    boolean isOfDate() {
        return compareTo(ORDINAL_DAY) <= 0;
    }

    boolean isOfTime() {
        return compareTo(HOUR) >= 0 && compareTo(NANOSECOND) <= 0;
    }

    boolean belongsTo(TemporalType type) {
        return switch (this) {
            case TIMEZONE -> type.hasZone();
            case DATETIME -> type.hasDate() && type.hasTime();
            case EPOCH_SECONDS, EPOCH_MILLIS -> type == TemporalType.ZONED_DATE_TIME;
            default -> (isOfDate() || this == DATE) ? type.hasDate() : type.hasTime();
        };
    }

    @Override
    public String toString() {
        return key;
    }
}
