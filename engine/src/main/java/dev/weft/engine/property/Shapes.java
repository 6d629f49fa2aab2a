package dev.weft.engine.property;

import dev.weft.engine.token.Interner;

/// The shapes in use, by number. There is room for only so many; the listed shape serves when it runs out.
final class Shapes {
    static final int EMPTY = 0;
    static final int LISTED = 1;

    /// Counted in fields, since those take the memory.
    private static final int ROOM = 1 << 19;

    private final Interner<Shape> shapes = new Interner<>(_ -> {});
    private int fieldsInUse;

    Shapes() {
        intern(new Shape(new Field[0], 0), true);
        intern(new Shape(new Field[] {new Field(Interner.ABSENT, Encoding.LISTED, Integer.BYTES, false)}, 0), true);
    }

    Shape get(int number) {
        return shapes.get(number);
    }

    /// The shape's number, or [Interner#ABSENT]. Half of the room is kept for bulk writes, which gain the most from it.
    int intern(Shape shape, boolean bulk) {
        int number = shapes.find(shape);
        return number != Interner.ABSENT ? number : add(shape, bulk ? ROOM : ROOM / 2);
    }

    int size() {
        return shapes.size();
    }

    /// Adds a shape that had room when it was first seen.
    void restore(Shape shape) {
        if (shapes.find(shape) == Interner.ABSENT) {
            add(shape, Integer.MAX_VALUE);
        }
    }

    private synchronized int add(Shape shape, int room) {
        int cost = shape.fields.length + 4;
        if (fieldsInUse + cost > room) {
            return Interner.ABSENT;
        }
        fieldsInUse += cost;
        return shapes.intern(shape, Integer.MAX_VALUE);
    }
}
