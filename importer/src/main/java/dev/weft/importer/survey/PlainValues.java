package dev.weft.importer.survey;

import dev.weft.engine.bytes.Bytes;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Slice;
import dev.weft.importer.parse.FloatParser;
import dev.weft.importer.parse.IntegerParser;
import dev.weft.importer.parse.IsoDateParser;

import org.agrona.collections.IntArrayList;

import java.util.Set;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;

/// Sifts out of a batch the values that have a type's plain spelling, at the speed of the column parsers. Those can
/// tell a survey nothing new. Scratch space for one thread.
final class PlainValues {
    /// The letters of each, as [Bytes#word] reads them.
    private static final long TRUE = 0x65_75_72_74;

    private static final long FALSE = 0x65_73_6C_61_66L;

    /// Makes every letter of a word lower case.
    private static final long LOWER_CASE = 0x20_20_20_20_20L;

    private final IntArrayList others = new IntArrayList(0, -1);
    private final Column parsed = new Column();

    /// The rows that may not fit all of `types`, ascending, perhaps with nulls among them. The list is reused.
    IntArrayList findOthers(Column text, Set<FieldType> types) {
        others.clear();
        if (types.contains(FieldType.INTEGER)) {
            IntegerParser.parse(text, parsed, others);
            int longest = types.contains(FieldType.FLOAT) ? Reading.EXACT_DIGITS : Integer.MAX_VALUE;
            if (!areUsualIntegers(text, longest)) {
                addUnusualNumbers(text, longest);
            }
        } else if (types.contains(FieldType.FLOAT)) {
            FloatParser.parse(text, parsed, others);
            addUnusualNumbers(text, Reading.EXACT_DIGITS);
        } else if (types.contains(FieldType.LOCALDATETIME)) {
            ColumnKind kind = types.contains(FieldType.DATE) ? ColumnKind.DATE : ColumnKind.LOCAL_DATE_TIME;
            IsoDateParser.parse(text, kind, parsed, others);
        } else if (types.contains(FieldType.LOCALTIME)) {
            IsoDateParser.parse(text, ColumnKind.LOCAL_TIME, parsed, others);
        } else if (types.contains(FieldType.DATETIME)) {
            IsoDateParser.parse(text, ColumnKind.ZONED_DATE_TIME, parsed, others);
            addUnusual(text, slice -> hasOffset(text.bytes(), slice));
        } else if (types.contains(FieldType.BOOLEAN)) {
            parsed.start(ColumnKind.BOOLEAN, text.size());
            addUnusual(text, slice -> isBoolean(text.bytes(), slice));
        } else {
            IntStream.range(0, text.size()).forEach(others::addInt);
        }
        return others;
    }

    /// Whether all start with a digit other than 0, and none is longer than `longest`. The loop has no branch.
    private static boolean areUsualIntegers(Column text, int longest) {
        byte[] bytes = text.bytes();
        long[] slices = text.words();
        int faults = 0;
        for (int row = 0; row < text.size(); row++) {
            faults |= (bytes[Slice.start(slices[row])] - '1') | (longest - Slice.length(slices[row]));
        }
        return faults >= 0;
    }

    /// Adds the rows that a parser read but a person would not take for numbers, such as `007`.
    private void addUnusualNumbers(Column text, int longestInteger) {
        addUnusual(text, slice -> isUsual(text.bytes(), slice, longestInteger));
    }

    private void addUnusual(Column text, LongPredicate isUsual) {
        for (int i = 0; i < others.size(); i++) {
            parsed.setNull(others.getInt(i));
        }
        others.clear();
        for (int row = 0; row < text.size(); row++) {
            if (parsed.isNull(row) || !isUsual.test(text.words()[row])) {
                others.addInt(row);
            }
        }
    }

    private static boolean isUsual(byte[] bytes, long slice, int longestInteger) {
        int end = Slice.start(slice) + Slice.length(slice);
        int first = Slice.start(slice) + (bytes[Slice.start(slice)] == '-' ? 1 : 0);
        if (!isDigit(bytes[first]) || (bytes[first] == '0' && first + 1 < end && bytes[first + 1] != '.')) {
            return false;
        }
        // Only a point between digits is known to be read alike by the parsers and by the spellings.
        int points = 0;
        for (int at = first; at < end; at++) {
            points += isDigit(bytes[at]) ? 0 : bytes[at] == '.' ? 1 : 2;
        }
        return points == 0
                ? end - first <= longestInteger
                : points == 1 && isDigit(bytes[end - 1]) && end - first < Reading.LONGEST_DECIMAL;
    }

    /// Whether a date with a time ends in `Z` or as `+01:00` does. The parser takes one without either for UTC.
    private static boolean hasOffset(byte[] bytes, long slice) {
        int end = Slice.start(slice) + Slice.length(slice);
        return Slice.length(slice) > "2020-01-01T10:30".length()
                && (bytes[end - 1] == 'Z'
                        || bytes[end - "+01:00".length()] == '+'
                        || bytes[end - "-01:00".length()] == '-');
    }

    private static boolean isBoolean(byte[] bytes, long slice) {
        int length = Slice.length(slice);
        long word = Bytes.word(bytes, Slice.start(slice)) | LOWER_CASE;
        return length == "true".length()
                ? Bytes.firstBytes(word, length) == TRUE
                : length == "false".length() && Bytes.firstBytes(word, length) == FALSE;
    }

    private static boolean isDigit(byte character) {
        return character >= '0' && character <= '9';
    }
}
