package dev.weft.importer.parquet;

import dev.hardwood.internal.metadata.DataPageHeaderV2;
import dev.hardwood.internal.metadata.PageHeader;
import dev.hardwood.internal.reader.Dictionary;
import dev.hardwood.internal.reader.DictionaryParser;
import dev.hardwood.internal.reader.HardwoodContextImpl;
import dev.hardwood.internal.reader.Page;
import dev.hardwood.internal.reader.PageDecoder;
import dev.hardwood.internal.thrift.PageHeaderReader;
import dev.hardwood.internal.thrift.ThriftCompactReader;
import dev.hardwood.metadata.ColumnMetaData;
import dev.hardwood.metadata.CompressionCodec;
import dev.hardwood.schema.ColumnSchema;

import org.jspecify.annotations.Nullable;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.logging.Level;
import java.util.logging.Logger;

/// A page whose header has been read. The first thread that needs its values decodes them, for all.
final class StoredPage {
    /// Hardwood reports its choice of algorithms on standard error. A logger keeps its level only while it is held.
    private static final Logger HARDWOOD_LOG = Logger.getLogger("dev.hardwood");

    static {
        HARDWOOD_LOG.setLevel(Level.WARNING);
    }

    /// It holds the codecs. Its thread is never started.
    private static final HardwoodContextImpl CONTEXT = HardwoodContextImpl.create(1);

    /// Enough for a header without long statistics.
    private static final int FIRST_LOOK_BYTES = 256;

    final PageHeader header;

    /// With the header.
    final int length;

    private final Ranges file;
    private final ColumnSchema leaf;
    private final ColumnMetaData column;
    private final long offset;
    private final int headerLength;
    private final @Nullable StoredPage dictionaryPage;
    private @Nullable Page values;
    private @Nullable Dictionary dictionary;

    /// The page at `offset` of a column that stops at `end`.
    StoredPage(
            Ranges file,
            ColumnSchema leaf,
            ColumnMetaData column,
            long offset,
            long end,
            @Nullable StoredPage dictionaryPage)
            throws IOException {
        this.file = file;
        this.leaf = leaf;
        this.column = column;
        this.offset = offset;
        this.dictionaryPage = dictionaryPage;
        PageHeader found = null;
        int foundLength = 0;
        for (int look = FIRST_LOOK_BYTES; found == null; look = Math.multiplyExact(look, 4)) {
            ThriftCompactReader reader =
                    new ThriftCompactReader(file.readRange(offset, (int) Math.min(look, end - offset)));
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
        if (length < headerLength || length > end - offset || header.uncompressedPageSize() < 0) {
            throw new IOException("a page does not fit its column");
        }
    }

    /// Nulls count too. A page that is not of data has none.
    int valueCount() {
        return switch (header.type()) {
            case DATA_PAGE -> header.dataPageHeader().numValues();
            case DATA_PAGE_V2 -> header.dataPageHeaderV2().numValues();
            case DICTIONARY_PAGE, INDEX_PAGE -> 0;
        };
    }

    synchronized Page values() throws IOException {
        if (values == null) {
            Dictionary entries = dictionaryPage == null ? null : dictionaryPage.dictionary();
            values = new PageDecoder(column, leaf, CONTEXT.decompressorFactory()).decodePage(read(), entries);
        }
        return values;
    }

    private synchronized Dictionary dictionary() throws IOException {
        if (dictionary == null) {
            dictionary = DictionaryParser.parse(read(), leaf, column, CONTEXT);
        }
        return dictionary;
    }

    /// Hardwood makes room by the header, and Snappy's native code writes as much as the data says. Unless the two are
    /// compared, one damaged byte can crash the JVM.
    private ByteBuffer read() throws IOException {
        ByteBuffer bytes = file.borrowRange(offset, length);
        DataPageHeaderV2 second = header.type() == PageHeader.PageType.DATA_PAGE_V2 ? header.dataPageHeaderV2() : null;
        int levels = second == null ? 0 : second.definitionLevelsByteLength() + second.repetitionLevelsByteLength();
        boolean packed = second == null || (second.isCompressed() && header.compressedPageSize() > levels);
        // Snappy starts with the unpacked length, which it spells as Thrift does.
        if (column.codec() == CompressionCodec.SNAPPY
                && packed
                && new ThriftCompactReader(bytes, headerLength + levels).readVarint()
                        != header.uncompressedPageSize() - levels) {
            throw new IOException("a page does not have the size that its header gives");
        }
        return bytes;
    }
}
