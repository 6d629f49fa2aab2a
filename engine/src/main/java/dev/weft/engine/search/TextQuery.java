package dev.weft.engine.search;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.value.ValueText;
import dev.weft.engine.work.Cancellation;

import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.Term;
import org.apache.lucene.queryparser.classic.MultiFieldQueryParser;
import org.apache.lucene.queryparser.classic.ParseException;
import org.apache.lucene.search.CollectorManager;
import org.apache.lucene.search.FuzzyQuery;
import org.apache.lucene.search.FuzzyTermsEnum;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MultiTermQuery;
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
import java.util.regex.Pattern;

/// A query in Lucene's syntax. Words with no field are looked for in all of the index's properties.
final class TextQuery {
    private static final int LONGEST = 65_536;

    /// Lucene recurses for each level, of the query and of a regular expression.
    private static final int MOST_PARENTHESES = 256;

    private static final int LONGEST_EXPRESSION = 1000;
    private static final int MOST_REPEATS = 100_000;
    private static final Pattern REPEATS = Pattern.compile("\\{(?:\\d+,)?(\\d+),?}");

    private final String text;
    private final Query query;

    TextQuery(String text, List<String> keys, String analyzerName) {
        this.text = text;
        if (text.length() > LONGEST || text.replaceAll("\\\\.|[^(\\\\]+", "").length() > MOST_PARENTHESES) {
            throw invalid(
                    "it may have up to %d characters and %d pairs of parentheses".formatted(LONGEST, MOST_PARENTHESES));
        }
        try (Analyzer analyzer = Analyzers.create(analyzerName)) {
            var parser =
                    new MultiFieldQueryParser(keys.toArray(String[]::new), analyzer) {
                        @Override
                        protected Query newRegexpQuery(Term expression) {
                            requireSmall(expression.text());
                            return super.newRegexpQuery(expression);
                        }

                        // As in Neo4j, each of the similar words scores by its own rarity.
                        @Override
                        protected Query newFuzzyQuery(Term word, float similarity, int prefixLength) {
                            int edits =
                                    ((FuzzyQuery) super.newFuzzyQuery(word, similarity, prefixLength)).getMaxEdits();
                            int most = FuzzyQuery.defaultMaxExpansions;
                            return new FuzzyQuery(
                                    word,
                                    edits,
                                    prefixLength,
                                    most,
                                    true,
                                    new MultiTermQuery.TopTermsScoringBooleanQueryRewrite(most));
                        }
                    };
            parser.setAllowLeadingWildcard(true);
            this.query = parser.parse(text);
        } catch (ParseException failure) {
            String reason = Objects.requireNonNullElse(failure.getCause(), failure).getMessage();
            throw invalid(
                    String.valueOf(reason).lines().findFirst().orElse("").strip().replaceFirst("\\.$", "")
                            + ". To search for one of + - && || ! ( ) { } [ ] ^ \" ~ * ? : \\ / itself, put a backslash before it");
        } catch (IllegalArgumentException | TooComplexToDeterminizeException failure) {
            throw invalid(failure.getMessage());
        }
    }

    void search(IndexReader reader, Ranking ranking, Cancellation cancellation) throws IOException {
        IndexSearcher searcher = new IndexSearcher(reader);
        searcher.setQueryCache(null); // It would be on the heap, uncounted.
        searcher.setTimeout(cancellation::isStopped);
        CollectorManager<Ranker, Ranking> ranker = new Ranker(ranking, ranking.most < reader.maxDoc());
        try {
            searcher.search(query, ranker);
        } catch (IndexSearcher.TooManyClauses | FuzzyTermsEnum.FuzzyTermsException failure) {
            throw invalid("it has too many terms (" + failure.getMessage() + ")");
        }
        cancellation.check();
    }

    /// Lucene spells every repeat out before it checks the size of an automaton.
    private void requireSmall(String expression) {
        double repeats =
                REPEATS.matcher(expression)
                        .results()
                        .mapToDouble(bound -> Math.max(1, Double.parseDouble(bound.group(1))))
                        .reduce(1, (a, b) -> a * b);
        if (expression.length() > LONGEST_EXPRESSION || repeats > MOST_REPEATS) {
            throw invalid(
                    "a regular expression may have up to %d characters, and counts of repeats whose product is up to %d"
                            .formatted(LONGEST_EXPRESSION, MOST_REPEATS));
        }
    }

    private WeftException invalid(@Nullable String problem) {
        return new WeftException(
                ErrorCode.PROCEDURE_FAILED,
                "Invalid full-text query %s: %s.".formatted(ValueText.brief(text), problem));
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
