package dev.weft.engine.property;

import dev.weft.engine.column.ColumnKind;

/// How one field of a shape stores its values. Files hold the ordinals, so any change is one of format.
enum Encoding {
    // A signed little-endian number of the field's width.
    BOOLEAN(ColumnKind.BOOLEAN),
    INTEGER(ColumnKind.INTEGER),
    FLOAT(ColumnKind.FLOAT),
    DATE(ColumnKind.DATE),
    /// A local date-time, as whole seconds since 1970.
    SECONDS(ColumnKind.LOCAL_DATE_TIME),
    /// A local date-time, as nanoseconds since 1970.
    NANOS(ColumnKind.LOCAL_DATE_TIME),
    /// A text's code in the key's dictionary.
    CODE(ColumnKind.TEXT),

    /// UTF-8 of exactly the field's width.
    FIXED_TEXT(ColumnKind.TEXT),

    // Of any length.
    TEXT(ColumnKind.TEXT),
    TAGGED(ColumnKind.OBJECT),
    /// All of an entity's properties, as a [PropertyList]. The only field of its shape.
    LISTED(ColumnKind.OBJECT);

    static final long NANOS_PER_SECOND = 1_000_000_000;

    final ColumnKind kind;

    Encoding(ColumnKind kind) {
        this.kind = kind;
    }

    boolean isNumber() {
        return compareTo(FIXED_TEXT) < 0;
    }

    boolean isVariable() {
        return compareTo(FIXED_TEXT) > 0;
    }
}
