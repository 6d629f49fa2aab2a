package dev.weft.engine.property;

import dev.weft.engine.packet.Malformed;
import dev.weft.engine.packet.Packet;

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
                Malformed.unless(end >= PropertyList.ENTRIES, "a list of properties is too short");
                verifyList(new PropertyList().open(buffer), in, base, mayHaveLarge);
            } else if (shape.fields[field].encoding() == Encoding.TAGGED && !shape.isAbsent(field, 0, buffer)) {
                verifyTagged(in, base + end, mayHaveLarge);
            }
            start = end;
        }
        Malformed.unless(start == length, "a buffer has not the length of its shape");
        in.position = base + length;
    }

    private static void verifyList(PropertyList list, Packet in, int base, boolean mayHaveLarge) {
        Malformed.unless(list.isSound(), "a list of properties has a broken directory");
        for (int i = 0; i < list.size(); i++) {
            in.position = base + list.start(i);
            verifyTagged(in, base + list.end(i), mayHaveLarge);
        }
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
