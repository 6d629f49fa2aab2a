package dev.weft.importer.parquet;

import dev.hardwood.internal.compression.BrotliDecompressor;
import dev.hardwood.internal.compression.GzipDecompressor;
import dev.hardwood.internal.compression.ZstdDecompressor;
import dev.hardwood.internal.compression.lz4.Lz4Decompressor;
import dev.hardwood.internal.compression.lz4.Lz4RawDecompressor;
import dev.hardwood.metadata.CompressionCodec;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.nio.ByteBuffer;

/// What one thread needs while it decodes a page, and no longer.
final class PageBuffers {
    private byte[] packed = {};
    private byte[] unpacked = {};
    private int[] integers = {};

    /// Returns an array that starts with a range of the file.
    byte[] read(Ranges file, long offset, int length) throws IOException {
        packed = Values.grown(packed, length);
        file.fill(offset, ByteBuffer.wrap(packed, 0, length));
        return packed;
    }

    /// Unpacks a range of what was [#read] into the bytes of `keeper`, or else into a buffer of its own.
    byte[] unpack(CompressionCodec codec, int from, int end, int size, @Nullable Values keeper) throws IOException {
        if (size < 0
                || (codec == CompressionCodec.UNCOMPRESSED && size != end - from)
                || (codec == CompressionCodec.SNAPPY && size / Snappy.MOST_EXPANSION > end - from)) {
            throw new IOException("a page does not have the size that its header gives");
        }
        byte[] out = Values.grown(keeper == null ? unpacked : keeper.bytes, size);
        if (keeper == null) {
            unpacked = out;
        } else {
            keeper.bytes = out;
        }
        switch (codec) {
            case UNCOMPRESSED -> System.arraycopy(packed, from, out, 0, size);
            case SNAPPY -> Snappy.unpack(packed, from, end, out, size);
            default ->
                    System.arraycopy(
                            byLibrary(codec, ByteBuffer.wrap(packed, from, end - from).slice(), size), 0, out, 0, size);
        }
        return out;
    }

    int[] integers(int count) {
        integers = Values.grown(integers, count);
        return integers;
    }

    private static byte[] byLibrary(CompressionCodec codec, ByteBuffer packed, int size) throws IOException {
        return switch (codec) {
            case GZIP -> new GzipDecompressor().decompress(packed, size);
            case ZSTD -> new ZstdDecompressor().decompress(packed, size);
            case BROTLI -> new BrotliDecompressor().decompress(packed, size);
            case LZ4 -> new Lz4Decompressor().decompress(packed, size);
            case LZ4_RAW -> new Lz4RawDecompressor().decompress(packed, size);
            default -> throw new IOException("its pages are packed with " + codec + ", which Weft does not read");
        };
    }
}
