package dev.weft.importer.parquet;

import dev.hardwood.InputFile;
import dev.hardwood.internal.metadata.DataPageHeaderV2;
import dev.hardwood.internal.metadata.PageHeader;
import dev.hardwood.internal.thrift.PageHeaderReader;
import dev.hardwood.internal.thrift.ThriftCompactReader;
import dev.hardwood.metadata.ColumnChunk;
import dev.hardwood.metadata.CompressionCodec;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;

/// Checks that no Snappy page unpacks to more than its header says. Hardwood makes room by the header, and the native
/// codec writes past the end of that room, so one damaged byte could otherwise crash the JVM.
final class SnappyPages {
    /// Enough for a header without long statistics.
    private static final int FIRST_LOOK_BYTES = 256;

    private SnappyPages() {}

    static void check(InputFile file, ColumnChunk chunk) throws IOException {
        if (chunk.metaData().codec() != CompressionCodec.SNAPPY) {
            return;
        }
        long end = chunk.chunkStartOffset() + chunk.metaData().totalCompressedSize();
        int look = FIRST_LOOK_BYTES;
        for (long page = chunk.chunkStartOffset(); page < end; ) {
            try {
                page += checkPage(file.readRange(page, (int) Math.min(look, end - page)));
            } catch (EOFException tooFew) {
                if (look >= end - page) {
                    throw new IOException("a page runs past the end of its column", tooFew);
                }
                look = Math.multiplyExact(look, 2);
            }
        }
    }

    /// Returns the page's length, with its header.
    private static long checkPage(ByteBuffer start) throws IOException {
        ThriftCompactReader reader = new ThriftCompactReader(start, 0);
        PageHeader header = PageHeaderReader.read(reader);
        DataPageHeaderV2 second = header.type() == PageHeader.PageType.DATA_PAGE_V2 ? header.dataPageHeaderV2() : null;
        int levels = second == null ? 0 : second.definitionLevelsByteLength() + second.repetitionLevelsByteLength();
        if (levels < 0 || header.compressedPageSize() < levels) {
            throw new IOException("a page has a negative size");
        }
        if (header.compressedPageSize() > levels && (second == null || second.isCompressed())) {
            int packed = reader.getBytesRead() + levels;
            if (packed > start.limit()) {
                throw new EOFException();
            }
            // Snappy starts with the unpacked length, which it spells as Thrift does.
            if (new ThriftCompactReader(start, packed).readVarint() != header.uncompressedPageSize() - levels) {
                throw new IOException("a page does not have the size that its header gives");
            }
        }
        return (long) reader.getBytesRead() + header.compressedPageSize();
    }
}
