package dev.weft.importer.parquet;

import dev.hardwood.internal.encoding.DeltaBinaryPackedDecoder;
import dev.hardwood.internal.encoding.DeltaByteArrayDecoder;
import dev.hardwood.internal.encoding.DeltaLengthByteArrayDecoder;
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

/// Turns the unpacked bytes of one page into its [Values]. Texts stay where they are.
final class PageDecoder {
    private static final int INT96_BYTES = 12;

    private final ColumnSchema leaf;
    private final Values out;
    private final PageBuffers buffers;
    private final byte[] bytes;
    private int at;
    private final int end;

    /// It reads a range of `bytes`, which has [Bytes#PADDING].
    PageDecoder(ColumnSchema leaf, Values out, PageBuffers buffers, byte[] bytes, int from, int end) {
        this.leaf = leaf;
        this.out = out;
        this.buffers = buffers;
        this.bytes = bytes;
        this.at = from;
        this.end = end;
    }

    static IOException endsEarly() {
        return new IOException("a page ends before its values do");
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
            out.repetitions = Values.grown(out.repetitions, count);
            runs(repetitionBytes).read(widthOf(leaf.maxRepetitionLevel()), out.repetitions, count, 0);
        } else if (repetitionBytes != null) {
            skip(repetitionBytes);
        }
        int defined = leaf.maxDefinitionLevel();
        out.allDefined = true;
        if (defined > 0) {
            out.definitions = Values.grown(out.definitions, count);
            out.allDefined = runs(definitionBytes).read(widthOf(defined), out.definitions, count, defined);
        }
    }

    /// The levels have been read. `count` includes the nulls, which a page does not store.
    void readValues(Encoding encoding, int count, @Nullable Values dictionary) throws IOException {
        int stored = out.allDefined ? count : countDefined(count);
        out.words = Values.grown(out.words, count);
        if (stored > 0) {
            switch (encoding) {
                case PLAIN -> readPlain(stored);
                case PLAIN_DICTIONARY, RLE_DICTIONARY -> lookUp(stored, dictionary);
                case RLE -> readBooleans(stored);
                case BYTE_STREAM_SPLIT -> joinStreams(stored);
                case DELTA_BINARY_PACKED -> readDeltas(stored);
                case DELTA_BYTE_ARRAY -> readEach(new DeltaByteArrayDecoder(rest(), 0), stored);
                case DELTA_LENGTH_BYTE_ARRAY -> readEach(new DeltaLengthByteArrayDecoder(rest(), 0), stored);
                case BIT_PACKED, UNKNOWN -> throw unfit();
            }
        }
        if (stored < count) {
            spread(stored, count);
        }
    }

    /// Returns a dictionary, whose words are exactly as many as its entries.
    Values readDictionary(int count) throws IOException {
        if (count < 0 || count > (long) Byte.SIZE * (end - at)) {
            throw endsEarly();
        }
        out.words = new long[count];
        readPlain(count);
        return out;
    }

    private void readPlain(int count) throws IOException {
        switch (leaf.type()) {
            case BYTE_ARRAY -> readWithLengths(count);
            case BOOLEAN -> {
                new Runs(bytes, skip(Math.ceilDiv(count, Byte.SIZE)), end)
                        .unpack(1, 1, buffers.integers(count), 0, count);
                widen(count);
            }
            case INT64, DOUBLE -> readWords(skip((long) count * Long.BYTES), count);
            case INT32 -> readIntegers(skip((long) count * Integer.BYTES), count);
            case FLOAT -> readFloats(skip((long) count * Float.BYTES), count);
            case INT96, FIXED_LEN_BYTE_ARRAY -> {
                int width = fixedWidth();
                int from = skip((long) count * width);
                for (int i = 0; i < count; i++) {
                    out.words[i] = Slice.of(from + i * width, width);
                }
            }
        }
    }

    private void readWords(int from, int count) {
        ByteBuffer.wrap(bytes, from, end - from).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer().get(out.words, 0, count);
    }

    private void readIntegers(int from, int count) {
        long[] words = out.words;
        for (int i = 0; i < count; i++) {
            words[i] = (int) Bytes.word(bytes, from + i * Integer.BYTES);
        }
    }

    private void readFloats(int from, int count) {
        readIntegers(from, count);
        for (int i = 0; i < count; i++) {
            out.words[i] = Double.doubleToRawLongBits(Float.intBitsToFloat((int) out.words[i]));
        }
    }

    private void readWithLengths(int count) throws IOException {
        long[] slices = out.words;
        int next = at;
        for (int i = 0; i < count; i++) {
            int length = (int) Bytes.word(bytes, next);
            next += Integer.BYTES;
            if (length < 0 || length > end - next) {
                throw endsEarly();
            }
            slices[i] = Slice.of(next, length);
            next += length;
        }
    }

    private void lookUp(int count, @Nullable Values dictionary) throws IOException {
        if (dictionary == null) {
            throw new IOException("a page lacks its dictionary");
        }
        int width = Byte.toUnsignedInt(bytes[skip(1)]);
        int[] places = buffers.integers(count);
        if (width == 0) {
            Arrays.fill(places, 0, count, 0);
        } else {
            runs(end - at).read(width, places, count, 0);
        }
        long[] words = out.words;
        long[] entries = dictionary.words;
        for (int i = 0; i < count; i++) {
            words[i] = entries[places[i]];
        }
    }

    private void readBooleans(int count) throws IOException {
        require(leaf.type() == PhysicalType.BOOLEAN);
        runs(null).read(1, buffers.integers(count), count, 0);
        widen(count);
    }

    private void widen(int count) {
        int[] integers = buffers.integers(count);
        for (int i = 0; i < count; i++) {
            out.words[i] = integers[i];
        }
    }

    /// The first bytes of all values come first, then their second bytes, and so on.
    private void joinStreams(int count) throws IOException {
        int width = fixedWidth();
        int from = skip((long) count * width);
        byte[] streams = Arrays.copyOfRange(bytes, from, at);
        for (int stream = 0; stream < width; stream++) {
            for (int i = 0; i < count; i++) {
                bytes[from + i * width + stream] = streams[stream * count + i];
            }
        }
        at = from;
        readPlain(count);
    }

    private void readDeltas(int count) throws IOException {
        boolean narrow = leaf.type() == PhysicalType.INT32;
        require(narrow || leaf.type() == PhysicalType.INT64);
        var deltas = new DeltaBinaryPackedDecoder(rest(), 0);
        for (int i = 0; i < count; i++) {
            out.words[i] = narrow ? deltas.readInt() : deltas.readLong();
        }
    }

    private void readEach(ValueDecoder decoder, int count) throws IOException {
        require(holdsBytes(leaf));
        byte[][] each = new byte[count][];
        decoder.initialize(count);
        decoder.readByteArrays(each, null, 0);
        out.bytes = Values.grown(out.bytes, Arrays.stream(each).mapToLong(value -> value.length).sum());
        for (int i = 0, to = 0; i < count; to += each[i++].length) {
            System.arraycopy(each[i], 0, out.bytes, to, each[i].length);
            out.words[i] = Slice.of(to, each[i].length);
        }
    }

    private int countDefined(int count) {
        int[] definitions = out.definitions;
        int defined = leaf.maxDefinitionLevel();
        int stored = 0;
        for (int i = 0; i < count; i++) {
            stored += definitions[i] >= defined ? 1 : 0;
        }
        return stored;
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

    private int fixedWidth() throws IOException {
        return switch (leaf.type()) {
            case INT32, FLOAT -> Integer.BYTES;
            case INT64, DOUBLE -> Long.BYTES;
            case INT96 -> INT96_BYTES;
            case FIXED_LEN_BYTE_ARRAY -> leaf.typeLength();
            case BOOLEAN, BYTE_ARRAY -> throw unfit();
        };
    }

    private Runs runs(@Nullable Integer length) throws IOException {
        int from = skip(length != null ? length : (int) Bytes.word(bytes, skip(Integer.BYTES)));
        return new Runs(bytes, from, at);
    }

    /// Returns where the bytes that it passes over begin.
    private int skip(long count) throws IOException {
        if (count < 0 || count > end - at) {
            throw endsEarly();
        }
        at += (int) count;
        return at - (int) count;
    }

    private byte[] rest() {
        return Arrays.copyOfRange(bytes, at, end);
    }

    private void require(boolean fits) throws IOException {
        if (!fits) {
            throw unfit();
        }
    }

    private IOException unfit() {
        return new IOException("a page has an encoding that is unknown, or is not for " + leaf.type());
    }

    private static int widthOf(int greatestLevel) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(greatestLevel);
    }
}
