package dev.weft.engine.mvcc;

import dev.weft.engine.memory.Memory;

/// What a record held before one change. It points to the old buffer rather than copying it.
///
/// ```
/// 0       8       16      24       32       40   44      48
/// +-------+-------+-------+--------+--------+----+-------+
/// | older | newer | stamp | header | values | id | spent |
/// +-------+-------+-------+--------+--------+----+-------+
/// ```
///
/// `older` is the rest of the chain. `newer` is the delta that points here, or 0 if the record does. A delta is *spent*
/// when it no longer owns its version: that has gone back into the record, or has been reclaimed.
final class Delta {
    static final int BYTES = 48;

    private static final int OLDER = 0;
    private static final int NEWER = OLDER + Long.BYTES;
    private static final int STAMP = NEWER + Long.BYTES;
    private static final int HEADER = STAMP + Long.BYTES;
    private static final int VALUES = HEADER + Long.BYTES;
    private static final int ID = VALUES + Long.BYTES;
    private static final int SPENT = ID + Integer.BYTES;

    private Delta() {}

    static void initialize(long delta, long older, long stamp, int id, long header, long values) {
        Memory.putLong(delta + OLDER, older);
        Memory.putLong(delta + NEWER, 0);
        Memory.putLong(delta + STAMP, stamp);
        Memory.putLong(delta + HEADER, header);
        Memory.putLong(delta + VALUES, values);
        Memory.putInt(delta + ID, id);
        Memory.putInt(delta + SPENT, 0);
        if (Stamps.isDelta(older)) {
            Memory.putLong(older + NEWER, delta);
        }
    }

    static long older(long delta) {
        return Memory.getLongAcquire(delta + OLDER);
    }

    static void cutOlder(long delta) {
        Memory.putLongRelease(delta + OLDER, Stamps.ALWAYS);
    }

    static long newer(long delta) {
        return Memory.getLong(delta + NEWER);
    }

    static long stamp(long delta) {
        return Memory.getLong(delta + STAMP);
    }

    static long header(long delta) {
        return Memory.getLong(delta + HEADER);
    }

    static long values(long delta) {
        return Memory.getLong(delta + VALUES);
    }

    static long buffer(long delta, Disposal disposal) {
        return disposal.bufferOf(header(delta), values(delta));
    }

    static int id(long delta) {
        return Memory.getInt(delta + ID);
    }

    static boolean isSpent(long delta) {
        return Memory.getIntAcquire(delta + SPENT) != 0;
    }

    static void spend(long delta) {
        Memory.putIntRelease(delta + SPENT, 1);
    }
}
