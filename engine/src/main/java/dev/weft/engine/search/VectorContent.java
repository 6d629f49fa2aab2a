package dev.weft.engine.search;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.bytes.Bytes;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Slice;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.schema.Rule;
import dev.weft.engine.schema.Setting;
import dev.weft.engine.work.Cancellation;

import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.core.KeywordAnalyzer;
import org.apache.lucene.codecs.Codec;
import org.apache.lucene.document.KnnFloatVectorField;
import org.apache.lucene.index.FloatVectorValues;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.KnnVectorValues;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.VectorSimilarityFunction;
import org.apache.lucene.search.AcceptDocs;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.TopKnnCollector;
import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Lists of numbers, as vectors of 32-bit floats. Each length has a field of its own, since lengths may differ where
/// the index does not fix one.
final class VectorContent implements Content {
    /// How many candidates a graph is asked for at the least. More find more of the true nearest, and take longer.
    private static final int FEWEST_CANDIDATES = 100;

    /// The squared distance between vectors of larger numbers might not fit a float.
    private static final float LARGEST_COORDINATE = 1e17f;

    private final Map<Setting, Object> settings;
    private final boolean cosine;

    VectorContent(Rule rule) {
        this.settings = rule.settings();
        this.cosine = "COSINE".equals(settings.get(Setting.SIMILARITY));
    }

    @Override
    public @Nullable Entry entry(List<Column> values) {
        float[] vector = read(values.getFirst());
        if (vector == null || !hasDimensions(vector) || !prepare(vector)) {
            return null;
        }
        long fingerprint = vector.length;
        for (float coordinate : vector) {
            fingerprint = Bytes.mix(fingerprint, Float.floatToRawIntBits(coordinate));
        }
        // Between vectors of length 1, the dot product is the cosine.
        var similarity = cosine ? VectorSimilarityFunction.DOT_PRODUCT : VectorSimilarityFunction.EUCLIDEAN;
        return new Entry(fingerprint, List.of(new KnnFloatVectorField(field(vector), vector, similarity)));
    }

    @Override
    public Analyzer newAnalyzer() {
        return new KeywordAnalyzer();
    }

    @Override
    public Codec newCodec(int threads) {
        return new VectorCodec(
                number(Setting.NEIGHBOURS),
                number(Setting.BEAM_WIDTH),
                Boolean.TRUE.equals(settings.get(Setting.QUANTIZED)),
                threads);
    }

    /// The graph is built on the heap, with an id and a score for each of twice as many neighbours.
    @Override
    public int mergeBytesPerDocument() {
        return 2 * number(Setting.NEIGHBOURS) * (Integer.BYTES + Float.BYTES) + 200;
    }

    /// Checks what a query is to be near to.
    float[] target(float[] query) {
        if (!hasDimensions(query)) {
            Object expected = settings.getOrDefault(Setting.DIMENSIONS, "from 1 to " + Setting.MOST_DIMENSIONS);
            throw new WeftException(
                    ErrorCode.TYPE,
                    "The index's vectors have %s dimensions, but the query's has %d."
                            .formatted(expected, query.length));
        }
        float[] target = query.clone();
        if (!prepare(target)) {
            throw new WeftException(
                    ErrorCode.ARGUMENT,
                    cosine
                            ? "A vector of zeros has no direction, and so no cosine similarity."
                            : "The numbers of a vector must lie between -1e17 and 1e17.");
        }
        return target;
    }

    /// Each segment suggests candidates, and those get their exact scores.
    void search(IndexReader reader, float[] target, Ranking ranking, Cancellation cancellation) throws IOException {
        long wanted = Math.max(FEWEST_CANDIDATES, ranking.most * 3L / 2);
        var similarity = cosine ? VectorSimilarityFunction.COSINE : VectorSimilarityFunction.EUCLIDEAN;
        for (LeafReaderContext context : reader.leaves()) {
            LeafReader leaf = context.reader();
            FloatVectorValues vectors = leaf.getFloatVectorValues(field(target));
            if (vectors == null) {
                continue;
            }
            KnnVectorValues.DocIndexIterator places = vectors.iterator();
            NumericDocValues ids = Documents.ids(leaf);
            int[] candidates = wanted * 2 < leaf.numDocs() ? suggest(leaf, target, (int) wanted) : new int[0];
            boolean all = candidates.length == 0;
            for (int i = 0; all || i < candidates.length; i++) {
                if (i % Column.BATCH_ROWS == 0) {
                    cancellation.check();
                }
                int document = all ? places.nextDoc() : places.advance(candidates[i]);
                if (document == DocIdSetIterator.NO_MORE_DOCS) {
                    break;
                } else if (Documents.isLive(leaf, document)) {
                    ranking.offer(
                            Documents.id(ids, document),
                            Math.min(1, similarity.compare(target, vectors.vectorValue(places.index()))));
                }
            }
        }
    }

    /// The candidates, ascending. There are none if the search may have been trapped among equal vectors, which are
    /// each other's only neighbours: it then finds too few, or mostly ties.
    private static int[] suggest(LeafReader leaf, float[] target, int count) throws IOException {
        TopKnnCollector nearest = new TopKnnCollector(count, Integer.MAX_VALUE);
        leaf.searchNearestVectors(
                field(target), target, nearest, AcceptDocs.fromLiveDocs(leaf.getLiveDocs(), leaf.maxDoc()));
        ScoreDoc[] found = nearest.topDocs().scoreDocs;
        int half = count / 2;
        if (found.length < count
                || IntStream.range(half, count).anyMatch(i -> found[i].score == found[i - half].score)) {
            return new int[0];
        }
        return Stream.of(found).mapToInt(hit -> hit.doc).sorted().toArray();
    }

    /// Null unless the one row is a list of numbers.
    private static float @Nullable [] read(Column value) {
        Column elements = value.isNull(0) ? null : value.elements();
        if (elements == null || (elements.kind() != ColumnKind.FLOAT && elements.kind() != ColumnKind.INTEGER)) {
            return null;
        }
        long[] words = elements.words();
        int start = Slice.start(value.words()[0]);
        float[] vector = new float[Slice.length(value.words()[0])];
        boolean whole = elements.kind() == ColumnKind.INTEGER;
        for (int i = 0; i < vector.length; i++) {
            vector[i] = whole ? (float) words[start + i] : (float) Double.longBitsToDouble(words[start + i]);
        }
        return vector;
    }

    private boolean hasDimensions(float[] vector) {
        return settings.containsKey(Setting.DIMENSIONS)
                ? vector.length == number(Setting.DIMENSIONS)
                : vector.length >= 1 && vector.length <= Setting.MOST_DIMENSIONS;
    }

    /// Returns whether the vector can be compared, and for the cosine scales it to a length of 1.
    private boolean prepare(float[] vector) {
        double squared = 0;
        float largest = 0;
        for (float coordinate : vector) {
            squared += (double) coordinate * coordinate;
            largest = Math.max(largest, Math.abs(coordinate));
        }
        if (!cosine) {
            return largest <= LARGEST_COORDINATE;
        }
        double scale = 1 / Math.sqrt(squared);
        for (int i = 0; i < vector.length; i++) {
            vector[i] = (float) (vector[i] * scale);
        }
        return squared > 0 && Double.isFinite(squared);
    }

    private int number(Setting setting) {
        return ((Long) requireNonNull(settings.get(setting))).intValue();
    }

    private static String field(float[] vector) {
        return Integer.toString(vector.length);
    }
}
