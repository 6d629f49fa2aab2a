package dev.weft.engine.property;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Slice;
import dev.weft.engine.record.Records;

import org.agrona.collections.LongHashSet;
import org.jspecify.annotations.Nullable;

/// One column of a batch, measured and converted to the narrowest encoding that holds all of it. Reused.
final class FieldDraft {
    /// Nanoseconds since 1970 fit a long for this many seconds either way.
    private static final long SECONDS_IN_NANOS = Long.MAX_VALUE / Encoding.NANOS_PER_SECOND - 1;

    private final Column converted = new Column();

    int key;
    Encoding encoding = Encoding.TAGGED;

    /// For text, the longest value.
    int width;

    int nulls;

    /// The numbers, or the slices, to store.
    Column content = converted;

    void list(PropertyColumns properties, @Nullable Records beneath, int rows, Lister lister, Tagger tagger) {
        lister.listEach(properties, beneath, rows, tagger, converted);
        encoding = Encoding.LISTED;
        content = converted;
        nulls = 0;
    }

    /// Only a `bulk` batch is evidence of what its column is like. A small one gets roomy widths and plain text, or
    /// single writes would make a shape for every mix of lengths.
    void measure(int newKey, Column column, boolean bulk, Tagger tagger) {
        key = newKey;
        content = column;
        nulls = column.nullCount();
        int leastWidth = bulk ? 1 : Integer.BYTES;
        switch (column.kind()) {
            case BOOLEAN -> asNumbers(Encoding.BOOLEAN, 1);
            case INTEGER -> asNumbers(Encoding.INTEGER, leastWidth);
            case FLOAT -> asNumbers(Encoding.FLOAT, Long.BYTES);
            case DATE -> asNumbers(Encoding.DATE, leastWidth);
            case LOCAL_DATE_TIME -> asDateTimes(leastWidth, tagger);
            case TEXT -> asText(bulk, tagger);
            default -> asTagged(tagger);
        }
    }

    void forgetContent() {
        content = converted;
    }

    boolean mayGainFromDictionary() {
        return encoding.kind == ColumnKind.TEXT && width > 2 && width <= Dictionary.LONGEST_TEXT;
    }

    void tryDictionary(Dictionary dictionary, LongHashSet scratch) {
        if (dictionary.encode(content, converted, scratch)) {
            converted.setNullsOf(content);
            content = converted;
            asNumbers(Encoding.CODE, 1);
        }
    }

    /// Measures texts, none null, as their codes. False unless the dictionary has them all already.
    boolean tryKnownCodes(int newKey, Column texts, Dictionary dictionary) {
        key = newKey;
        nulls = 0;
        content = converted;
        boolean known = dictionary.findAll(texts, converted);
        asNumbers(Encoding.CODE, 1);
        return known;
    }

    /// Whether a field, perhaps a wider one, can hold this in buffers of up to `bufferBytes`.
    boolean fits(Field field, long bufferBytes) {
        if (field.key() != key || field.encoding() != encoding || (nulls > 0 && !field.nullable())) {
            return false;
        }
        if (encoding.isVariable()) {
            return bufferBytes < 1L << (Byte.SIZE * field.width());
        }
        return encoding == Encoding.FIXED_TEXT ? field.width() == width : field.width() >= width;
    }

    Field toField(int offsetWidth) {
        return new Field(key, encoding, encoding.isVariable() ? offsetWidth : width, nulls > 0);
    }

    private void asNumbers(Encoding numbers, int leastWidth) {
        long[] words = content.words();
        long magnitudes = 0;
        for (int row = 0; row < content.size(); row++) {
            magnitudes |= words[row] ^ words[row] >> 63;
        }
        int bytes = (Long.SIZE - Long.numberOfLeadingZeros(magnitudes)) / Byte.SIZE + 1;
        encoding = numbers;
        width = Math.ceilDiv(bytes, leastWidth) * leastWidth;
    }

    private void asDateTimes(int leastWidth, Tagger tagger) {
        long[] seconds = content.words();
        long[] nanos = content.extraWords();
        long[] combined = converted.start(ColumnKind.INTEGER, content.size());
        boolean fractions = false;
        boolean inRange = true;
        for (int row = 0; row < content.size(); row++) {
            long fraction = content.isNull(row) ? 0 : nanos[row];
            fractions |= fraction != 0;
            inRange &= Math.abs(seconds[row]) <= SECONDS_IN_NANOS;
            combined[row] = seconds[row] * Encoding.NANOS_PER_SECOND + fraction;
        }
        if (!fractions) {
            asNumbers(Encoding.SECONDS, leastWidth);
        } else if (inRange) {
            converted.setNullsOf(content);
            content = converted;
            asNumbers(Encoding.NANOS, Long.BYTES);
        } else {
            asTagged(tagger);
        }
    }

    private void asText(boolean bulk, Tagger tagger) {
        long total = measureSlices();
        if (width > LargeValues.THRESHOLD_BYTES) {
            asTagged(tagger);
        } else {
            boolean oneLength = width > 0 && total == (long) width * content.size();
            encoding = bulk && oneLength ? Encoding.FIXED_TEXT : Encoding.TEXT;
        }
    }

    private void asTagged(Tagger tagger) {
        tagger.tagEach(content, converted);
        content = converted;
        encoding = Encoding.TAGGED;
    }

    private long measureSlices() {
        long[] slices = content.words();
        int longest = 0;
        long total = 0;
        for (int row = 0; row < content.size(); row++) {
            longest = Math.max(longest, Slice.length(slices[row]));
            total += Slice.length(slices[row]);
        }
        width = longest;
        return total;
    }
}
