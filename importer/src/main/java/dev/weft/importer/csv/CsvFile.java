package dev.weft.importer.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.importer.rows.Notice;
import dev.weft.importer.rows.RowFile;
import dev.weft.importer.source.TextFile;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/// An open CSV file with its header read. Any number of threads may share it, each with a [CsvScanner] of its own.
public final class CsvFile implements RowFile {
    /// A block, its marks and the columns made from them fit a core's second-level cache.
    private static final int BLOCK_BYTES = 256 * 1024;

    /// Text seldom shrinks further, so a small compressed file need not get a large block.
    private static final int USUAL_BEST_COMPRESSION = 16;

    private static final int SMALLEST_BLOCK_BYTES = 4096;
    private static final int BLOCKS_WORTH_SHARING = 4;

    private final @Nullable Header header;
    private final Layout layout;
    private final Splitter splitter;
    private final OddRows odd = new OddRows();
    private final Map<String, Integer> wantedColumns = new HashMap<>();
    private final List<Notice> headerNotices = new ArrayList<>();

    /// `wanted` are the names of the columns that will be read, by which the header is recognised.
    public CsvFile(TextFile file, CsvOptions options, Collection<String> wanted) {
        this(file, options, wanted, blockBytes(file));
    }

    CsvFile(TextFile file, CsvOptions options, Collection<String> wanted, int blockBytes) {
        String delimiter = Objects.requireNonNullElse(options.delimiter(), FirstRecords.COMMA);
        header = options.header() ? new HeaderSearch(file, options, wanted).find() : null;
        layout = header == null ? Layout.headless(file, delimiter, options) : header.rows();
        if (header != null) {
            noteLayout(header, delimiter);
            wantedColumns.putAll(header.names().bind(wanted, file.address(), headerNotices));
        }
        splitter = layout.split(blockBytes, true);
    }

    @Override
    public boolean isLarge() {
        return layout.file().sizeOnDisk() >= (long) BLOCKS_WORTH_SHARING * Splitter.LEAST_SHARED_BLOCK_BYTES;
    }

    /// Whether a file of this size has several blocks of full size.
    public static boolean isLarge(long sizeOnDisk) {
        return sizeOnDisk >= (long) BLOCKS_WORTH_SHARING * BLOCK_BYTES;
    }

    @Override
    public boolean hasMore() {
        return splitter.hasMore();
    }

    @Override
    public long reserve() {
        return splitter.reserve();
    }

    @Override
    public int columnOf(String name) {
        return wantedColumns.getOrDefault(name, ABSENT);
    }

    @Override
    public Map<String, Integer> columns() {
        return header == null ? Map.of() : header.names().columns();
    }

    @Override
    public CsvScanner newScanner() {
        return new CsvScanner(layout, splitter, odd);
    }

    @Override
    public List<Notice> notices() {
        List<Notice> notices = new ArrayList<>(headerNotices);
        odd.report(layout.file(), notices);
        return notices;
    }

    @Override
    public void close() {
        splitter.close();
    }

    static int blockBytes(TextFile file) {
        return file.isRepeatable()
                ? Math.clamp(file.sizeOnDisk() * USUAL_BEST_COMPRESSION, SMALLEST_BLOCK_BYTES, BLOCK_BYTES)
                : BLOCK_BYTES;
    }

    private void noteLayout(Header found, String expectedDelimiter) {
        String delimiter = new String(layout.dialect().delimiter, UTF_8);
        if (!delimiter.equals(expectedDelimiter)) {
            note(
                    Notice.Kind.HEADER_ADAPTED,
                    "fields were split at '%s', as that yields the columns that the query reads and a comma does not."
                            .formatted(delimiter.replace("\t", "\\t")));
        }
        if (layout.recordsBefore() > 1L + layout.options().rowsAbove()) {
            note(
                    Notice.Kind.HEADER_ADAPTED,
                    "the header was found on line %s, and the lines above it were skipped."
                            .formatted(layout.file().lineAt(found.position())));
        }
    }

    private void note(Notice.Kind kind, String text) {
        headerNotices.add(Notice.of(kind, layout.file().address(), text));
    }
}
