package dev.weft.cypher.function.temporal;

import static java.util.Objects.requireNonNull;

import dev.weft.cypher.function.Call;
import dev.weft.cypher.function.Family;
import dev.weft.cypher.function.TypedKernel;
import dev.weft.cypher.function.conversion.ParsingKernel;
import dev.weft.engine.column.Column;
import dev.weft.engine.value.CypherDuration;
import dev.weft.importer.parse.IsoDateParser;

import org.agrona.collections.IntArrayList;

import java.time.Instant;
import java.time.temporal.Temporal;
import java.util.Map;
import java.util.Set;

/// The functions on instants and durations.
public final class TemporalFunctions {
    private static final String INSTANT = "a date or a time";

    private TemporalFunctions() {}

    public static void declare(Family family) {
        for (TemporalType type : TemporalType.values()) {
            declareType(family, type);
        }
        family.add(
                "datetime.fromEpoch",
                "(seconds :: INTEGER, nanoseconds :: INTEGER) :: ZONED DATETIME",
                "The instant so long after the start of 1970, in UTC.",
                call -> fromFields(call, Map.of("epochSeconds", call.integer(0), "nanosecond", call.integer(1))));
        family.add(
                        "datetime.fromEpochMillis",
                        "(milliseconds :: INTEGER) :: ZONED DATETIME",
                        "The instant so many milliseconds after the start of 1970, in UTC.",
                        call -> fromFields(call, Map.of("epochMillis", call.integer(0))))
                .typed((arguments, rows, out) -> TemporalColumns.tryFromEpoch(arguments[0], true, rows, out));
        family.add(
                "timestamp",
                "() :: INTEGER",
                "The milliseconds from the start of 1970 to the start of the statement.",
                call -> now(call).toEpochMilli());
        family.add(
                "duration",
                "(input :: STRING | MAP) :: DURATION",
                "A duration from ISO 8601 text, or from a map of units.",
                TemporalFunctions::duration);
        declareMeasure(family, "duration.between", "months, days and seconds", Durations.Measure.ALL);
        declareMeasure(family, "duration.inMonths", "whole months", Durations.Measure.MONTHS);
        declareMeasure(family, "duration.inDays", "whole days", Durations.Measure.DAYS);
        declareMeasure(family, "duration.inSeconds", "seconds", Durations.Measure.SECONDS);
    }

    private static void declareType(Family family, TemporalType type) {
        String name = type.functionName();
        family.add(
                        name,
                        "(input? :: ANY) :: " + type,
                        "A "
                                + type
                                + " from ISO 8601 text, a map of fields or another instant; by default, the current one.",
                        call -> construct(type, call))
                .typedPerThread(call -> kernel(type, call));
        String clock = "(timezone? :: STRING) :: " + type;
        family.add(
                name + ".statement",
                clock,
                "The " + type + " at the start of the statement.",
                call -> readClock(type, call, now(call)));
        family.add(
                name + ".transaction",
                clock,
                "The " + type + " at the start of the transaction.",
                call -> readClock(type, call, call.context().transactionTime()));
        family.add(
                        name + ".realtime",
                        clock,
                        "The " + type + " at this very moment.",
                        call -> readClock(type, call, Instant.now()))
                .varying();
        family.add(
                name + ".truncate",
                "(unit :: STRING, input? :: ANY, fields? :: MAP) :: " + type,
                "The " + type + " at the start of a unit, such as 'day', with any given fields set.",
                call -> truncate(type, call));
    }

    private static void declareMeasure(Family family, String name, String units, Durations.Measure measure) {
        family.add(
                name,
                "(from :: ANY, to :: ANY) :: DURATION",
                "The time from one instant to another, in " + units + ".",
                call ->
                        Durations.between(
                                call.as(0, Temporal.class, INSTANT), call.as(1, Temporal.class, INSTANT), measure));
    }

    private static TypedKernel kernel(TemporalType type, Call call) {
        TypedKernel parsing = new ParsingKernel(call, type.kind());
        return type != TemporalType.DATE
                ? parsing
                : parsing.orElse(
                        (arguments, rows, out) ->
                                arguments.length == 1 && TemporalColumns.tryTakeDates(arguments[0], rows, out));
    }

    private static Temporal construct(TemporalType type, Call call) {
        if (call.count() == 0) {
            return type.at(now(call), null);
        }
        return switch (call.value(0)) {
            case String text -> parse(type, text);
            case Map<?, ?> fields -> TemporalFields.build(type, fields, now(call));
            case Temporal other -> type.select(other);
            default -> throw call.mismatch(0, "a STRING, a MAP, " + INSTANT);
        };
    }

    /// The usual spellings are read as the typed kernels read them.
    private static Temporal parse(TemporalType type, String text) {
        Column parsed = new Column();
        IntArrayList notPlain = new IntArrayList();
        IsoDateParser.parse(Column.of(text), type.kind(), parsed, notPlain);
        return notPlain.isEmpty() ? (Temporal) requireNonNull(parsed.get(0)) : TemporalText.parse(type, text);
    }

    private static Temporal readClock(TemporalType type, Call call, Instant instant) {
        if (call.count() == 0) {
            return type.at(instant, null);
        }
        boolean inMap = call.value(0) instanceof Map<?, ?> map && map.keySet().equals(Set.of("timezone"));
        return inMap ? TemporalFields.build(type, call.map(0), instant) : type.at(instant, call.text(0));
    }

    private static Temporal truncate(TemporalType type, Call call) {
        Temporal input = call.count() > 1 ? call.as(1, Temporal.class, INSTANT) : type.at(now(call), null);
        return Truncation.truncate(type, call.text(0), input, call.count() > 2 ? call.map(2) : Map.of(), now(call));
    }

    private static Temporal fromFields(Call call, Map<String, Long> fields) {
        return TemporalFields.build(TemporalType.ZONED_DATE_TIME, fields, now(call));
    }

    private static CypherDuration duration(Call call) {
        return call.value(0) instanceof String text
                ? Durations.parse(text)
                : Durations.of(call.as(0, Map.class, "a STRING or a MAP"));
    }

    private static Instant now(Call call) {
        return call.context().statementTime();
    }
}
