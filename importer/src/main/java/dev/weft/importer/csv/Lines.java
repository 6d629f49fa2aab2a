package dev.weft.importer.csv;

import dev.weft.engine.error.WeftException;
import dev.weft.importer.source.TextFile;

import org.jspecify.annotations.Nullable;

/// Shares a text out among threads as chunks of whole lines, for a format in which every line break ends a record.
public final class Lines implements AutoCloseable {
    /// No text holds this quote, so none hides a line break.
    private static final CsvOptions UNQUOTED = new CsvOptions(false, null, "\0", null, null, false, false, false, 0);

    private final Splitter splitter;

    public Lines(TextFile file) {
        splitter = Layout.headless(file, FirstRecords.COMMA, UNQUOTED).split(CsvFile.blockBytes(file), true);
    }

    public boolean hasMore() {
        return splitter.hasMore();
    }

    /// The number of the next chunk, which the caller must [Share#read] at once.
    public long reserve() {
        return splitter.reserve();
    }

    public Share newShare() {
        return new Share();
    }

    @Override
    public void close() {
        splitter.close();
    }

    /// One thread's chunk: some lines, or none, from [#start] to [#end] of [#bytes].
    public final class Share {
        private final Chunk chunk = new Chunk();

        private Share() {}

        /// Returns false if the text ends before that chunk.
        public boolean read(long number) {
            return splitter.fill(number, chunk);
        }

        public byte[] bytes() {
            return chunk.bytes;
        }

        public int start() {
            return chunk.start;
        }

        public int end() {
            return chunk.end;
        }

        /// See [TextFile] for what a position is.
        public long positionOf(int place) {
            return chunk.positionOf(place);
        }

        /// What stops the text from being read beyond these lines.
        public @Nullable WeftException failure() {
            return chunk.failure;
        }
    }
}
