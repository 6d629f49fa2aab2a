package dev.weft.importer.parse;

import dev.weft.engine.bytes.Bytes;
import dev.weft.engine.value.TemporalWords;

/// Reads a time of day, `HH:mm[:ss[.fffffffff]]`, and the offset after it: `Z`, `+HH`, `+HHmm` or `+HH:mm`.
final class ClockParser {
    static final long INVALID = -1;
    static final int INVALID_OFFSET = Integer.MIN_VALUE;

    private static final DigitPattern CLOCK = DigitPattern.of("00:00:00");
    private static final int MINUTE_END = "HH:mm".length();
    private static final int SECOND_END = "HH:mm:ss".length();
    private static final int FRACTION_START = SECOND_END + 1;
    private static final int NANO_DIGITS = 9;
    private static final int MOST_OFFSET_SECONDS = 18 * 3600;

    private ClockParser() {}

    /// Nanoseconds since midnight, or [#INVALID].
    static long parse(byte[] bytes, int start, int length) {
        long digits = CLOCK.digits(Bytes.word(bytes, start));
        long fraction = 0;
        if (length == MINUTE_END) {
            digits = Bytes.firstBytes(digits, MINUTE_END);
        } else if (length != SECOND_END) {
            fraction = parseFraction(bytes, start + FRACTION_START, length - FRACTION_START);
        }
        int hour = DigitPattern.pairAt(digits, 0);
        int minute = DigitPattern.pairAt(digits, 3);
        int second = DigitPattern.pairAt(digits, 6);
        if (!CLOCK.matches(digits) || fraction < 0 || hour > 23 || minute > 59 || second > 59) {
            return INVALID;
        }
        return ((hour * 60L + minute) * 60 + second) * TemporalWords.NANOS_PER_SECOND + fraction;
    }

    /// How many bytes at the end of a time would be its offset.
    static int offsetLength(byte[] bytes, int start, int length) {
        int end = start + length;
        if (length <= MINUTE_END) {
            return 0;
        } else if (bytes[end - 1] == 'Z') {
            return 1;
        } else if (Digits.signLength(bytes[end - 6]) == 1) {
            return 6;
        } else if (Digits.signLength(bytes[end - 5]) == 1) {
            return 5;
        }
        return 3 * Digits.signLength(bytes[end - 3]);
    }

    /// The seconds of an offset that ends at `end` and has an [#offsetLength], or [#INVALID_OFFSET].
    static int parseOffset(byte[] bytes, int end, int length) {
        if (length <= 1) {
            return 0;
        }
        int start = end - length;
        long hours = Digits.ofWord(Bytes.word(bytes, start + 1), 2);
        long minutes = length == 3 ? 0 : Digits.ofWord(Bytes.word(bytes, end - 2), 2);
        int seconds = (int) (hours * 60 + minutes) * 60;
        if ((hours | minutes) < 0
                || minutes > 59
                || seconds > MOST_OFFSET_SECONDS
                || (length == 6 && bytes[start + 3] != ':')) {
            return INVALID_OFFSET;
        }
        return bytes[start] == '-' ? -seconds : seconds;
    }

    /// Negative if it is invalid.
    private static long parseFraction(byte[] bytes, int start, int places) {
        return places < 1 || places > NANO_DIGITS || bytes[start - 1] != '.'
                ? INVALID
                : Digits.parse(bytes, start, places) * Digits.powerOfTen(NANO_DIGITS - places);
    }
}
