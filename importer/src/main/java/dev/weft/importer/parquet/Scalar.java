package dev.weft.importer.parquet;

import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.reader.Validity;
import dev.hardwood.schema.SchemaNode.PrimitiveNode;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Slice;
import dev.weft.engine.value.TemporalWords;
import dev.weft.importer.csv.Utf8;

import org.jspecify.annotations.Nullable;

/// A leaf of the schema. The usual types go to a column's words in a loop of their own, and the rest are [RareValues].
record Scalar(int leaf, Conversion conversion) implements Shape {
    /// Makes `out` a range of the values. It may put anything in a null's place.
    interface Conversion {
        void convert(Leaves leaves, int from, int count, Column out);
    }

    static Scalar of(PrimitiveNode node) {
        return new Scalar(node.columnIndex(), conversionOf(node.type(), node.logicalType()));
    }

    @Override
    public void read(Leaves[] leaves, int from, int count, Column out) {
        conversion.convert(leaves[leaf], from, count, out);
        Validity validity = leaves[leaf].validity;
        for (int i = 0; validity.hasNulls() && i < count; i++) {
            if (validity.isNull(from + i)) {
                out.setNull(i);
            }
        }
    }

    private static Conversion conversionOf(PhysicalType physical, @Nullable LogicalType logical) {
        Conversion rare = RareValues.conversionOf(physical, logical);
        if (rare != null) {
            return rare;
        }
        boolean whole = physical == PhysicalType.INT32 || physical == PhysicalType.INT64;
        if (whole && logical instanceof LogicalType.DateType) {
            return copyAs(ColumnKind.DATE);
        }
        if (whole && logical instanceof LogicalType.TimestampType type) {
            ColumnKind kind = type.isAdjustedToUTC() ? ColumnKind.ZONED_DATE_TIME : ColumnKind.LOCAL_DATE_TIME;
            long nanos = RareValues.nanosIn(type.unit());
            return (leaves, from, count, out) -> {
                System.arraycopy(leaves.values.words, from, out.start(kind, count), 0, count);
                splitTimestamps(out, nanos);
            };
        }
        return switch (physical) {
            case INT32, INT64 -> copyAs(ColumnKind.INTEGER);
            case BOOLEAN -> copyAs(ColumnKind.BOOLEAN);
            case FLOAT, DOUBLE -> copyAs(ColumnKind.FLOAT);
            case INT96, BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> Scalar::text;
        };
    }

    private static Conversion copyAs(ColumnKind kind) {
        return (leaves, from, count, out) ->
                System.arraycopy(leaves.values.words, from, out.start(kind, count), 0, count);
    }

    /// From counts of a unit to seconds and nanoseconds.
    private static void splitTimestamps(Column out, long nanosPerUnit) {
        long[] words = out.words();
        long[] extraWords = out.extraWords();
        long perSecond = TemporalWords.NANOS_PER_SECOND / nanosPerUnit;
        boolean zoned = out.kind() == ColumnKind.ZONED_DATE_TIME;
        for (int i = 0; i < out.size(); i++) {
            long seconds = Math.floorDiv(words[i], perSecond);
            long nanos = (words[i] - seconds * perSecond) * nanosPerUnit;
            words[i] = seconds;
            extraWords[i] = zoned ? TemporalWords.zoned(nanos, 0) : nanos;
        }
    }

    /// The values lie end to end, so all are valid if the whole is and none starts inside a character.
    private static void text(Leaves leaves, int from, int count, Column out) {
        byte[] bytes = leaves.values.bytes;
        long[] slices = out.startText(bytes, count);
        System.arraycopy(leaves.values.words, from, slices, 0, count);
        if (count == 0) {
            return;
        }
        int end = Slice.start(slices[count - 1]) + Slice.length(slices[count - 1]);
        boolean split = false;
        for (int i = 0; i < count; i++) {
            split |= (bytes[Slice.start(slices[i])] & 0xC0) == 0x80 && Slice.length(slices[i]) > 0;
        }
        if (split || Utf8.firstInvalid(bytes, Slice.start(slices[0]), end) < end) {
            throw new IllegalArgumentException("the text is not valid UTF-8");
        }
    }
}
