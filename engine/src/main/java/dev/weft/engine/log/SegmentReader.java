package dev.weft.engine.log;

import dev.weft.engine.bytes.Bytes;
import dev.weft.engine.file.Disk;
import dev.weft.engine.file.DiskFile;
import dev.weft.engine.packet.Packet;

import java.io.IOException;
import java.nio.ByteBuffer;

/// Reads the frames of one log file, up to its last whole group. A server may be appending to it meanwhile.
final class SegmentReader {
    private static final int WINDOW_SECTORS = 256;

    private final DataDirectory directory;
    private final DataFile name;
    private final DiskFile file;
    private final ByteBuffer window = Sectors.allocate(WINDOW_SECTORS);
    private int windowStart;
    private int windowSectors;

    private final Packet group = new Packet();
    private int groupBytes;
    private int groupStart = 1;
    private int end = 1;
    private boolean torn;

    SegmentReader(DataDirectory directory, DataFile name, DiskFile file) throws IOException {
        this.directory = directory;
        this.name = name;
        this.file = file;
        ByteBuffer header = Sectors.allocate(1);
        file.read(header, 0);
        directory.checkHeader(name, header);
    }

    /// Whether a file has ever been appended to. If not, it may be what a crash left of its creation.
    static boolean isUsed(Disk disk, DataFile name) throws IOException {
        ByteBuffer first = Sectors.allocate(1);
        try (DiskFile file = disk.open(name.name(), Disk.Access.READ)) {
            file.read(first, Sectors.offset(1));
        }
        return !Sectors.isBlank(first, 0);
    }

    /// Returns false at the end of the log.
    boolean next(Frame frame) throws IOException {
        boolean onlyPadding =
                groupBytes - group.position < Frame.HEADER_BYTES || Bytes.word(group.bytes, group.position) == 0;
        if (onlyPadding && !nextGroup()) {
            return false;
        }
        if (!frame.read(this::take)) {
            throw directory.damaged(name, offset(), "a frame does not match its checksum");
        }
        return true;
    }

    /// Where the group of the frame that was last read begins.
    long offset() {
        return Sectors.offset(groupStart);
    }

    /// What has been read so far.
    History.Segment extent() {
        return new History.Segment(name, end, torn);
    }

    private boolean take(byte[] bytes, int start, int length) {
        if (length > groupBytes - group.position) {
            return false;
        }
        System.arraycopy(group.bytes, group.position, bytes, start, length);
        group.position += length;
        return true;
    }

    private boolean nextGroup() throws IOException {
        int blank = loadGroup();
        if (blank == 0) {
            groupStart = end;
            end += groupBytes / Sectors.PAYLOAD_BYTES;
            return true;
        }
        torn = blank > end;
        if (hasLaterGroup(blank)) {
            // A running server has finished this group by now. It is newer than this reader, who may stop short of it.
            windowSectors = 0;
            if (loadGroup() != 0) {
                throw directory.damaged(name, Sectors.offset(blank), "a sector is blank, though later commits follow");
            }
        }
        return false;
    }

    /// Loads the group at the end of what has been read. Returns 0, or else its first blank sector.
    private int loadGroup() throws IOException {
        group.position = 0;
        for (int sector = end, count = 1; sector < end + count; sector++) {
            int at = locate(sector);
            if (at < 0) {
                throw directory.damaged(name, file.size(), "it has been cut short");
            }
            if (Sectors.isBlank(window, at)) {
                return sector;
            }
            if (!Sectors.isSound(window, at, sector) || Sectors.first(window, at) != end) {
                throw directory.damaged(name, Sectors.offset(sector), "a sector does not match its checksum");
            }
            count = Sectors.count(window, at);
            group.putRaw(window.array(), window.arrayOffset() + at, Sectors.PAYLOAD_BYTES);
        }
        groupBytes = group.position;
        group.position = 0;
        return 0;
    }

    private boolean hasLaterGroup(int blank) throws IOException {
        for (int sector = blank + 1, at; (at = locate(sector)) >= 0; sector++) {
            if (!Sectors.isBlank(window, at)) {
                torn = true;
                if (Sectors.isSound(window, at, sector) && Sectors.first(window, at) != end) {
                    return true;
                }
            }
        }
        return false;
    }

    /// Where a sector is in the window, or -1 if the file ends before it.
    private int locate(int sector) throws IOException {
        if (sector < windowStart || sector >= windowStart + windowSectors) {
            file.read(window.clear(), Sectors.offset(sector));
            windowStart = sector;
            windowSectors = window.position() / Sectors.BYTES;
        }
        return windowSectors == 0 ? -1 : (sector - windowStart) * Sectors.BYTES;
    }
}
