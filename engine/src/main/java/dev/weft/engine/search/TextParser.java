package dev.weft.engine.search;

import dev.weft.engine.heap.Holding;
import dev.weft.engine.work.Cancellation;

import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.index.Term;
import org.apache.lucene.queryparser.classic.MultiFieldQueryParser;
import org.apache.lucene.queryparser.classic.ParseException;
import org.apache.lucene.search.FuzzyQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MultiTermQuery;
import org.apache.lucene.search.PhraseQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.util.Accountable;
import org.apache.lucene.util.automaton.RegExp;
import org.jspecify.annotations.Nullable;

import java.util.List;

/// Lucene's parser, held to limits. It throws an [IllegalArgumentException] for a query that is beyond one.
///
/// Lucene makes an automaton of each pattern, and checks its size only afterwards. Making it can't be cancelled, and
/// may take the square of the pattern's length with its repeats spelled out. So that length is checked first.
final class TextParser extends MultiFieldQueryParser {
    private static final int LONGEST = 65_536;

    /// Lucene recurses for each level, of the query and of a regular expression.
    private static final int MOST_PARENTHESES = 256;

    private static final int LONGEST_PATTERN = 1000;
    private static final int LONGEST_FUZZY_WORD = 255;

    /// For each digit of a range of numbers, such as `<1-99>`.
    private static final int PLACES_PER_DIGIT = 3;

    private final Holding holding;
    private final Cancellation cancellation;
    private int terms;
    private boolean hasPatterns;

    TextParser(List<String> keys, Analyzer analyzer, Holding holding, Cancellation cancellation) {
        super(keys.toArray(String[]::new), analyzer);
        this.holding = holding;
        this.cancellation = cancellation;
        setAllowLeadingWildcard(true);
    }

    /// Whether what it has parsed may walk through all of an index's words.
    boolean hasPatterns() {
        return hasPatterns;
    }

    @Override
    public Query parse(String text) throws ParseException {
        require(
                text.length() <= LONGEST && text.replaceAll("\\\\.|[^(\\\\]+", "").length() <= MOST_PARENTHESES,
                "it may have up to " + LONGEST + " characters and " + MOST_PARENTHESES + " pairs of parentheses");
        return super.parse(text);
    }

    @Override
    protected @Nullable Query newFieldQuery(Analyzer analyzer, String field, String text, boolean quoted)
            throws ParseException {
        Query query = super.newFieldQuery(analyzer, field, text, quoted);
        // Lucene takes a phrase for one term.
        count(query instanceof PhraseQuery phrase ? phrase.getTerms().length : 0);
        return query;
    }

    @Override
    protected Query newRegexpQuery(Term expression) {
        requireShort(expression.text().length());
        requireShort(spelledOut(new RegExp(expression.text())));
        return pattern(super.newRegexpQuery(expression));
    }

    @Override
    protected Query newWildcardQuery(Term word) {
        requireShort(word.text().length());
        return pattern(super.newWildcardQuery(word));
    }

    @Override
    protected Query newPrefixQuery(Term start) {
        requireShort(start.text().length());
        return pattern(super.newPrefixQuery(start));
    }

    @Override
    protected Query newRangeQuery(
            String field, @Nullable String from, @Nullable String to, boolean withFrom, boolean withTo) {
        requireShort(Math.max(from == null ? 0 : from.length(), to == null ? 0 : to.length()));
        return pattern(super.newRangeQuery(field, from, to, withFrom, withTo));
    }

    /// As in Neo4j, each of the similar words scores by its own rarity.
    @Override
    protected Query newFuzzyQuery(Term word, float similarity, int prefixLength) {
        require(
                word.text().length() <= LONGEST_FUZZY_WORD,
                "a word before ~ may have up to " + LONGEST_FUZZY_WORD + " characters");
        int edits = ((FuzzyQuery) super.newFuzzyQuery(word, similarity, prefixLength)).getMaxEdits();
        int most = FuzzyQuery.defaultMaxExpansions;
        var scoring = new MultiTermQuery.TopTermsScoringBooleanQueryRewrite(most);
        return pattern(new FuzzyQuery(word, edits, prefixLength, most, true, scoring));
    }

    private Query pattern(Query query) {
        hasPatterns = true;
        count(1);
        cancellation.check();
        if (query instanceof Accountable automaton) {
            holding.addValueBytes(automaton.ramBytesUsed());
        }
        return query;
    }

    private void count(int more) {
        terms += more;
        if (terms > IndexSearcher.getMaxClauseCount()) {
            throw new IndexSearcher.TooManyClauses();
        }
    }

    /// About how many places the automaton has at which it takes a character, before it is made deterministic.
    private static double spelledOut(RegExp part) {
        return switch (part.kind) {
            case REGEXP_UNION, REGEXP_CONCATENATION -> spelledOut(part.exp1) + spelledOut(part.exp2);
            case REGEXP_INTERSECTION -> spelledOut(part.exp1) * spelledOut(part.exp2);
            case REGEXP_OPTIONAL, REGEXP_REPEAT, REGEXP_COMPLEMENT, REGEXP_DEPRECATED_COMPLEMENT ->
                    spelledOut(part.exp1) + 1;
            case REGEXP_REPEAT_MIN -> spelledOut(part.exp1) * (part.min + 1.0);
            case REGEXP_REPEAT_MINMAX -> spelledOut(part.exp1) * Math.max(1, part.max);
            case REGEXP_STRING -> Math.max(1, part.s.length());
            case REGEXP_CHAR_CLASS -> Math.max(1, part.from.length);
            case REGEXP_INTERVAL -> PLACES_PER_DIGIT * Math.max(part.digits, Integer.toString(part.max).length());
            case REGEXP_CHAR, REGEXP_CHAR_RANGE, REGEXP_ANYCHAR, REGEXP_ANYSTRING, REGEXP_EMPTY, REGEXP_AUTOMATON -> 1;
        };
    }

    private static void requireShort(double length) {
        require(
                length <= LONGEST_PATTERN,
                "a pattern, a range or a regular expression may have up to "
                        + LONGEST_PATTERN
                        + " characters, with its repeats spelled out");
    }

    private static void require(boolean condition, String limit) {
        if (!condition) {
            throw new IllegalArgumentException(limit);
        }
    }
}
