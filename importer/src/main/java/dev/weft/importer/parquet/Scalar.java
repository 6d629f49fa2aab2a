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
        void convert(Leaves values, int from, int count, Column out);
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
            return (values, from, count, out) -> copyIntegers(values, from, count, out.start(ColumnKind.DATE, count));
        }
        if (whole && logical instanceof LogicalType.TimestampType type) {
            ColumnKind kind = type.isAdjustedToUTC() ? ColumnKind.ZONED_DATE_TIME : ColumnKind.LOCAL_DATE_TIME;
            long nanos = RareValues.nanosIn(type.unit());
            return (values, from, count, out) -> {
                copyIntegers(values, from, count, out.start(kind, count));
                splitTimestamps(out, nanos);
            };
        }
        return switch (physical) {
            case INT32, INT64 ->
                    (values, from, count, out) ->
                            copyIntegers(values, from, count, out.start(ColumnKind.INTEGER, count));
            case BOOLEAN -> Scalar::booleans;
            case FLOAT -> Scalar::floats;
            case DOUBLE -> Scalar::doubles;
            case INT96, BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> Scalar::text;
        };
    }

    private static void copyIntegers(Leaves values, int from, int count, long[] words) {
        if (values.values instanceof int[] narrow) {
            for (int i = 0; i < count; i++) {
                words[i] = narrow[from + i];
            }
        } else {
            System.arraycopy((long[]) values.values, from, words, 0, count);
        }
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

    private static void booleans(Leaves values, int from, int count, Column out) {
        boolean[] truths = (boolean[]) values.values;
        long[] words = out.start(ColumnKind.BOOLEAN, count);
        for (int i = 0; i < count; i++) {
            words[i] = truths[from + i] ? 1 : 0;
        }
    }

    private static void floats(Leaves values, int from, int count, Column out) {
        float[] floats = (float[]) values.values;
        long[] words = out.start(ColumnKind.FLOAT, count);
        for (int i = 0; i < count; i++) {
            words[i] = Double.doubleToRawLongBits(floats[from + i]);
        }
    }

    private static void doubles(Leaves values, int from, int count, Column out) {
        double[] doubles = (double[]) values.values;
        long[] words = out.start(ColumnKind.FLOAT, count);
        for (int i = 0; i < count; i++) {
            words[i] = Double.doubleToRawLongBits(doubles[from + i]);
        }
    }

    /// The values lie end to end, so all are valid if the whole is and none starts inside a character.
    private static void text(Leaves values, int from, int count, Column out) {
        byte[] bytes = (byte[]) values.values;
        int[] offsets = values.offsets;
        long[] slices = out.startText(bytes, count);
        boolean split = false;
        for (int i = 0; i < count; i++) {
            int start = offsets[from + i];
            int length = offsets[from + i + 1] - start;
            slices[i] = Slice.of(start, length);
            split |= length > 0 && (bytes[start] & 0xC0) == 0x80;
        }
        int end = offsets[from + count];
        if (split || Utf8.firstInvalid(bytes, offsets[from], end) < end) {
            throw new IllegalArgumentException("the text is not valid UTF-8");
        }
    }
}
