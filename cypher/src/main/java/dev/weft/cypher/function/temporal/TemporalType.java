package dev.weft.cypher.function.temporal;

import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.value.ValueType;

import org.jspecify.annotations.Nullable;

import java.time.Instant;
import java.time.OffsetTime;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import java.util.Objects;

/// The kinds of instant, by the name of the function that makes each.
enum TemporalType {
    DATE("date", ValueType.DATE, ColumnKind.DATE),
    LOCAL_TIME("localtime", ValueType.LOCAL_TIME, ColumnKind.LOCAL_TIME),
    ZONED_TIME("time", ValueType.ZONED_TIME, ColumnKind.ZONED_TIME),
    LOCAL_DATE_TIME("localdatetime", ValueType.LOCAL_DATE_TIME, ColumnKind.LOCAL_DATE_TIME),
    ZONED_DATE_TIME("datetime", ValueType.ZONED_DATE_TIME, ColumnKind.ZONED_DATE_TIME);

    private final String functionName;
    private final ValueType valueType;
    private final ColumnKind kind;

    TemporalType(String functionName, ValueType valueType, ColumnKind kind) {
        this.functionName = functionName;
        this.valueType = valueType;
        this.kind = kind;
    }

    String functionName() {
        return functionName;
    }

    ColumnKind kind() {
        return kind;
    }

    /// What a clock in the named zone shows at `instant`. The default zone is UTC.
    Temporal at(Instant instant, @Nullable String zone) {
        return select(instant.atZone(zone == null ? ZoneOffset.UTC : Zones.parse(zone, ErrorCode.SYNTAX)));
    }

    /// The parts of another instant that this type has.
    Temporal select(Temporal other) {
        return of(Moment.of(other));
    }

    /// The name that Cypher gives the type.
    @Override
    public String toString() {
        return valueType.toString();
    }

    Temporal of(Moment moment) {
        return switch (this) {
            case DATE -> moment.requireDate();
            case LOCAL_TIME -> moment.requireTime();
            case ZONED_TIME ->
                    OffsetTime.of(moment.requireTime(), Objects.requireNonNullElse(moment.offset(), ZoneOffset.UTC));
            case LOCAL_DATE_TIME -> moment.requireDate().atTime(moment.requireTime());
            case ZONED_DATE_TIME -> moment.zoned();
        };
    }

    boolean hasDate() {
        return this != LOCAL_TIME && this != ZONED_TIME;
    }

    boolean hasTime() {
        return this != DATE;
    }

    boolean hasZone() {
        return this == ZONED_TIME || this == ZONED_DATE_TIME;
    }
}
