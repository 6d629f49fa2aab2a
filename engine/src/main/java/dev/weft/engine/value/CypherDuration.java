package dev.weft.engine.value;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;

/// An amount of time whose months, days and seconds don't convert into each other. `nanos` is in [0, 10^9).
public record CypherDuration(long months, long days, long seconds, int nanos) implements Comparable<CypherDuration> {
    public static final long NANOS_PER_SECOND = 1_000_000_000;
    public static final long SECONDS_PER_DAY = 86_400;

    /// The mean of the Gregorian calendar, for sorting and for fractions of a month.
    public static final long SECONDS_PER_MONTH = 2_629_746;

    /// Carries any amount of nanoseconds over into the seconds.
    ///
    /// @throws ArithmeticException if those overflow
    public static CypherDuration of(long months, long days, long seconds, long nanos) {
        return new CypherDuration(
                months,
                days,
                Math.addExact(seconds, Math.floorDiv(nanos, NANOS_PER_SECOND)),
                (int) Math.floorMod(nanos, NANOS_PER_SECOND));
    }

    /// By mean length, and then by parts.
    @Override
    public int compareTo(CypherDuration other) {
        int comparison =
                months == other.months && days == other.days
                        ? Long.compare(seconds, other.seconds)
                        : meanSeconds().compareTo(other.meanSeconds());
        return comparison != 0
                ? comparison
                : Arrays.compare(new long[] {nanos, months, days}, new long[] {other.nanos, other.months, other.days});
    }

    /// The ISO 8601 form, such as `P1Y2M3DT4H5M6.7S`. Each part carries its own sign.
    @Override
    public String toString() {
        // The nanoseconds count forwards even from negative seconds, but the text shows one sign for both.
        long whole = seconds < 0 && nanos > 0 ? seconds + 1 : seconds;
        BigDecimal rest = BigDecimal.valueOf(seconds - whole + whole % 60).add(BigDecimal.valueOf(nanos, 9));
        String date = part(months / 12, "Y") + part(months % 12, "M") + part(days, "D");
        String time = part(whole / 3600, "H") + part(whole / 60 % 60, "M");
        if (rest.signum() != 0 || (date.isEmpty() && time.isEmpty())) {
            time += rest.stripTrailingZeros().toPlainString() + "S";
        }
        return "P" + date + (time.isEmpty() ? "" : "T" + time);
    }

    private BigInteger meanSeconds() {
        return BigInteger.valueOf(months)
                .multiply(BigInteger.valueOf(SECONDS_PER_MONTH))
                .add(BigInteger.valueOf(days).multiply(BigInteger.valueOf(SECONDS_PER_DAY)))
                .add(BigInteger.valueOf(seconds));
    }

    private static String part(long amount, String unit) {
        return amount == 0 ? "" : amount + unit;
    }
}
