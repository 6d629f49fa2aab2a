package dev.weft.importer.source;

import dev.weft.importer.rows.ZipEntryStream;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/// How a file is compressed, as its first bytes tell. Its name plays no part.
enum Packing {
    NONE,
    GZIP,
    BZIP2,
    ZSTD,
    ZIP;

    private static final int GZIP_BUFFER_BYTES = 32 * 1024;

    /// Refuses what older Office programs write, so that it is not taken for badly encoded text.
    static Packing of(byte[] head) throws IOException {
        if (TextFile.startsWith(head, 0xD0, 0xCF, 0x11, 0xE0, 0xA1, 0xB1)) {
            throw new IOException(
                    "it is an old .xls workbook, or has a password. Save it as XLSX without a password, or as CSV");
        }
        if (TextFile.startsWith(head, 0xFD, '7', 'z', 'X') || TextFile.startsWith(head, '7', 'z', 0xBC, 0xAF)) {
            throw new IOException("it is packed with xz or 7-Zip, which Weft does not read. Unpack it first");
        }
        if (TextFile.startsWith(head, 0x1F, 0x8B)) {
            return GZIP;
        }
        // Text may start with BZh too, so the mark of the first block counts, or that of the end.
        if (TextFile.startsWith(head, 'B', 'Z', 'h', head[3], 0x31, 0x41, 0x59, 0x26)
                || TextFile.startsWith(head, 'B', 'Z', 'h', head[3], 0x17, 0x72, 0x45, 0x38)) {
            return BZIP2;
        }
        // The second is a frame to be skipped, which pzstd writes first.
        if (TextFile.startsWith(head, 0x28, 0xB5, 0x2F, 0xFD) || TextFile.startsWith(head, 0x50, 0x2A, 0x4D, 0x18)) {
            return ZSTD;
        }
        return TextFile.startsWith(head, 'P', 'K', 3, 4) ? ZIP : NONE;
    }

    /// Whether a zip archive is an Office document, rather than a packed file.
    static boolean isWorkbook(Path path) throws IOException {
        try (ZipFile archive = new ZipFile(path.toFile())) {
            return archive.getEntry("[Content_Types].xml") != null;
        }
    }

    /// Adds to `bytesRead` as it reads the file, unless that is a zip archive.
    InputStream unpack(Path path, AtomicLong bytesRead) throws IOException {
        return this == ZIP
                ? unzip(new ZipFile(path.toFile()))
                : unpack(new Counted(Files.newInputStream(path), bytesRead));
    }

    InputStream unpack(InputStream packed) throws IOException {
        try {
            return switch (this) {
                case NONE -> packed;
                case GZIP -> new GZIPInputStream(packed, GZIP_BUFFER_BYTES);
                case BZIP2 -> Bzip2Stream.of(packed);
                case ZSTD -> ZstdStream.of(packed);
                case ZIP ->
                        throw new IOException("a zip archive can't be read as it arrives. Download it, or serve gzip");
            };
        } catch (IOException e) {
            packed.close();
            throw e;
        }
    }

    private static InputStream unzip(ZipFile archive) throws IOException {
        try {
            List<? extends ZipEntry> files =
                    archive.stream()
                            .filter(entry -> !entry.isDirectory() && !entry.getName().startsWith("__MACOSX/"))
                            .toList();
            if (archive.getEntry("mimetype") != null && archive.getEntry("content.xml") != null) {
                throw new ZipException("it is an OpenDocument file. Save it as XLSX or CSV");
            }
            if (files.size() != 1) {
                throw new ZipException("a zip archive must hold one file, and this one holds " + files.size());
            }
            return new ZipEntryStream(archive, files.getFirst());
        } catch (IOException e) {
            archive.close();
            throw e;
        }
    }

    private static final class Counted extends FilterInputStream {
        private final AtomicLong bytesRead;

        Counted(InputStream file, AtomicLong bytesRead) {
            super(file);
            this.bytesRead = bytesRead;
        }

        @Override
        public int read() throws IOException {
            int next = in.read();
            bytesRead.addAndGet(next < 0 ? 0 : 1);
            return next;
        }

        @Override
        public int read(byte[] into, int at, int length) throws IOException {
            int count = in.read(into, at, length);
            bytesRead.addAndGet(Math.max(count, 0));
            return count;
        }
    }
}
