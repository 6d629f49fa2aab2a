package dev.weft.engine.property;

import dev.weft.engine.bytes.Bytes;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Pair;
import dev.weft.engine.memory.Memory;

import java.util.Arrays;

/// The layout that the properties of many entities share. Fields are in the order of their keys' tokens.
///
/// ```
/// +----------------+----------------------------------------+-----------------------------+
/// | a bit for each | for each field: its value or, if it is | the values of any length,   |
/// | absent field   | of any length, the offset of its end   | one after the other         |
/// +----------------+----------------------------------------+-----------------------------+
/// 0                                                         fixedBytes
/// ```
final class Shape {
    static final int NO_FIELD = -1;

    final Field[] fields;
    final int[] keys;
    final int[] offsets;

    /// The field of any length that ends where this one starts, or [#NO_FIELD].
    final int[] previousVariable;

    /// The fields of any length.
    final int[] variableFields;

    final int bitmapBytes;
    final int fixedBytes;

    /// Whether the values lie in the record itself.
    final boolean inline;

    /// Whether any value is in the tagged form, the only one that can refer to a large value.
    final boolean hasTags;

    private final int lastVariable;

    /// `inlineBytes` is how much the record can hold.
    Shape(Field[] fields, int inlineBytes) {
        this.fields = fields;
        keys = new int[fields.length];
        offsets = new int[fields.length];
        previousVariable = new int[fields.length];
        boolean nullable = false;
        boolean tags = false;
        int variables = 0;
        for (Field field : fields) {
            nullable |= field.nullable();
            tags |= field.encoding().kind == ColumnKind.OBJECT;
            variables += field.encoding().isVariable() ? 1 : 0;
        }
        hasTags = tags;
        bitmapBytes = nullable ? Math.ceilDiv(fields.length, Byte.SIZE) : 0;

        int offset = bitmapBytes;
        int variable = NO_FIELD;
        boolean hasLongText = false;
        for (int i = 0; i < fields.length; i++) {
            keys[i] = fields[i].key();
            offsets[i] = offset;
            previousVariable[i] = variable;
            offset += fields[i].width();
            variable = fields[i].encoding().isVariable() ? i : variable;
            hasLongText |= fields[i].width() > Long.BYTES;
        }
        fixedBytes = offset;
        lastVariable = variable;
        variableFields = new int[variables];
        for (int field = variable; field != NO_FIELD; field = previousVariable[field]) {
            variableFields[--variables] = field;
        }
        inline = lastVariable == NO_FIELD && !hasLongText && fixedBytes <= inlineBytes;
    }

    boolean isListed() {
        return fields.length == 1 && fields[0].encoding() == Encoding.LISTED;
    }

    int fieldOf(int key) {
        return Math.max(NO_FIELD, Arrays.binarySearch(keys, key));
    }

    /// The eight bytes at an offset of an entity's properties. Those past the end are junk.
    long bytesAt(int offset, long header, long values) {
        if (!inline) {
            return Memory.getLongLoosely(values + offset);
        }
        long more = header >>> Integer.SIZE;
        int shift = offset * Byte.SIZE;
        return shift < Long.SIZE
                ? values >>> shift | more << 1 << (Long.SIZE - 1 - shift)
                : more >>> (shift - Long.SIZE);
    }

    boolean isAbsent(int field, long header, long values) {
        return fields[field].nullable() && (bytesAt(field >>> 3, header, values) >>> (field & 7) & 1) != 0;
    }

    long number(int field, long header, long values) {
        int unused = Long.SIZE - fields[field].width() * Byte.SIZE;
        return bytesAt(offsets[field], header, values) << unused >> unused;
    }

    /// The offset at which a value of any length starts in `buffer`.
    int start(int field, long buffer) {
        return previousVariable[field] == NO_FIELD ? fixedBytes : end(previousVariable[field], buffer);
    }

    int end(int field, long buffer) {
        return (int) Bytes.firstBytes(Memory.getLongLoosely(buffer + offsets[field]), fields[field].width());
    }

    /// How much of a buffer is in use.
    int length(long buffer) {
        return lastVariable == NO_FIELD ? fixedBytes : end(lastVariable, buffer);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Shape that && inline == that.inline && Arrays.equals(fields, that.fields);
    }

    @Override
    public int hashCode() {
        long hash = 0;
        for (Field field : fields) {
            hash = Bytes.mix(hash, Pair.of(field.key(), field.hashCode()));
        }
        return Long.hashCode(hash);
    }
}
