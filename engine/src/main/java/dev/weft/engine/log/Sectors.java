package dev.weft.engine.log;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.zip.CRC32C;

/// The layout of a log, which makes a torn write look different from damage.
///
/// ```
/// 0                  500            504             508       512
/// +------------------+--------------+---------------+---------+
/// | frames, or zeros | first sector | sector count  | CRC-32C |      the CRC is XORed with the sector's own number
/// |                  | of the group | of the group  |         |
/// +------------------+--------------+---------------+---------+
/// ```
///
/// A *group* is the commits that share a sync. It starts on a sector of its own, in space that was zeroed and synced
/// beforehand. A disk writes a sector whole or not at all, so after a crash each sector is sound or still blank, and
/// only the last group can have blanks. Anything else is damage, even a single bit of the very last commit.
final class Sectors {
    static final int BYTES = 512;
    static final int PAYLOAD_BYTES = 500;

    private static final int FIRST = PAYLOAD_BYTES;
    private static final int COUNT = FIRST + Integer.BYTES;
    private static final int CHECKSUM = COUNT + Integer.BYTES;

    private Sectors() {}

    static ByteBuffer allocate(int sectors) {
        return ByteBuffer.allocate(sectors * BYTES).order(ByteOrder.LITTLE_ENDIAN);
    }

    static long offset(int sector) {
        return (long) sector * BYTES;
    }

    /// Cuts frames into the sectors of a group that starts at sector `first`, in `room` if they fit there.
    static ByteBuffer pack(byte[] frames, int length, int first, ByteBuffer room) {
        int count = Math.ceilDiv(length, PAYLOAD_BYTES);
        ByteBuffer group = room.capacity() < count * BYTES ? allocate(count) : room.clear().limit(count * BYTES);
        Arrays.fill(
                group.array(),
                group.arrayOffset() + Math.max(0, count - 1) * BYTES,
                group.arrayOffset() + count * BYTES,
                (byte) 0);
        for (int i = 0; i < count; i++) {
            int at = i * BYTES;
            group.put(at, frames, i * PAYLOAD_BYTES, Math.min(PAYLOAD_BYTES, length - i * PAYLOAD_BYTES));
            group.putInt(at + FIRST, first).putInt(at + COUNT, count);
            seal(group, at, first + i);
        }
        return group;
    }

    static void seal(ByteBuffer sectors, int at, int number) {
        sectors.putInt(at + CHECKSUM, checksum(sectors, at, number));
    }

    static boolean isSound(ByteBuffer sectors, int at, int number) {
        return sectors.getInt(at + CHECKSUM) == checksum(sectors, at, number);
    }

    static boolean isBlank(ByteBuffer sectors, int at) {
        return (first(sectors, at) | count(sectors, at) | sectors.getInt(at + CHECKSUM)) == 0;
    }

    static int first(ByteBuffer sectors, int at) {
        return sectors.getInt(at + FIRST);
    }

    static int count(ByteBuffer sectors, int at) {
        return sectors.getInt(at + COUNT);
    }

    private static int checksum(ByteBuffer sectors, int at, int number) {
        CRC32C checksum = new CRC32C();
        checksum.update(sectors.array(), sectors.arrayOffset() + at, CHECKSUM);
        return (int) checksum.getValue() ^ number;
    }
}
