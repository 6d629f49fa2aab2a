package dev.weft.engine.log;

import dev.weft.engine.file.Disk;
import dev.weft.engine.file.DiskFile;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;

/// Appends groups to one log file.
///
/// The file always reaches past its last group, in zeros that are on disk. So a commit's sync has no metadata to write,
/// and a file that ends without a blank sector has been cut short.
final class SegmentWriter implements Closeable {
    private static final int LEAST_GROWTH = 128;
    private static final int MOST_GROWTH = 2048;

    final DataFile name;
    private final DiskFile file;
    private int end;
    private int allocated;
    private boolean trusted = true;
    private ByteBuffer room = Sectors.allocate(1);

    private SegmentWriter(DataFile name, DiskFile file, int end) {
        this.name = name;
        this.file = file;
        this.end = end;
        this.allocated = end;
    }

    /// Makes an empty log, durably.
    static SegmentWriter create(DataDirectory directory, DataFile name) throws IOException {
        SegmentWriter writer = new SegmentWriter(name, directory.disk().open(name.name(), Disk.Access.CREATE), 1);
        try {
            writer.file.write(directory.header(name), 0);
            writer.growPast(1);
            directory.disk().sync();
            return writer;
        } catch (IOException failure) {
            writer.close();
            throw failure;
        }
    }

    /// Goes on with a log that has been read. What was read may have been only in the page cache, so it is synced.
    static SegmentWriter resume(DataDirectory directory, History.Segment segment) throws IOException {
        DiskFile file = directory.open(segment.name(), Disk.Access.UPDATE);
        try {
            SegmentWriter writer = new SegmentWriter(segment.name(), file, segment.end());
            writer.allocated = (int) (file.size() / Sectors.BYTES);
            writer.blank(segment.end(), segment.torn() ? writer.allocated : segment.end(), 1);
            return writer;
        } catch (IOException failure) {
            file.close();
            throw failure;
        }
    }

    /// False once a failure has left it unknown what the disk holds.
    boolean isTrusted() {
        return trusted;
    }

    /// Makes frames durable as one group, and returns how many bytes that took. After a failure the group is not in the
    /// log, provided that this [#isTrusted].
    int append(byte[] frames, int length) throws IOException {
        ByteBuffer group = Sectors.pack(frames, length, end, room);
        int bytes = group.remaining();
        room = bytes <= Log.MOST_KEPT_BYTES ? group : room;
        int newEnd = Math.addExact(end, bytes / Sectors.BYTES);
        growPast(newEnd);
        boolean durable = false;
        try {
            file.write(group, Sectors.offset(end));
            sync();
            durable = true;
        } finally {
            if (!durable) {
                erase(newEnd);
            }
        }
        end = newEnd;
        return bytes;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    /// Takes back what there is of a group that failed.
    private void erase(int groupEnd) {
        boolean wasTrusted = trusted;
        trusted = false;
        try {
            blank(end, groupEnd, 1);
            trusted = wasTrusted;
        } catch (IOException _) {
            // The caller reports the first failure.
        }
    }

    private void growPast(int sector) throws IOException {
        if (sector >= allocated) {
            int grown = Math.addExact(sector, Math.clamp(sector, LEAST_GROWTH, MOST_GROWTH));
            blank(allocated, grown, sector - end);
            allocated = grown;
        }
    }

    /// Writes about as much at a time as a group of `groupSectors` does. Larger writes would get large pages in the
    /// cache, which each small commit would then dirty whole.
    private void blank(int from, int to, int groupSectors) throws IOException {
        int step = Math.clamp(Integer.highestOneBit(groupSectors), Disk.BLOCK_BYTES / Sectors.BYTES, LEAST_GROWTH);
        ByteBuffer zeros = Sectors.allocate(step);
        for (int sector = from; sector < to; sector += step) {
            file.write(zeros.clear().limit(Math.min(step, to - sector) * Sectors.BYTES), Sectors.offset(sector));
        }
        sync();
    }

    /// The kernel may drop the pages that it failed to write, and report success the next time.
    private void sync() throws IOException {
        try {
            file.sync();
        } catch (IOException failure) {
            trusted = false;
            throw failure;
        }
    }
}
