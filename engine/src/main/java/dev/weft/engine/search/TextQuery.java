package dev.weft.engine.search;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.heap.Holding;
import dev.weft.engine.value.ValueText;
import dev.weft.engine.work.Cancellation;

import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.index.ExitableDirectoryReader;
import org.apache.lucene.index.ExitableDirectoryReader.ExitableFilterAtomicReader;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.MultiReader;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.queryparser.classic.ParseException;
import org.apache.lucene.search.CollectorManager;
import org.apache.lucene.search.FuzzyTermsEnum;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.Scorable;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.SimpleCollector;
import org.apache.lucene.util.automaton.TooComplexToDeterminizeException;
import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Objects;

/// A query in Lucene's syntax. Words with no field are looked for in all of the index's properties.
final class TextQuery {
    private final String text;
    private final Cancellation cancellation;
    private final Query query;
    private final boolean hasPatterns;

    TextQuery(String text, List<String> keys, String analyzerName, Holding holding, Cancellation cancellation) {
        this.text = text;
        this.cancellation = cancellation;
        try (Analyzer analyzer = Analyzers.create(analyzerName)) {
            TextParser parser = new TextParser(keys, analyzer, holding, cancellation);
            this.query = parser.parse(text);
            this.hasPatterns = parser.hasPatterns();
        } catch (ParseException failure) {
            String reason = Objects.requireNonNullElse(failure.getCause(), failure).getMessage();
            throw invalid(
                    String.valueOf(reason).lines().findFirst().orElse("").strip().replaceFirst("\\.$", "")
                            + ". To search for one of + - && || ! ( ) { } [ ] ^ \" ~ * ? : \\ / itself, put a backslash before it");
        } catch (IllegalArgumentException | TooComplexToDeterminizeException failure) {
            throw invalid(failure.getMessage());
        }
    }

    void search(IndexReader reader, Ranking ranking) throws IOException {
        CollectorManager<Ranker, Ranking> ranker = new Ranker(ranking, ranking.most < reader.maxDoc());
        try {
            IndexSearcher searcher = new IndexSearcher(hasPatterns ? stoppable(reader) : reader);
            searcher.setQueryCache(null); // It would be on the heap, uncounted.
            searcher.setTimeout(cancellation::isStopped);
            searcher.search(query, ranker);
        } catch (IndexSearcher.TooManyClauses | FuzzyTermsEnum.FuzzyTermsException failure) {
            throw invalid("it has too many terms (" + failure.getMessage() + ")");
        } catch (IllegalArgumentException failure) {
            throw invalid(failure.getMessage()); // Nested boosts are multiplied only now.
        } catch (ExitableDirectoryReader.ExitingReaderException _) {
            // The check below says why.
        }
        cancellation.check();
    }

    /// A searcher's timeout holds only once the words that match have been found.
    private IndexReader stoppable(IndexReader reader) throws IOException {
        return new MultiReader(
                reader.leaves().stream()
                        .map(leaf -> new ExitableFilterAtomicReader(leaf.reader(), cancellation::isStopped))
                        .toArray(IndexReader[]::new));
    }

    private WeftException invalid(@Nullable String problem) {
        String sentence = String.valueOf(problem).replaceFirst("\\.$", "");
        return new WeftException(
                ErrorCode.PROCEDURE_FAILED,
                "Invalid full-text query %s: %s.".formatted(ValueText.brief(text), sentence));
    }

    /// It is its own manager, since a search runs on one thread.
    private static final class Ranker extends SimpleCollector implements CollectorManager<Ranker, Ranking> {
        private final Ranking ranking;
        private final boolean skips;
        private @Nullable NumericDocValues ids;
        private @Nullable Scorable scorer;

        /// @param skips whether Lucene should pass over the blocks of documents that can't make the ranking
        Ranker(Ranking ranking, boolean skips) {
            this.ranking = ranking;
            this.skips = skips;
        }

        @Override
        public ScoreMode scoreMode() {
            return skips ? ScoreMode.TOP_SCORES : ScoreMode.COMPLETE;
        }

        @Override
        protected void doSetNextReader(LeafReaderContext context) throws IOException {
            ids = Documents.ids(context.reader());
        }

        @Override
        public void setScorer(Scorable leafScorer) {
            scorer = leafScorer;
        }

        @Override
        public void collect(int document) throws IOException {
            float score = requireNonNull(scorer).score();
            if (score >= ranking.leastScore()) {
                ranking.offer(Documents.id(requireNonNull(ids), document), score);
            }
            if (skips) {
                scorer.setMinCompetitiveScore(ranking.leastScore());
            }
        }

        @Override
        public Ranker newCollector() {
            return this;
        }

        @Override
        public Ranking reduce(Collection<Ranker> collectors) {
            return ranking;
        }
    }
}
