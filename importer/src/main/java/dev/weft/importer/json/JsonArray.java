package dev.weft.importer.json;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;

import dev.weft.importer.rows.Notice;
import dev.weft.importer.rows.RowScanner;
import dev.weft.importer.source.TextFile;
import dev.weft.importer.source.TextInput;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/// A file with one array of objects. It is a single chunk, which is parsed as it is read.
final class JsonArray extends JsonFile {
    private final AtomicLong reserved = new AtomicLong();
    private final TextInput input;
    private final RowArray array = new RowArray();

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
    public List<Notice> notices() {
        List<Notice> notices = super.notices();
        if (array.path() != null) {
            String found = "the rows are the objects of the array '" + array.path() + "'.";
            notices.addFirst(Notice.of(Notice.Kind.HEADER_ADAPTED, text.address(), found));
        }
        return notices;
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
            return array.advance(parser);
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
