package dev.weft.engine.property;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Slice;
import dev.weft.engine.packet.Packet;
import dev.weft.engine.value.CypherDuration;
import dev.weft.engine.value.Point;
import dev.weft.engine.value.TemporalWords;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.Temporal;
import java.util.Arrays;
import java.util.List;

/// The tagged form, which holds any storable value: its [Tag], then its payload. A list is left to [ListCodec].
///
/// Whatever a column holds as words, in lists too, is not boxed on the way in or out.
final class ValueCodec {
    private static final int OFFSET_LENGTH = "+01:00".length();

    private ValueCodec() {}

    /// Writes a row that is not null.
    static void write(Column column, int row, Packet out) {
        Tag tag = Tag.ofWords(column.kind());
        Column elements = column.elements();
        if (tag != null) {
            tag.write(out);
            writePayload(tag, column, row, out);
        } else if (elements == null || !ListCodec.tryWrite(elements, column.words()[row], out)) {
            write(requireNonNull(column.get(row)), out);
        }
    }

    static void writeLarge(long address, Packet out) {
        Tag.LARGE.write(out);
        out.putWord(address);
    }

    private static void write(Object value, Packet out) {
        Tag tag = Tag.of(value);
        tag.write(out);
        writePayload(tag, value, out);
    }

    /// Appends the value whose tag has just been read.
    static void read(Tag tag, Packet in, Column out) {
        switch (tag) {
            case BOOLEAN -> out.appendWord(ColumnKind.BOOLEAN, in.number());
            case INTEGER -> out.appendWord(ColumnKind.INTEGER, in.number());
            case FLOAT -> out.appendWord(ColumnKind.FLOAT, in.word());
            case TEXT -> {
                long slice = in.slice();
                out.appendText(in.bytes, Slice.start(slice), Slice.length(slice));
            }
            case BYTES -> {
                long slice = in.slice();
                out.append(Arrays.copyOfRange(in.bytes, Slice.start(slice), in.position));
            }
            case DATE -> out.appendWord(ColumnKind.DATE, in.number());
            case LOCAL_TIME -> out.appendWord(ColumnKind.LOCAL_TIME, in.number());
            case ZONED_TIME -> {
                long nanoOfDay = in.number();
                int offset = in.smallNumber();
                out.appendWords(
                        ColumnKind.ZONED_TIME, TemporalWords.inUtc(nanoOfDay, offset), TemporalWords.zoned(0, offset));
            }
            case LOCAL_DATE_TIME -> out.appendWords(ColumnKind.LOCAL_DATE_TIME, in.number(), in.number());
            case ZONED_DATE_TIME -> readZonedDateTime(in, out);
            case DURATION -> out.append(new CypherDuration(in.number(), in.number(), in.number(), in.smallNumber()));
            case POINT -> out.append(new Point(in.smallNumber(), readFloat(in), readFloat(in), readFloat(in)));
            case LARGE -> out.append(new LargeValues.Handle(in.word()));
            case LIST -> ListCodec.read(in, out);
            case SHORT_FLOAT -> out.appendWord(ColumnKind.FLOAT, ListCodec.readShortFloat(in));
        }
    }

    static void writePayload(Tag tag, Column column, int row, Packet out) {
        long word = column.words()[row];
        if (tag == Tag.TEXT) {
            out.putBytes(column.bytes(), Slice.start(word), Slice.length(word));
        } else {
            writeWords(tag, word, column.kind().hasExtraWord() ? column.extraWords()[row] : 0, out);
        }
    }

    static void writePayload(Tag tag, Object value, Packet out) {
        switch (value) {
            case Boolean truth -> writeWords(tag, truth ? 1 : 0, 0, out);
            case Number number ->
                    writeWords(
                            tag,
                            tag == Tag.FLOAT ? Double.doubleToRawLongBits(number.doubleValue()) : number.longValue(),
                            0,
                            out);
            case String text -> writePayload(tag, text.getBytes(UTF_8), out);
            case byte[] bytes -> out.putBytes(bytes, 0, bytes.length);
            case ZonedDateTime time -> writeZonedDateTime(time.toEpochSecond(), time.getNano(), time.getZone(), out);
            case Temporal time -> writeWords(tag, TemporalWords.word(time), TemporalWords.extraWord(time), out);
            case CypherDuration(long months, long days, long seconds, int nanos) -> {
                out.putNumber(months);
                out.putNumber(days);
                out.putNumber(seconds);
                out.putNumber(nanos);
            }
            case Point(int srid, double x, double y, double z) -> {
                out.putNumber(srid);
                out.putWord(Double.doubleToRawLongBits(x));
                out.putWord(Double.doubleToRawLongBits(y));
                out.putWord(Double.doubleToRawLongBits(z));
            }
            case LargeValues.Handle(long address) -> out.putWord(address);
            default -> ListCodec.write((List<?>) value, out);
        }
    }

    private static void writeWords(Tag tag, long word, long extraWord, Packet out) {
        switch (tag) {
            case FLOAT -> out.putWord(word);
            case ZONED_TIME -> {
                out.putNumber(TemporalWords.nanoOfDay(word, extraWord));
                out.putNumber(TemporalWords.offset(extraWord));
            }
            case LOCAL_DATE_TIME -> {
                out.putNumber(word);
                out.putNumber(extraWord);
            }
            case ZONED_DATE_TIME ->
                    writeZonedDateTime(
                            word,
                            TemporalWords.nanos(extraWord),
                            ZoneOffset.ofTotalSeconds(TemporalWords.offset(extraWord)),
                            out);
            default -> out.putNumber(word);
        }
    }

    /// A zone's id is ASCII.
    private static void writeZonedDateTime(long epochSecond, int nanos, ZoneId zone, Packet out) {
        String id = zone.getId();
        out.putNumber(epochSecond);
        out.putNumber(nanos);
        out.putNumber(id.length());
        int at = out.advance(id.length());
        for (int i = 0; i < id.length(); i++) {
            out.bytes[at + i] = (byte) id.charAt(i);
        }
    }

    private static void readZonedDateTime(Packet in, Column out) {
        long second = in.number();
        long nanos = in.number();
        long zone = in.slice();
        byte[] id = in.bytes;
        int at = Slice.start(zone);
        if (Slice.length(zone) == 1) {
            out.appendWords(ColumnKind.ZONED_DATE_TIME, second, TemporalWords.zoned(nanos, 0));
        } else if (Slice.length(zone) == OFFSET_LENGTH && (id[at] == '+' || id[at] == '-')) {
            int offset = (twoDigits(id, at + 1) * 60 + twoDigits(id, at + 4)) * (id[at] == '+' ? 60 : -60);
            out.appendWords(ColumnKind.ZONED_DATE_TIME, second, TemporalWords.zoned(nanos, offset));
        } else {
            ZoneId named = ZoneId.of(new String(id, at, Slice.length(zone), US_ASCII));
            out.append(Instant.ofEpochSecond(second, nanos).atZone(named));
        }
    }

    private static int twoDigits(byte[] text, int at) {
        return (text[at] - '0') * 10 + text[at + 1] - '0';
    }

    private static double readFloat(Packet in) {
        return Double.longBitsToDouble(in.word());
    }
}
