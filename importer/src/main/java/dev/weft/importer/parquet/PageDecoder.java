package dev.weft.importer.parquet;

import dev.hardwood.internal.encoding.ByteStreamSplitDecoder;
import dev.hardwood.internal.encoding.DeltaBinaryPackedDecoder;
import dev.hardwood.internal.encoding.DeltaByteArrayDecoder;
import dev.hardwood.internal.encoding.DeltaLengthByteArrayDecoder;
import dev.hardwood.internal.encoding.RleBitPackingHybridDecoder;
import dev.hardwood.internal.encoding.ValueDecoder;
import dev.hardwood.metadata.Encoding;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.schema.ColumnSchema;
import dev.weft.engine.bytes.Bytes;
import dev.weft.engine.column.Slice;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/// Turns the unpacked bytes of one page into its [Values]. Plain values and those of a dictionary go straight to their
/// words, and texts stay where they are. Hardwood decodes the runs and the rarer encodings.
final class PageDecoder {
    private static final int INT96_BYTES = 12;

    private final ColumnSchema leaf;
    private final Values out;
    private final ByteBuffer page;

    /// It reads the first `size` of the bytes. Slices are of those.
    PageDecoder(ColumnSchema leaf, Values out, byte[] bytes, int size) {
        this.leaf = leaf;
        this.out = out;
        page = ByteBuffer.wrap(bytes, 0, size).order(ByteOrder.LITTLE_ENDIAN);
    }

    static boolean holdsBytes(ColumnSchema leaf) {
        return leaf.type() == PhysicalType.BYTE_ARRAY
                || leaf.type() == PhysicalType.FIXED_LEN_BYTE_ARRAY
                || leaf.type() == PhysicalType.INT96;
    }

    /// Each kind of level takes that many bytes or, if that is null, has its length before it.
    void readLevels(int count, @Nullable Integer repetitionBytes, @Nullable Integer definitionBytes)
            throws IOException {
        if (leaf.maxRepetitionLevel() > 0) {
            out.repetitions = readRuns(repetitionBytes, widthOf(leaf.maxRepetitionLevel()), out.repetitions, count);
        } else if (repetitionBytes != null) {
            skip(repetitionBytes);
        }
        out.stored = count;
        if (leaf.maxDefinitionLevel() > 0) {
            out.definitions = readRuns(definitionBytes, widthOf(leaf.maxDefinitionLevel()), out.definitions, count);
            out.stored -= countUndefined(out.definitions, count, leaf.maxDefinitionLevel());
        }
    }

    /// The levels have been read. `count` includes the nulls, which a page does not store.
    void readValues(Encoding encoding, int count, @Nullable Values dictionary) throws IOException {
        int stored = out.stored;
        out.words = Values.grown(out.words, count);
        if (stored > 0) {
            switch (encoding) {
                case PLAIN -> readPlain(stored);
                case PLAIN_DICTIONARY, RLE_DICTIONARY -> lookUp(stored, dictionary);
                case RLE -> readBooleans(stored);
                case BYTE_STREAM_SPLIT ->
                        read(new ByteStreamSplitDecoder(rest(), 0, stored, leaf.type(), leaf.typeLength()), stored);
                case DELTA_BINARY_PACKED -> read(new DeltaBinaryPackedDecoder(rest(), 0), stored);
                case DELTA_BYTE_ARRAY -> read(new DeltaByteArrayDecoder(rest(), 0), stored);
                case DELTA_LENGTH_BYTE_ARRAY -> read(new DeltaLengthByteArrayDecoder(rest(), 0), stored);
                case BIT_PACKED, UNKNOWN -> throw unfit();
            }
        }
        spread(stored, count);
    }

    /// Returns a dictionary, whose words are exactly as many as its entries.
    Values readDictionary(int count) throws IOException {
        if (count < 0 || count > (long) Byte.SIZE * page.remaining()) {
            throw endsEarly();
        }
        out.words = new long[count];
        readPlain(count);
        return out;
    }

    private void readPlain(int count) throws IOException {
        long[] words = out.words;
        switch (leaf.type()) {
            case BYTE_ARRAY -> readWithLengths(count);
            case INT64, DOUBLE -> page.asLongBuffer().get(words, 0, count);
            case INT32, FLOAT -> {
                out.integers = Values.grown(out.integers, count);
                page.asIntBuffer().get(out.integers, 0, count);
                widen(out.integers, count);
            }
            case BOOLEAN -> {
                int from = skip(Math.ceilDiv(count, Byte.SIZE));
                for (int i = 0; i < count; i++) {
                    words[i] = (page.get(from + i / Byte.SIZE) >> (i % Byte.SIZE)) & 1;
                }
            }
            case INT96, FIXED_LEN_BYTE_ARRAY -> {
                int width = leaf.type() == PhysicalType.INT96 ? INT96_BYTES : leaf.typeLength();
                int from = skip((long) count * width);
                for (int i = 0; i < count; i++) {
                    words[i] = Slice.of(from + i * width, width);
                }
            }
        }
    }

    /// The bytes are the page's own, and so have [Bytes#PADDING].
    private void readWithLengths(int count) throws IOException {
        long[] slices = out.words;
        byte[] bytes = out.bytes;
        int end = page.limit();
        int at = page.position();
        for (int i = 0; i < count; i++) {
            int length = (int) Bytes.word(bytes, at);
            at += Integer.BYTES;
            if (length < 0 || length > end - at) {
                throw endsEarly();
            }
            slices[i] = Slice.of(at, length);
            at += length;
        }
    }

    private void lookUp(int count, @Nullable Values dictionary) throws IOException {
        if (dictionary == null) {
            throw new IOException("a page lacks its dictionary");
        }
        int width = page.get();
        out.integers = readRuns(page.remaining(), width, out.integers, count);
        int[] places = out.integers;
        long[] words = out.words;
        long[] entries = dictionary.words;
        for (int i = 0; i < count; i++) {
            words[i] = entries[places[i]];
        }
    }

    private void readBooleans(int count) throws IOException {
        if (leaf.type() != PhysicalType.BOOLEAN) {
            throw unfit();
        }
        widen(readRuns(null, 1, out.integers, count), count);
    }

    private void read(ValueDecoder decoder, int count) throws IOException {
        decoder.initialize(count);
        if (holdsBytes(leaf)) {
            byte[][] each = new byte[count][];
            decoder.readByteArrays(each, null, 0);
            out.bytes = Values.grown(out.bytes, Arrays.stream(each).mapToLong(value -> value.length).sum());
            for (int i = 0, to = 0; i < count; to += each[i++].length) {
                System.arraycopy(each[i], 0, out.bytes, to, each[i].length);
                out.words[i] = Slice.of(to, each[i].length);
            }
        } else if (leaf.type() == PhysicalType.INT64 || leaf.type() == PhysicalType.DOUBLE) {

            long[] wide = new long[count];
            decoder.readLongs(wide, null, 0);
            System.arraycopy(wide, 0, out.words, 0, count);
        } else {
            int[] narrow = new int[count];
            decoder.readInts(narrow, null, 0);
            widen(narrow, count);
        }
    }

    /// Makes words of integers, or of the bits of floats.
    private void widen(int[] narrow, int count) {
        long[] words = out.words;
        boolean floats = leaf.type() == PhysicalType.FLOAT;
        for (int i = 0; i < count; i++) {
            words[i] = floats ? Double.doubleToRawLongBits(Float.intBitsToFloat(narrow[i])) : narrow[i];
        }
    }

    /// Returns `room`, or a larger array, with `count` integers of `width` bits.
    private int[] readRuns(@Nullable Integer length, int width, int[] room, int count) throws IOException {
        int from = skip(length != null ? length : page.getInt());
        int[] integers = Values.grown(room, count);
        if (width == 0) {
            Arrays.fill(integers, 0, count, 0);
        } else if (from == page.position()) {
            throw endsEarly();
        }
        new RleBitPackingHybridDecoder(page.array(), from, page.position() - from, width).readInts(integers, 0, count);
        return integers;
    }

    private static int countUndefined(int[] definitions, int count, int defined) {
        int nulls = 0;
        for (int i = 0; i < count; i++) {
            nulls += (definitions[i] - defined) >>> (Integer.SIZE - 1);
        }
        return nulls;
    }

    /// Moves the stored values to their places among the nulls.
    private void spread(int stored, int count) {
        long[] words = out.words;
        int[] definitions = out.definitions;
        int defined = leaf.maxDefinitionLevel();
        for (int to = count - 1, from = stored - 1; to > from; to--) {
            words[to] = definitions[to] >= defined ? words[from--] : 0;
        }
    }

    /// Returns where the bytes that it passes over begin.
    private int skip(long count) throws IOException {
        if (count < 0 || count > page.remaining()) {
            throw endsEarly();
        }
        int from = page.position();
        page.position(from + (int) count);
        return from;
    }

    private byte[] rest() {
        return Arrays.copyOfRange(page.array(), page.position(), page.limit());
    }

    private IOException unfit() {
        return new IOException("a page has an encoding that is unknown, or is not for " + leaf.type());
    }

    private static IOException endsEarly() {
        return new IOException("a page ends before its values do");
    }

    private static int widthOf(int greatestLevel) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(greatestLevel);
    }
}
