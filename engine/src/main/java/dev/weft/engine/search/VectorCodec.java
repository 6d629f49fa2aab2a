package dev.weft.engine.search;

import dev.weft.engine.schema.Setting;

import org.apache.lucene.codecs.KnnVectorsFormat;
import org.apache.lucene.codecs.KnnVectorsReader;
import org.apache.lucene.codecs.KnnVectorsWriter;
import org.apache.lucene.codecs.lucene104.Lucene104Codec;
import org.apache.lucene.codecs.lucene104.Lucene104HnswScalarQuantizedVectorsFormat;
import org.apache.lucene.codecs.lucene99.Lucene99HnswVectorsFormat;
import org.apache.lucene.index.SegmentReadState;
import org.apache.lucene.index.SegmentWriteState;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.util.quantization.QuantizedByteVectorValues.ScalarEncoding;

import java.io.IOException;
import java.util.function.IntFunction;

/// Lucene's own format, which builds a graph only when segments are merged, and takes longer vectors.
final class VectorCodec extends Lucene104Codec {
    /// A segment gets a graph only if a search for this many would visit fewer vectors than it has.
    private static final int NO_GRAPH = Integer.MAX_VALUE;

    private final KnnVectorsFormat format;

    VectorCodec(int neighbours, int beamWidth, boolean quantized, int threads) {
        IntFunction<KnnVectorsFormat> formats =
                threshold ->
                        quantized
                                ? new Lucene104HnswScalarQuantizedVectorsFormat(
                                        ScalarEncoding.UNSIGNED_BYTE, neighbours, beamWidth, threads, null, threshold)
                                : new Lucene99HnswVectorsFormat(neighbours, beamWidth, threads, null, threshold);
        KnnVectorsFormat flat = formats.apply(NO_GRAPH);
        KnnVectorsFormat linked = formats.apply(Lucene99HnswVectorsFormat.HNSW_GRAPH_THRESHOLD);
        this.format =
                new KnnVectorsFormat(linked.getName()) {
                    @Override
                    public KnnVectorsWriter fieldsWriter(SegmentWriteState state) throws IOException {
                        return (state.context.context() == IOContext.Context.MERGE ? linked : flat).fieldsWriter(state);
                    }

                    @Override
                    public KnnVectorsReader fieldsReader(SegmentReadState state) throws IOException {
                        return linked.fieldsReader(state);
                    }

                    @Override
                    public int getMaxDimensions(String field) {
                        return Setting.MOST_DIMENSIONS;
                    }
                };
    }

    @Override
    public KnnVectorsFormat getKnnVectorsFormatForField(String field) {
        return format;
    }
}
