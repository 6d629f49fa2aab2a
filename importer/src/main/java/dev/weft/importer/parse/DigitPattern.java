package dev.weft.importer.parse;

/// Eight bytes with digits and marks in fixed places, such as `12:30:59`, checked and read all at once.
///
/// @param zeros the bytes with every digit 0
/// @param limits for each byte, what takes it past 127 if it is further from `zeros` than it may be
record DigitPattern(long zeros, long limits) {
    static DigitPattern of(String withZeros) {
        long zeros = 0;
        long limits = 0;
        for (int i = Long.BYTES - 1; i >= 0; i--) {
            zeros = zeros << Byte.SIZE | withZeros.charAt(i);
            limits = limits << Byte.SIZE | (Byte.MAX_VALUE - (withZeros.charAt(i) == '0' ? 9 : 0));
        }
        return new DigitPattern(zeros, limits);
    }

    /// The number that two neighbouring [#digits] make, if they are digits.
    static int pairAt(long digits, int place) {
        return (int) ((digits * 10 + (digits >>> Byte.SIZE)) >>> (place * Byte.SIZE)) & 0xFF;
    }

    /// Turns each digit into its value and each mark into 0.
    long digits(long word) {
        return word ^ zeros;
    }

    boolean matches(long digits) {
        return (((digits + limits) | digits) & Digits.HIGH_BITS) == 0;
    }
}
