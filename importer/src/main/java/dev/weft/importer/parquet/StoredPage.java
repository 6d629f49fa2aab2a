package dev.weft.importer.parquet;

import static java.util.Objects.requireNonNull;

import dev.hardwood.internal.compression.DecompressorFactory;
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
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.zip.CRC32;

/// A page whose header has been read. The first thread that needs its values decodes them, for all, and the last passes
/// their arrays on to a later page.
final class StoredPage {
    /// Hardwood reports its choice of algorithms on standard error. A logger keeps its level only while it is held.
    private static final Logger HARDWOOD_LOG = Logger.getLogger("dev.hardwood");

    static {
        HARDWOOD_LOG.setLevel(Level.WARNING);
    }

    private static final DecompressorFactory CODECS = new DecompressorFactory(null);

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
                    new BoundedThrift(cursor.file.readRange(offset, (int) Math.min(look, end - offset)));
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

    /// Of a dictionary too.
    int entryCount() {
        return header.type() == PageHeader.PageType.DICTIONARY_PAGE
                ? header.dictionaryPageHeader().numValues()
                : valueCount();
    }

    synchronized Values values() throws IOException {
        if (values == null) {
            values = decode(dictionary == null ? null : dictionary.values());
        }
        return values;
    }

    /// What the words of its [#values] are slices of.
    byte[] bytes() throws IOException {
        return (dictionary == null ? this : dictionary).values().bytes;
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

    private Values decode(@Nullable Values entries) throws IOException {
        ByteBuffer packed = cursor.file.borrowRange(offset + headerLength, header.compressedPageSize());
        requireChecksum(packed);
        if (header.type() == PageHeader.PageType.DICTIONARY_PAGE) {
            return unpack(codec, packed, new Values()).readDictionary(header.dictionaryPageHeader().numValues());
        }
        Values out = Objects.requireNonNullElseGet(cursor.spares.poll(), Values::new);
        PageDecoder decoder;
        if (header.type() == PageHeader.PageType.DATA_PAGE) {
            requireRuns(header.dataPageHeader());
            decoder = unpack(codec, packed, out);
            decoder.readLevels(valueCount(), null, null);
        } else {
            // In the second version, the levels are never packed.
            DataPageHeaderV2 second = header.dataPageHeaderV2();
            byte[] levels =
                    new byte
                            [Math.min(
                                    second.repetitionLevelsByteLength() + second.definitionLevelsByteLength(),
                                    packed.remaining())];
            packed.get(levels);
            new PageDecoder(cursor.leaf, out, levels, levels.length)
                    .readLevels(valueCount(), second.repetitionLevelsByteLength(), second.definitionLevelsByteLength());
            decoder =
                    unpack(
                            second.isCompressed() && packed.hasRemaining() ? codec : CompressionCodec.UNCOMPRESSED,
                            packed,
                            out);
        }
        decoder.readValues(encoding(), valueCount(), entries);
        return out;
    }

    /// Unpacks the rest of a page. Texts have to outlast the codec's buffer, so they get the bytes of `out`.
    private PageDecoder unpack(CompressionCodec packing, ByteBuffer packed, Values out) throws IOException {
        int size = header.uncompressedPageSize() - packed.position();
        // Hardwood makes room by the header, and Snappy's native code writes as much as the data says. Unless the two
        // are compared, one damaged byte can crash the JVM. Snappy spells its length as Thrift does.
        if (size < 0
                || (packing == CompressionCodec.UNCOMPRESSED && size != packed.remaining())
                || (packing == CompressionCodec.SNAPPY
                        && new ThriftCompactReader(packed.slice()).readVarint() != size)) {
            throw new IOException("a page does not have the size that its header gives");
        }
        byte[] bytes = CODECS.getDecompressor(packing).decompress(packed.slice(), size);
        if (dictionary == null && PageDecoder.holdsBytes(cursor.leaf)) {
            out.bytes = Values.grown(out.bytes, size);
            System.arraycopy(bytes, 0, out.bytes, 0, size);
            bytes = out.bytes;
        }
        return new PageDecoder(cursor.leaf, out, bytes, size);
    }

    private void requireChecksum(ByteBuffer packed) throws IOException {
        if (header.crc() != null) {
            var checksum = new CRC32();
            checksum.update(packed.slice());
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
