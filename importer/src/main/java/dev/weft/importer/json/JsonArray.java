package dev.weft.importer.json;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;

import dev.weft.importer.rows.RowScanner;
import dev.weft.importer.source.TextFile;
import dev.weft.importer.source.TextInput;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.util.Collection;
import java.util.concurrent.atomic.AtomicLong;

/// A file that is one array of objects. It is a single chunk, which is parsed as it is read.
final class JsonArray extends JsonFile {
    private final AtomicLong reserved = new AtomicLong();
    private final TextInput input;

    JsonArray(TextFile text, Collection<String> wanted, boolean whole) {
        super(text, wanted, whole);
        try {
            input = text.openToEnd();
        } catch (IOException e) {
            throw text.unreadable(e);
        }
    }

    @Override
    public boolean isLarge() {
        return false;
    }

    @Override
    public boolean hasMore() {
        return reserved.get() == 0;
    }

    @Override
    public long reserve() {
        return reserved.getAndIncrement();
    }

    @Override
    public RowScanner newScanner() {
        return new Scanner();
    }

    @Override
    public void close() {
        try {
            input.close();
        } catch (IOException e) {
            throw text.unreadable(e);
        }
    }

    private final class Scanner extends JsonScanner {
        private long objects;

        Scanner() {
            super(JsonArray.this);
        }

        @Override
        @Nullable JsonParser open(long number) throws IOException {
            return number == 0 ? PARSERS.createParser(input.streamFrom(text.start())) : null;
        }

        @Override
        boolean advance(JsonParser parser) throws IOException {
            if (!parser.hasCurrentToken() && parser.nextToken() != JsonToken.START_ARRAY) {
                throw new JsonFault("LOAD JSON reads one array of objects, but the file does not start with '['.");
            }
            if (parser.nextToken() != JsonToken.END_ARRAY) {
                return true;
            }
            if (parser.nextToken() != null) {
                throw new JsonFault("more follows the end of the array. LOAD JSON reads one array of objects.");
            }
            return false;
        }

        @Override
        long number(JsonLocation first) {
            return ++objects;
        }

        @Override
        long position(JsonLocation place) {
            return text.isRepeatable() ? text.start() + Math.max(0, place.getByteOffset()) : place.getLineNr();
        }
    }
}
