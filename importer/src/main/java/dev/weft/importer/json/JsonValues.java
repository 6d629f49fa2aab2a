package dev.weft.importer.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Slice;
import dev.weft.importer.rows.ColumnNames;
import dev.weft.importer.rows.Nesting;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;

/// JSON's values as Cypher's. A number that no integer or float can stand for becomes its text, so nothing is lost.
final class JsonValues {
    /// Programs write a float with up to so many digits, of which the last is noise.
    private static final int FLOAT_DIGITS = 17;

    private static final int FIRST_NOT_ASCII = 0x80;

    private JsonValues() {}

    /// Appends the value of a row's member, without boxing it if it is a usual one.
    static void append(JsonParser parser, Column column) throws IOException {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.VALUE_NUMBER_INT && fitsInteger(parser)) {
            column.appendWord(ColumnKind.INTEGER, parser.getLongValue());
        } else if (token == JsonToken.VALUE_NUMBER_FLOAT && fitsFloat(parser)) {
            column.appendWord(ColumnKind.FLOAT, Double.doubleToRawLongBits(parser.getDoubleValue()));
        } else if (token != JsonToken.VALUE_STRING || !appendAscii(parser, column)) {
            column.append(box(parser, 1));
        }
    }

    /// The value that starts at the parser's token, inside `depth` lists and maps.
    static @Nullable Object box(JsonParser parser, int depth) throws IOException {
        return switch (parser.currentToken()) {
            case START_OBJECT -> new WholeObjects().read(parser, deeper(depth));
            case START_ARRAY -> array(parser, deeper(depth));
            case VALUE_STRING -> wellFormed(parser.getText());
            case VALUE_NUMBER_INT -> fitsInteger(parser) ? (Object) parser.getLongValue() : parser.getText();
            case VALUE_NUMBER_FLOAT -> fitsFloat(parser) ? (Object) parser.getDoubleValue() : parser.getText();
            case VALUE_TRUE -> true;
            case VALUE_FALSE -> false;
            default -> null;
        };
    }

    static JsonFault repeated(String key) {
        return new JsonFault("an object has the key " + ColumnNames.show(List.of(key)) + " twice. Remove one of them.");
    }

    private static List<@Nullable Object> array(JsonParser parser, int depth) throws IOException {
        List<@Nullable Object> list = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            list.add(box(parser, depth));
        }
        return list;
    }

    private static int deeper(int depth) {
        if (depth == Nesting.DEEPEST) {
            throw new JsonFault(
                    "objects and arrays are nested deeper than the limit of " + Nesting.DEEPEST + " levels.");
        }
        return depth + 1;
    }

    private static boolean fitsInteger(JsonParser parser) throws IOException {
        return parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER;
    }

    private static boolean fitsFloat(JsonParser parser) throws IOException {
        double value = parser.getDoubleValue();
        int digits = significantDigits(parser.getTextCharacters(), parser.getTextOffset(), parser.getTextLength());
        if (digits == 0) {
            return true; // Zero, NaN or an infinity, written as such.
        }
        if (value == 0 || Double.isInfinite(value)) {
            return false;
        }
        return digits <= FLOAT_DIGITS
                || new BigDecimal(value).round(new MathContext(digits)).compareTo(new BigDecimal(parser.getText()))
                        == 0;
    }

    /// From the first digit that is not 0 to the last.
    private static int significantDigits(char[] number, int start, int length) {
        int seen = 0;
        int digits = 0;
        for (int at = start; at < start + length && number[at] <= '9'; at++) {
            seen += number[at] > '0' || (number[at] == '0' && seen > 0) ? 1 : 0;
            digits = number[at] > '0' ? seen : digits;
        }
        return digits;
    }

    private static boolean appendAscii(JsonParser parser, Column column) throws IOException {
        char[] text = parser.getTextCharacters();
        int start = parser.getTextOffset();
        int length = parser.getTextLength();
        int at = column.reserveText(length);
        byte[] bytes = column.bytes();
        int all = 0;
        for (int i = 0; i < length; i++) {
            all |= text[start + i];
            bytes[at + i] = (byte) text[start + i];
        }
        if (all < FIRST_NOT_ASCII) {
            column.appendWord(ColumnKind.TEXT, Slice.of(at, length));
        }
        return all < FIRST_NOT_ASCII;
    }

    /// An escape can spell half a character, which UTF-8 could not store.
    static String wellFormed(String text) {
        int at = 0;
        while (at < text.length()) {
            int character = text.codePointAt(at);
            if (character >= Character.MIN_SURROGATE && character <= Character.MAX_SURROGATE) {
                throw new JsonFault(
                        "a string has \\u%X, which is half of a character. Remove it, or add its other half."
                                .formatted(character));
            }
            at += Character.charCount(character);
        }
        return text;
    }
}
