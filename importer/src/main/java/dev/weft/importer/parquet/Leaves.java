package dev.weft.importer.parquet;

import dev.hardwood.reader.ColumnReader;
import dev.hardwood.reader.LayerKind;
import dev.hardwood.reader.Validity;
import dev.weft.engine.bytes.Bytes;

import java.util.Arrays;

/// A chunk's values of one leaf of the schema, and the lists and optional structs around them, outermost first.
/// Hardwood makes new arrays for each batch, so these outlast the reader's next step.
final class Leaves {
    private static final int[] NO_OFFSETS = {};

    /// An array of the physical type. Bytes have [Bytes#PADDING] after them, and [#offsets] into them.
    final Object values;

    final int[] offsets;
    final Validity validity;
    final Validity[] layerValidity;
    final int[][] layerOffsets;

    Leaves(ColumnReader reader) {
        values =
                switch (reader.getColumnSchema().type()) {
                    case BOOLEAN -> reader.getBooleans();
                    case INT32 -> reader.getInts();
                    case INT64 -> reader.getLongs();
                    case FLOAT -> reader.getFloats();
                    case DOUBLE -> reader.getDoubles();
                    case INT96, BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> padded(reader);
                };
        offsets = values instanceof byte[] ? reader.getBinaryOffsets() : NO_OFFSETS;
        validity = reader.getLeafValidity();
        layerValidity = new Validity[reader.getLayerCount()];
        layerOffsets = new int[layerValidity.length][];
        for (int layer = 0; layer < layerValidity.length; layer++) {
            layerValidity[layer] = reader.getLayerValidity(layer);
            layerOffsets[layer] =
                    reader.getLayerKind(layer) == LayerKind.REPEATED ? reader.getLayerOffsets(layer) : NO_OFFSETS;
        }
    }

    /// A copy of one value's bytes.
    byte[] bytes(int index) {
        return Arrays.copyOfRange((byte[]) values, offsets[index], offsets[index + 1]);
    }

    private static byte[] padded(ColumnReader reader) {
        byte[] bytes = reader.getBinaryValues();
        int needed = reader.getBinaryOffsets()[reader.getValueCount()] + Bytes.PADDING;
        return bytes.length >= needed ? bytes : Arrays.copyOf(bytes, needed);
    }
}
