package dev.weft.cypher.function.temporal;

import static java.util.Objects.requireNonNullElse;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.value.CypherDuration;
import dev.weft.engine.value.ValueText;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.Map;
import java.util.function.LongBinaryOperator;
import java.util.function.Supplier;

/// Making durations, and arithmetic with them.
public final class Durations {
    /// The units in which to measure from one instant to another.
    public enum Measure {
        /// Whole months, then whole days, then the rest.
        ALL,
        MONTHS,
        DAYS,
        SECONDS
    }

    private Durations() {}

    public static CypherDuration parse(String text) {
        return checked(ErrorCode.ARGUMENT, () -> DurationText.parse(text));
    }

    public static CypherDuration of(Map<?, ?> amounts) {
        if (amounts.isEmpty()) {
            throw new WeftException(ErrorCode.ARGUMENT, "A DURATION needs at least one unit, as in {days: 1}.");
        }
        return checked(ErrorCode.ARGUMENT, () -> sumOf(amounts));
    }

    /// Adds if `sign` is 1, and subtracts if it is -1.
    public static CypherDuration add(CypherDuration left, CypherDuration right, int sign) {
        return checked(ErrorCode.ARITHMETIC, () -> sum(left, right, sign > 0 ? Math::addExact : Math::subtractExact));
    }

    /// Moves an instant forwards if `sign` is 1, and backwards if it is -1. A date ignores what is less than a day, and
    /// a time ignores months and days.
    public static Temporal add(Temporal instant, CypherDuration duration, int sign) {
        return checked(ErrorCode.ARITHMETIC, () -> move(instant, duration, sign));
    }

    public static CypherDuration multiply(CypherDuration duration, Number factor) {
        return checked(
                ErrorCode.ARITHMETIC, () -> new DurationSum().add(duration, DurationSum.decimal(factor)).total());
    }

    public static CypherDuration divide(CypherDuration duration, Number divisor) {
        if (divisor.doubleValue() == 0) {
            throw new WeftException(
                    ErrorCode.ARITHMETIC, "/ by zero: cannot divide " + ValueText.brief(duration) + ".");
        }
        return checked(
                ErrorCode.ARITHMETIC,
                () -> new DurationSum().add(duration, BigDecimal.ONE).dividedBy(DurationSum.decimal(divisor)));
    }

    public static CypherDuration between(Temporal from, Temporal to, Measure measure) {
        Moment start = Moment.of(from);
        Moment end = Moment.of(to);
        boolean dated = start.date() != null || end.date() != null;
        return checked(
                ErrorCode.ARITHMETIC, () -> measure(completed(start, end), completed(end, start), measure, dated));
    }

    private static CypherDuration sum(CypherDuration left, CypherDuration right, LongBinaryOperator operator) {
        return CypherDuration.of(
                operator.applyAsLong(left.months(), right.months()),
                operator.applyAsLong(left.days(), right.days()),
                operator.applyAsLong(left.seconds(), right.seconds()),
                operator.applyAsLong(left.nanos(), right.nanos()));
    }

    private static CypherDuration sumOf(Map<?, ?> amounts) {
        DurationSum sum = new DurationSum();
        for (Map.Entry<?, ?> entry : amounts.entrySet()) {
            if (!(entry.getValue() instanceof Number amount)) {
                throw new WeftException(
                        ErrorCode.ARGUMENT,
                        entry.getKey() + " must be a number, but is " + ValueText.describe(entry.getValue()) + ".");
            }
            sum.add((String) entry.getKey(), DurationSum.decimal(amount));
        }
        return sum.total();
    }

    private static Temporal move(Temporal instant, CypherDuration duration, int sign) {
        long days = Math.multiplyExact(duration.days(), sign);
        long seconds = Math.multiplyExact(duration.seconds(), sign);
        Temporal moved = instant;
        if (instant instanceof LocalDate) {
            days = Math.addExact(days, seconds / CypherDuration.SECONDS_PER_DAY);
        }
        if (instant.isSupported(ChronoField.EPOCH_DAY)) {
            moved =
                    moved.plus(Math.multiplyExact(duration.months(), sign), ChronoUnit.MONTHS)
                            .plus(days, ChronoUnit.DAYS);
        }
        if (instant.isSupported(ChronoField.NANO_OF_DAY)) {
            moved = moved.plus(seconds, ChronoUnit.SECONDS).plus((long) duration.nanos() * sign, ChronoUnit.NANOS);
        }
        return moved;
    }

    /// Borrows a missing date or zone from the other instant. A missing time is midnight.
    private static ZonedDateTime completed(Moment moment, Moment other) {
        return new Moment(
                        requireNonNullElse(moment.date(), requireNonNullElse(other.date(), LocalDate.EPOCH)),
                        requireNonNullElse(moment.time(), LocalTime.MIDNIGHT),
                        moment.zone() != null ? moment.zone() : other.zone(),
                        moment.offset())
                .zoned();
    }

    private static CypherDuration measure(ZonedDateTime from, ZonedDateTime to, Measure measure, boolean dated) {
        boolean all = measure == Measure.ALL && dated;
        long months = all || measure == Measure.MONTHS ? from.until(to, ChronoUnit.MONTHS) : 0;
        ZonedDateTime reached = from.plusMonths(months);
        long days = all || measure == Measure.DAYS ? reached.until(to, ChronoUnit.DAYS) : 0;
        reached = reached.plusDays(days);
        return measure == Measure.MONTHS || measure == Measure.DAYS
                ? CypherDuration.of(months, days, 0, 0)
                : CypherDuration.of(
                        months, days, to.toEpochSecond() - reached.toEpochSecond(), to.getNano() - reached.getNano());
    }

    private static <T> T checked(ErrorCode onOverflow, Supplier<T> calculation) {
        try {
            return calculation.get();
        } catch (ArithmeticException | DateTimeException _) {
            throw new WeftException(
                    onOverflow,
                    "The result is out of range: years run to 999,999,999, and a duration's months, days and seconds must each fit an INTEGER.");
        }
    }
}
