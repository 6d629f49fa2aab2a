package dev.weft.engine.property;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.bytes.Bytes;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Slice;
import dev.weft.engine.packet.Malformed;
import dev.weft.engine.packet.Packet;

import java.util.List;

/// The payload of a list in the tagged form: its elements' [Tag], their number, and the payload of each.
///
/// Floats take four bytes each if that loses nothing of any, as is so of most embeddings.
final class ListCodec {
    private ListCodec() {}

    static void write(List<?> list, Packet out) {
        Tag tag = Tag.ofElements(list);
        if (tag == Tag.FLOAT) {
            long[] bits = new long[list.size()];
            int count = 0;
            for (Object element : list) {
                bits[count++] = Double.doubleToRawLongBits(((Number) element).doubleValue());
            }
            writeFloats(bits, 0, count, out);
            return;
        }
        writeHead(tag, list.size(), out);
        for (Object element : list) {
            ValueCodec.writePayload(tag, requireNonNull(element), out);
        }
    }

    /// Writes the list's own tag too. Declines, having written nothing, a list that may not be storable or whose
    /// elements are boxed.
    static boolean tryWrite(Column elements, long list, Packet out) {
        int start = Slice.start(list);
        int end = start + Slice.length(list);
        Tag tag = start == end ? Tag.OF_NO_ELEMENTS : Tag.ofWords(elements.kind());
        for (int i = start; elements.hasNulls() && i < end; i++) {
            if (elements.isNull(i)) {
                return false;
            }
        }
        if (tag == null) {
            return false;
        }
        Tag.LIST.write(out);
        if (tag == Tag.FLOAT) {
            writeFloats(elements.words(), start, end, out);
            return true;
        }
        writeHead(tag, end - start, out);
        for (int i = start; i < end; i++) {
            ValueCodec.writePayload(tag, elements, i, out);
        }
        return true;
    }

    static void read(Packet in, Column out) {
        Tag tag = Tag.read(in);
        Malformed.unless(tag != Tag.LIST && tag != Tag.LARGE, "a list has elements that cannot be stored");
        int length = in.count();
        Column elements = out.ownElements();
        int start = elements.size();
        boolean numbers = tag == Tag.INTEGER || tag == Tag.FLOAT || tag == Tag.SHORT_FLOAT;
        if (numbers && elements.extend(tag == Tag.INTEGER ? ColumnKind.INTEGER : ColumnKind.FLOAT, length)) {
            readNumbers(tag, in, elements.words(), start, start + length);
        } else {
            for (int i = 0; i < length; i++) {
                ValueCodec.read(tag, in, elements);
            }
        }
        out.appendList(start, length);
    }

    /// The bits of the 64-bit float that comes next as one of 32.
    static long readShortFloat(Packet in) {
        in.position += Float.BYTES;
        return Double.doubleToRawLongBits(Float.intBitsToFloat((int) Bytes.word(in.bytes, in.position - Float.BYTES)));
    }

    private static void readNumbers(Tag tag, Packet in, long[] words, int from, int to) {
        for (int i = from; i < to; i++) {
            words[i] = tag == Tag.INTEGER ? in.number() : tag == Tag.FLOAT ? in.word() : readShortFloat(in);
        }
    }

    private static void writeFloats(long[] bits, int from, int to, Packet out) {
        int exact = from;
        while (exact < to && Double.doubleToRawLongBits(shorten(bits[exact])) == bits[exact]) {
            exact++;
        }
        boolean shortened = exact == to;
        writeHead(shortened ? Tag.SHORT_FLOAT : Tag.FLOAT, to - from, out);
        int width = shortened ? Float.BYTES : Double.BYTES;
        int at = out.advance((long) width * (to - from));
        for (int i = from; i < to; i++, at += width) {
            Bytes.putWord(out.bytes, at, shortened ? Float.floatToRawIntBits(shorten(bits[i])) : bits[i]);
        }
    }

    private static float shorten(long bits) {
        return (float) Double.longBitsToDouble(bits);
    }

    private static void writeHead(Tag ofElements, int length, Packet out) {
        ofElements.write(out);
        out.putNumber(length);
    }
}
