package dev.weft.engine.property;

import dev.weft.engine.packet.Malformed;
import dev.weft.engine.packet.Numbered;
import dev.weft.engine.packet.Packet;

import java.util.Arrays;

/// The shapes, as a file holds them.
@SuppressWarnings("EnumOrdinal")
record ShapeTable(Shapes shapes) implements Numbered {
    @Override
    public int size() {
        return shapes.size();
    }

    @Override
    public void write(int number, Packet out) {
        Shape shape = shapes.get(number);
        out.putNumber(shape.inline ? 1 : 0);
        out.putNumber(shape.fields.length);
        for (Field field : shape.fields) {
            out.putNumber(field.key());
            out.putNumber(field.encoding().ordinal());
            out.putNumber(field.width());
            out.putNumber(field.nullable() ? 1 : 0);
        }
    }

    @Override
    public void restore(Packet in) {
        int inlineBytes = in.number() != 0 ? Integer.MAX_VALUE : -1;
        Encoding[] encodings = Encoding.values();
        Field[] fields = new Field[in.count()];
        Arrays.setAll(
                fields,
                _ -> new Field(in.smallNumber(), encodings[in.smallNumber()], in.smallNumber(), in.number() != 0));
        Shape shape = new Shape(fields, inlineBytes);
        Malformed.unless(shape.equals(shapes.get(Shapes.LISTED)) || isSound(shape), "a shape is impossible");
        shapes.restore(shape);
    }

    private static boolean isSound(Shape shape) {
        int lastKey = -1;
        for (Field field : shape.fields) {
            int widest = field.encoding() == Encoding.FIXED_TEXT ? LargeValues.THRESHOLD_BYTES : Long.BYTES;
            if (field.key() <= lastKey
                    || field.encoding() == Encoding.LISTED
                    || field.width() < 0
                    || field.width() > widest) {
                return false;
            }
            lastKey = field.key();
        }
        return shape.fixedBytes >= 0;
    }
}
