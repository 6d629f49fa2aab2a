package dev.weft.engine.column;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.Temporal;

/// How a column's words are to be read.
public enum ColumnKind {
    /// No row has a value yet, or every row is null.
    NULL,
    /// 0 or 1.
    BOOLEAN,
    INTEGER,
    /// The bits of a `double`.
    FLOAT,
    /// A [Slice] of the column's UTF-8 bytes.
    TEXT,
    /// Days since 1970.
    DATE,
    /// Seconds since 1970; the extra word holds the nanoseconds.
    LOCAL_DATE_TIME,
    /// The word of [dev.weft.engine.value.TemporalWords].
    LOCAL_TIME,
    /// Both words of [dev.weft.engine.value.TemporalWords].
    ZONED_TIME,
    /// Likewise, for those with an offset and no named zone.
    ZONED_DATE_TIME,
    /// The node's id.
    NODE,
    /// The [Pair] (type, id); the extra word is the pair (start, end).
    RELATIONSHIP,
    /// Any mix of values, boxed. Read them with [Column#get], which also boxes the lists of [Column#elements].
    OBJECT;

    /// The kind of column that holds a date or a time without loss.
    public static ColumnKind of(Temporal value) {
        return switch (value) {
            case LocalDate _ -> DATE;
            case LocalDateTime _ -> LOCAL_DATE_TIME;
            case LocalTime _ -> LOCAL_TIME;
            case OffsetTime _ -> ZONED_TIME;
            case ZonedDateTime time when time.getZone() instanceof ZoneOffset -> ZONED_DATE_TIME;
            default -> OBJECT;
        };
    }

    public boolean isEntity() {
        return this == NODE || this == RELATIONSHIP;
    }

    public boolean hasExtraWord() {
        return this == LOCAL_DATE_TIME || this == ZONED_TIME || this == ZONED_DATE_TIME || this == RELATIONSHIP;
    }
}
