package dev.weft.importer.parquet;

import static java.util.Objects.requireNonNull;

import dev.hardwood.internal.metadata.DataPageHeader;
import dev.hardwood.internal.metadata.DataPageHeaderV2;
import dev.hardwood.internal.metadata.PageHeader;
import dev.hardwood.internal.thrift.PageHeaderReader;
import dev.hardwood.internal.thrift.ThriftCompactReader;
import dev.hardwood.metadata.CompressionCodec;
import dev.hardwood.metadata.Encoding;
import dev.hardwood.schema.ColumnSchema;

import org.jspecify.annotations.Nullable;

import java.io.EOFException;
import java.io.IOException;
import java.util.Objects;
import java.util.zip.CRC32;

/// A page whose header has been read. The first thread that needs its values decodes them, for all, and the last passes
/// their arrays on to a later page.
final class StoredPage {
    /// Enough for a header without long statistics.
    private static final int FIRST_LOOK_BYTES = 256;

    final PageHeader header;

    /// With the header.
    final int length;

    private final LeafCursor cursor;
    private final CompressionCodec codec;
    private final long offset;
    private final int headerLength;
    private final @Nullable StoredPage dictionary;
    private @Nullable Values values;
    private int released;

    /// The page at `offset` of a column that stops at `end`.
    StoredPage(LeafCursor cursor, CompressionCodec codec, long offset, long end, @Nullable StoredPage dictionary)
            throws IOException {
        this.cursor = cursor;
        this.codec = codec;
        this.offset = offset;
        PageHeader found = null;
        int foundLength = 0;
        for (int look = FIRST_LOOK_BYTES; found == null; look = Math.multiplyExact(look, 4)) {
            ThriftCompactReader reader =
                    new ThriftCompactReader(cursor.file.readRange(offset, (int) Math.min(look, end - offset)));
            try {
                found = PageHeaderReader.read(reader);
                foundLength = reader.getBytesRead();
            } catch (EOFException tooFew) {
                if (look >= end - offset) {
                    throw new IOException("a column ends before its values do");
                }
            }
        }
        header = found;
        headerLength = foundLength;
        length = headerLength + header.compressedPageSize();
        if (length < headerLength || length > Math.min(end, cursor.file.length()) - offset) {
            throw new IOException("a page does not fit its column");
        }
        this.dictionary =
                encoding() == Encoding.RLE_DICTIONARY || encoding() == Encoding.PLAIN_DICTIONARY ? dictionary : null;
    }

    /// Nulls count too. A page that is not of data has none.
    int valueCount() {
        return switch (header.type()) {
            case DATA_PAGE -> header.dataPageHeader().numValues();
            case DATA_PAGE_V2 -> header.dataPageHeaderV2().numValues();
            case DICTIONARY_PAGE, INDEX_PAGE -> 0;
        };
    }

    synchronized Values values(PageBuffers buffers) throws IOException {
        if (values == null) {
            values = decode(dictionary == null ? null : dictionary.values(buffers), buffers);
        }
        return values;
    }

    /// What the words of its [#values] are slices of.
    byte[] bytes(PageBuffers buffers) throws IOException {
        return (dictionary == null ? this : dictionary).values(buffers).bytes;
    }

    /// Some of its values have been copied, and won't be asked for again.
    synchronized void release(int count) {
        released += count;
        if (released == valueCount()) {
            cursor.spares.add(requireNonNull(values));
        }
    }

    private Encoding encoding() {
        return switch (header.type()) {
            case DATA_PAGE -> header.dataPageHeader().encoding();
            case DATA_PAGE_V2 -> header.dataPageHeaderV2().encoding();
            case DICTIONARY_PAGE, INDEX_PAGE -> Encoding.PLAIN;
        };
    }

    private Values decode(@Nullable Values entries, PageBuffers buffers) throws IOException {
        int end = header.compressedPageSize();
        byte[] packed = buffers.read(cursor.file, offset + headerLength, end);
        requireChecksum(packed);
        if (header.type() == PageHeader.PageType.DICTIONARY_PAGE) {
            return unpack(codec, 0, new Values(), buffers).readDictionary(header.dictionaryPageHeader().numValues());
        }
        Values out = Objects.requireNonNullElseGet(cursor.spares.poll(), Values::new);
        PageDecoder decoder;
        if (header.type() == PageHeader.PageType.DATA_PAGE) {
            requireRuns(header.dataPageHeader());
            decoder = unpack(codec, 0, out, buffers);
            decoder.readLevels(valueCount(), null, null);
        } else {
            // In the second version, the levels are never packed.
            DataPageHeaderV2 second = header.dataPageHeaderV2();
            int levels = second.repetitionLevelsByteLength() + second.definitionLevelsByteLength();
            new PageDecoder(cursor.leaf, out, buffers, packed, 0, end)
                    .readLevels(valueCount(), second.repetitionLevelsByteLength(), second.definitionLevelsByteLength());
            decoder =
                    unpack(
                            second.isCompressed() && end > levels ? codec : CompressionCodec.UNCOMPRESSED,
                            levels,
                            out,
                            buffers);
        }
        decoder.readValues(encoding(), valueCount(), entries);
        return out;
    }

    private PageDecoder unpack(CompressionCodec packing, int from, Values out, PageBuffers buffers) throws IOException {
        int size = header.uncompressedPageSize() - from;
        Values keeper = dictionary == null && PageDecoder.holdsBytes(cursor.leaf) ? out : null;
        byte[] bytes = buffers.unpack(packing, from, header.compressedPageSize(), size, keeper);
        return new PageDecoder(cursor.leaf, out, buffers, bytes, 0, size);
    }

    private void requireChecksum(byte[] packed) throws IOException {
        if (header.crc() != null) {
            var checksum = new CRC32();
            checksum.update(packed, 0, header.compressedPageSize());
            if ((int) checksum.getValue() != header.crc()) {
                throw new IOException("the checksum of a page does not match");
            }
        }
    }

    private void requireRuns(DataPageHeader first) throws IOException {
        ColumnSchema leaf = cursor.leaf;
        if ((leaf.maxRepetitionLevel() > 0 && first.repetitionLevelEncoding() != Encoding.RLE)
                || (leaf.maxDefinitionLevel() > 0 && first.definitionLevelEncoding() != Encoding.RLE)) {
            throw new IOException("its levels have an encoding that Parquet has withdrawn");
        }
    }
}
