package dev.weft.importer.json;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;

import dev.weft.engine.error.WeftException;
import dev.weft.importer.csv.CsvFile;
import dev.weft.importer.csv.Lines;
import dev.weft.importer.rows.RowScanner;
import dev.weft.importer.source.TextFile;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.util.Collection;

/// A file with an object on each line that is not blank.
final class JsonLines extends JsonFile {
    private final Lines lines;

    JsonLines(TextFile text, Collection<String> wanted, boolean whole) {
        super(text, wanted, whole);
        lines = new Lines(text);
    }

    @Override
    public boolean isLarge() {
        return CsvFile.isLarge(text.sizeOnDisk());
    }

    @Override
    public boolean hasMore() {
        return lines.hasMore();
    }

    @Override
    public long reserve() {
        return lines.reserve();
    }

    @Override
    public RowScanner newScanner() {
        return new Scanner();
    }

    @Override
    public void close() {
        lines.close();
    }

    private final class Scanner extends JsonScanner {
        private static final String RULE = "JSON Lines has one whole object on each line.";

        private final Lines.Share chunk = lines.newShare();

        /// Where in the chunk the parser began.
        private int start;

        private long linesBefore;
        private boolean endedInReturn;

        /// That of the latest object, within the chunk.
        private int line;

        Scanner() {
            super(JsonLines.this);
        }

        @Override
        @Nullable JsonParser open(long number) throws IOException {
            if (!chunk.read(number)) {
                return null;
            }
            byte[] bytes = chunk.bytes();
            start = chunk.start();
            line = 0;
            if (start < chunk.end()) {
                start += endedInReturn && bytes[start] == '\n' ? 1 : 0; // A CRLF that was cut in two is one line break.
                endedInReturn = bytes[chunk.end() - 1] == '\r';
            }
            return PARSERS.createParser(bytes, start, chunk.end() - start);
        }

        @Override
        boolean advance(JsonParser parser) throws IOException {
            if (parser.nextToken() != null) {
                return true;
            }
            WeftException failure = chunk.failure();
            if (failure != null) {
                throw failure;
            }
            linesBefore += parser.currentLocation().getLineNr() - 1;
            return false;
        }

        @Override
        long number(JsonLocation first) {
            if (first.getLineNr() == line) {
                throw new JsonFault("a second object follows the first. " + RULE);
            }
            line = first.getLineNr();
            return linesBefore + line;
        }

        @Override
        long position(JsonLocation place) {
            return chunk.positionOf(start + (int) place.getByteOffset());
        }

        /// An object that goes on to another line is at fault for that, whatever else is wrong with it and wherever the
        /// chunk ends.
        @Override
        void checkExtent(JsonParser parser) {
            if (parser.currentLocation().getLineNr() != line) {
                throw new JsonFault(
                        "the object does not end on this line. " + RULE + " Other JSON must be one array of objects.",
                        true);
            }
        }
    }
}
