package dev.weft.engine.property;

import dev.weft.engine.packet.Malformed;
import dev.weft.engine.packet.Packet;
import dev.weft.engine.token.Interner;

/// Makes sure that a buffer from a file leads no reader outside it: its offsets lie within it, and it has an address
/// only where [Images] is about to put one.
final class ImageCheck {
    private ImageCheck() {}

    /// `buffer` is a copy of the `length` bytes that come next in `in`, which steps over them.
    static void verify(Shape shape, long buffer, int length, Packet in, boolean mayHaveLarge) {
        int base = in.position;
        int start = shape.fixedBytes;
        for (int field : shape.variableFields) {
            int end = shape.end(field, buffer);
            Malformed.unless(start <= end && end <= length, "a property lies outside its buffer");
            in.position = base + start;
            if (shape.isListed()) {
                verifyList(in, base + end, mayHaveLarge);
            } else if (shape.fields[field].encoding() == Encoding.TAGGED && !shape.isAbsent(field, 0, buffer)) {
                verifyTagged(in, base + end, mayHaveLarge);
            }
            start = end;
        }
        Malformed.unless(start == length, "a buffer has not the length of its shape");
        in.position = base + length;
    }

    private static void verifyList(Packet in, int end, boolean mayHaveLarge) {
        while (in.smallNumber() != Interner.ABSENT) {
            int length = in.count();
            verifyTagged(in, in.position + length, mayHaveLarge);
        }
        Malformed.unless(in.position == end, "a list of properties does not end with its buffer");
    }

    /// Steps over the value that ends at `end`.
    static void verifyTagged(Packet in, int end, boolean mayHaveLarge) {
        boolean large = Tag.read(in) == Tag.LARGE;
        Malformed.unless(
                large ? mayHaveLarge && in.position + Long.BYTES == end : in.position < end,
                "a value does not fit its tag");
        in.position = end;
    }
}
