package dev.weft.importer.json;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;

import dev.weft.engine.column.Column;
import dev.weft.engine.error.WeftException;
import dev.weft.importer.rows.RowKeys;
import dev.weft.importer.rows.RowScanner;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.util.stream.IntStream;

/// Reads a chunk's objects into batches. A fault is raised only after every row before it has been handed over.
abstract class JsonScanner implements RowScanner {
    /// A batch ends early once it has this much text, so that large objects are held a few at a time.
    private static final int BATCH_BYTES = 4 << 20;

    private static final int[] EVERY_ROW = IntStream.range(0, Column.BATCH_ROWS).toArray();

    private final JsonFile file;
    private final Members members;
    private final long[] positions = new long[Column.BATCH_ROWS];
    private final long[] numbers = new long[Column.BATCH_ROWS];
    private @Nullable JsonParser parser;
    private @Nullable WeftException failure;
    private int size;

    JsonScanner(JsonFile file) {
        this.file = file;
        members = new Members(file);
    }

    /// Null if the file ends before that chunk.
    abstract @Nullable JsonParser open(long number) throws IOException;

    /// Moves to the first token of the next row. Returns false at the end of the chunk.
    abstract boolean advance(JsonParser parser) throws IOException;

    /// The `linenumber()` of the next row, given where it starts.
    abstract long number(JsonLocation first);

    abstract long position(JsonLocation place);

    /// Throws if the row's object may not reach as far as the parser has got.
    void checkExtent(JsonParser parser) {}

    @Override
    public long claim() {
        dropChunk();
        long number = file.hasMore() ? file.reserve() : NONE;
        return number != NONE && read(number) ? number : NONE;
    }

    @Override
    public boolean read(long number) {
        dropChunk();
        try {
            parser = open(number);
        } catch (IOException e) {
            failure = file.text.unreadable(e);
        }
        return parser != null || failure != null;
    }

    @Override
    public int nextBatch() {
        size = 0;
        members.clear();
        if (parser != null) {
            fill(parser);
        }
        if (size == 0 && failure != null) {
            throw failure;
        }
        if (size > 0) {
            file.hasRows = true;
        }
        return size;
    }

    @Override
    public void dropChunk() {
        failure = null;
        closeParser();
    }

    @Override
    public void read(int field, Column column) {
        column.gather(members.column(field), EVERY_ROW, size);
    }

    @Override
    public void readWhole(@Nullable RowKeys keys, Column column) {
        column.clear();
        for (int row = 0; row < size; row++) {
            column.append(members.whole(row));
        }
    }

    @Override
    public long recordNumber(int row) {
        return numbers[row];
    }

    @Override
    public long positionOf(int row) {
        return positions[row];
    }

    @Override
    public void close() {
        dropChunk();
    }

    private void fill(JsonParser from) {
        try {
            long end = from.currentLocation().getByteOffset() + BATCH_BYTES;
            while (advance(from)) {
                JsonLocation first = from.currentTokenLocation();
                readRow(from, first);
                if (++size == Column.BATCH_ROWS || first.getByteOffset() > end) {
                    return;
                }
            }
        } catch (JsonFault fault) {
            long position = fault.ofWholeObject ? positions[size] : position(from.currentTokenLocation());
            failure = file.text.malformed(position, requireNonNull(fault.getMessage()));
        } catch (JsonProcessingException e) {
            failure = file.text.malformed(position(from.currentLocation()), describe(e));
        } catch (IOException e) {
            failure = file.text.unreadable(e);
        } catch (WeftException e) {
            failure = e;
        }
        closeParser();
    }

    private void readRow(JsonParser from, JsonLocation first) throws IOException {
        if (!from.hasToken(JsonToken.START_OBJECT)) {
            String found = from.hasToken(JsonToken.START_ARRAY) ? "an array" : "a single value";
            throw new JsonFault("a row must be an object, in braces, but this is " + found + ".");
        }
        positions[size] = position(first);
        numbers[size] = number(first);
        try {
            members.read(from, size);
        } catch (JsonProcessingException | JsonFault e) {
            checkExtent(from);
            throw e;
        }
        checkExtent(from);
    }

    /// Jackson's words, without those that are meant for a programmer.
    private String describe(JsonProcessingException fault) {
        if (fault instanceof JsonEOFException) {
            return "the JSON stops short. Copy the file again.";
        }
        String words =
                fault.getOriginalMessage()
                        .replaceAll(
                                ", from `[^`]*`| \\((for \\w+ starting|start marker|not recognized).*|: enable `.*",
                                "");
        if (fault instanceof StreamConstraintsException) {
            return "the JSON is past a limit. " + words + ".";
        }
        return words.startsWith("Invalid UTF-8") ? file.text.badEncoding() : "this is not valid JSON. " + words + ".";
    }

    private void closeParser() {
        JsonParser open = parser;
        parser = null;
        try {
            if (open != null) {
                open.close();
            }
        } catch (IOException e) {
            throw file.text.unreadable(e);
        }
    }
}
