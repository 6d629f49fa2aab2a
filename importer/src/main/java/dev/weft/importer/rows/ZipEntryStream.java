package dev.weft.importer.rows;

import java.io.IOException;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/// One file of a zip archive. It holds the file to the size and the checksum that the archive lists, which [ZipFile]
/// does not, and closes the archive.
public final class ZipEntryStream extends CheckedInputStream {
    private final ZipFile archive;
    private final ZipEntry entry;
    private long size;

    public ZipEntryStream(ZipFile archive, ZipEntry entry) throws IOException {
        super(archive.getInputStream(entry), new CRC32());
        this.archive = archive;
        this.entry = entry;
    }

    @Override
    public int read(byte[] into, int at, int length) throws IOException {
        int count = super.read(into, at, length);
        size += Math.max(count, 0);
        if (size > entry.getSize()) {
            throw new ZipException("the archive is damaged: it unpacks to more than it lists");
        }
        if (count < 0 && getChecksum().getValue() != entry.getCrc()) {
            throw new ZipException("the archive is damaged: its checksum does not match");
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        archive.close();
    }
}
