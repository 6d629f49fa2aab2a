package dev.weft.cypher.function.temporal;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.value.CypherDuration;
import dev.weft.engine.value.ValueText;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;

/// Adds up amounts of any units, exactly. Fractions then spill downwards: months into days, days into seconds.
final class DurationSum {
    private static final BigDecimal SECONDS_PER_DAY = BigDecimal.valueOf(CypherDuration.SECONDS_PER_DAY);
    private static final BigDecimal DAYS_PER_MONTH =
            BigDecimal.valueOf(CypherDuration.SECONDS_PER_MONTH).divide(SECONDS_PER_DAY);
    private static final int NANO_DIGITS = 9;

    private BigDecimal months = BigDecimal.ZERO;
    private BigDecimal days = BigDecimal.ZERO;
    private BigDecimal seconds = BigDecimal.ZERO;

    /// A float counts as the decimal that it prints as, so that 0.3 seconds are 300 milliseconds.
    static BigDecimal decimal(Number number) {
        if (!Double.isFinite(number.doubleValue())) {
            throw new ArithmeticException();
        }
        return number instanceof Long
                ? BigDecimal.valueOf(number.longValue())
                : BigDecimal.valueOf(number.doubleValue());
    }

    DurationSum add(CypherDuration duration, BigDecimal factor) {
        add("months", factor.multiply(BigDecimal.valueOf(duration.months())));
        add("days", factor.multiply(BigDecimal.valueOf(duration.days())));
        add("seconds", factor.multiply(BigDecimal.valueOf(duration.seconds())));
        add("nanoseconds", factor.multiply(BigDecimal.valueOf(duration.nanos())));
        return this;
    }

    void add(String unit, BigDecimal amount) {
        switch (unit.toLowerCase(Locale.ROOT)) {
            case "years" -> months = months.add(amount.multiply(BigDecimal.valueOf(12)));
            case "quarters" -> months = months.add(amount.multiply(BigDecimal.valueOf(3)));
            case "months" -> months = months.add(amount);
            case "weeks" -> days = days.add(amount.multiply(BigDecimal.valueOf(7)));
            case "days" -> days = days.add(amount);
            case "hours" -> seconds = seconds.add(amount.multiply(BigDecimal.valueOf(3600)));
            case "minutes" -> seconds = seconds.add(amount.multiply(BigDecimal.valueOf(60)));
            case "seconds" -> seconds = seconds.add(amount);
            case "milliseconds" -> seconds = seconds.add(amount.movePointLeft(3));
            case "microseconds" -> seconds = seconds.add(amount.movePointLeft(6));
            case "nanoseconds" -> seconds = seconds.add(amount.movePointLeft(NANO_DIGITS));
            default ->
                    throw new WeftException(
                            ErrorCode.ARGUMENT,
                            "A DURATION has no unit "
                                    + ValueText.brief(unit)
                                    + ". Use years, quarters, months, weeks, days, hours, minutes, seconds, milliseconds, microseconds or nanoseconds.");
        }
    }

    /// Whole amounts, which are the usual ones, need no division.
    CypherDuration total() {
        return months.scale() == 0 && days.scale() == 0 && seconds.scale() == 0
                ? CypherDuration.of(months.longValueExact(), days.longValueExact(), seconds.longValueExact(), 0)
                : dividedBy(BigDecimal.ONE);
    }

    /// @throws ArithmeticException if the divisor is zero, or a part overflows
    CypherDuration dividedBy(BigDecimal divisor) {
        BigDecimal[] byMonth = months.divideAndRemainder(divisor);
        BigDecimal[] byDay = days.add(byMonth[1].multiply(DAYS_PER_MONTH)).divideAndRemainder(divisor);
        BigDecimal[] bySecond =
                seconds.add(byDay[1].multiply(SECONDS_PER_DAY))
                        .divide(divisor, NANO_DIGITS, RoundingMode.DOWN)
                        .divideAndRemainder(BigDecimal.ONE);
        return CypherDuration.of(
                byMonth[0].longValueExact(),
                byDay[0].longValueExact(),
                bySecond[0].longValueExact(),
                bySecond[1].movePointRight(NANO_DIGITS).longValueExact());
    }
}
