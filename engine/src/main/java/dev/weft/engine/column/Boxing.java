package dev.weft.engine.column;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.engine.value.NodeRef;
import dev.weft.engine.value.RelationshipRef;
import dev.weft.engine.value.TemporalWords;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;

/// Turns the words of a column into Java objects, and back.
final class Boxing {
    private Boxing() {}

    /// For any kind but those that have no words.
    static Object box(ColumnKind kind, long word, long extraWord, byte[] utf8) {
        return switch (kind) {
            case BOOLEAN -> word != 0;
            case INTEGER -> word;
            case FLOAT -> Double.longBitsToDouble(word);
            case TEXT -> new String(utf8, Slice.start(word), Slice.length(word), UTF_8);
            case DATE -> LocalDate.ofEpochDay(word);
            case LOCAL_DATE_TIME -> LocalDateTime.ofEpochSecond(word, (int) extraWord, ZoneOffset.UTC);
            case LOCAL_TIME -> LocalTime.ofNanoOfDay(word);
            case ZONED_TIME -> TemporalWords.zonedTime(word, extraWord);
            case ZONED_DATE_TIME -> TemporalWords.zonedDateTime(word, extraWord);
            case NODE -> new NodeRef((int) word);
            case RELATIONSHIP ->
                    new RelationshipRef(Pair.low(word), Pair.high(word), Pair.high(extraWord), Pair.low(extraWord));
            case NULL, OBJECT -> throw new IllegalArgumentException(kind + " has no words");
        };
    }

    /// Appends the value as words, or returns false if its type has no such form.
    static boolean unbox(Object value, Column out) {
        switch (value) {
            case Long integer -> out.appendWord(ColumnKind.INTEGER, integer);
            case String text -> appendString(text, out);
            case Double real -> out.appendWord(ColumnKind.FLOAT, Double.doubleToRawLongBits(real));
            case Boolean truth -> out.appendWord(ColumnKind.BOOLEAN, truth ? 1 : 0);
            case NodeRef node -> out.appendWord(ColumnKind.NODE, node.id());
            case RelationshipRef(int id, int type, int start, int end) ->
                    out.appendWords(ColumnKind.RELATIONSHIP, Pair.of(type, id), Pair.of(start, end));
            case Temporal time when ColumnKind.of(time) != ColumnKind.OBJECT ->
                    out.appendWords(ColumnKind.of(time), TemporalWords.word(time), TemporalWords.extraWord(time));
            default -> {
                return false;
            }
        }
        return true;
    }

    private static void appendString(String text, Column out) {
        byte[] utf8 = text.getBytes(UTF_8);
        int at = out.reserveText(utf8.length);
        System.arraycopy(utf8, 0, out.bytes(), at, utf8.length);
        out.appendWord(ColumnKind.TEXT, Slice.of(at, utf8.length));
    }
}
