package dev.weft.importer.csv;

import dev.weft.engine.bytes.Bytes;

/// Checks that bytes are well-formed UTF-8: no stray, overlong or surrogate sequence, and nothing past U+10FFFF.
///
/// It is a state machine with no branch. A byte's entry in the table packs the next state for each present one, and a
/// state is the shift that finds its own part, so that a step is one shift.
public final class Utf8 {
    private static final int WINDOW_WORDS = 64;
    private static final int WINDOW_BYTES = WINDOW_WORDS * Long.BYTES;

    private static final int STATE_BITS = 6;
    private static final int STATE_MASK = (1 << STATE_BITS) - 1;
    private static final int FAILED = 0;
    private static final int BETWEEN = STATE_BITS;
    private static final int ONE_MORE = 2 * STATE_BITS;
    private static final int TWO_MORE = 3 * STATE_BITS;
    private static final int THREE_MORE = 4 * STATE_BITS;
    private static final int AFTER_E0 = 5 * STATE_BITS;
    private static final int AFTER_ED = 6 * STATE_BITS;
    private static final int AFTER_F0 = 7 * STATE_BITS;
    private static final int AFTER_F4 = 8 * STATE_BITS;
    private static final long[] STEPS = new long[256];

    static {
        allow(BETWEEN, 0x00, 0x7F, BETWEEN);
        allow(BETWEEN, 0xC2, 0xDF, ONE_MORE);
        allow(BETWEEN, 0xE0, 0xE0, AFTER_E0);
        allow(BETWEEN, 0xE1, 0xEC, TWO_MORE);
        allow(BETWEEN, 0xED, 0xED, AFTER_ED);
        allow(BETWEEN, 0xEE, 0xEF, TWO_MORE);
        allow(BETWEEN, 0xF0, 0xF0, AFTER_F0);
        allow(BETWEEN, 0xF1, 0xF3, THREE_MORE);
        allow(BETWEEN, 0xF4, 0xF4, AFTER_F4);
        allow(ONE_MORE, 0x80, 0xBF, BETWEEN);
        allow(TWO_MORE, 0x80, 0xBF, ONE_MORE);
        allow(THREE_MORE, 0x80, 0xBF, TWO_MORE);
        allow(AFTER_E0, 0xA0, 0xBF, ONE_MORE);
        allow(AFTER_ED, 0x80, 0x9F, ONE_MORE);
        allow(AFTER_F0, 0x90, 0xBF, TWO_MORE);
        allow(AFTER_F4, 0x80, 0x8F, TWO_MORE);
    }

    private Utf8() {}

    /// Where the first invalid sequence starts, or `end`. The range is padded.
    public static int firstInvalid(byte[] bytes, int start, int end) {
        int state = BETWEEN;
        for (int at = start; at < end && state != FAILED; at += WINDOW_BYTES) {
            int length = Math.min(end - at, WINDOW_BYTES);
            if (state != BETWEEN || !isAscii(bytes, at, Math.ceilDiv(length, Long.BYTES))) {
                state = run(state, bytes, at, at + length);
            }
        }
        return state == BETWEEN ? end : locate(bytes, start, end);
    }

    private static boolean isAscii(byte[] bytes, int start, int words) {
        long highBits = 0;
        for (int i = 0; i < words; i++) {
            highBits |= (Bytes.word(bytes, start + i * Long.BYTES) >>> 7) & ByteSearch.ONES;
        }
        return highBits == 0;
    }

    private static int run(int first, byte[] bytes, int start, int end) {
        long state = first;
        for (int at = start; at < end; at++) {
            state = STEPS[bytes[at] & 0xFF] >>> state;
        }
        return (int) state & STATE_MASK;
    }

    private static int locate(byte[] bytes, int start, int end) {
        int valid = start;
        int state = BETWEEN;
        for (int at = start; at < end && state != FAILED; at++) {
            state = run(state, bytes, at, at + 1);
            valid = state == BETWEEN ? at + 1 : valid;
        }
        return valid;
    }

    private static void allow(int state, int firstByte, int lastByte, int next) {
        for (int value = firstByte; value <= lastByte; value++) {
            STEPS[value] |= (long) next << state;
        }
    }
}
