package dev.weft.engine.search;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.value.ValueText;

import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.AnalyzerWrapper;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.StopwordAnalyzerBase;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.ar.ArabicAnalyzer;
import org.apache.lucene.analysis.bg.BulgarianAnalyzer;
import org.apache.lucene.analysis.br.BrazilianAnalyzer;
import org.apache.lucene.analysis.ca.CatalanAnalyzer;
import org.apache.lucene.analysis.cjk.CJKAnalyzer;
import org.apache.lucene.analysis.ckb.SoraniAnalyzer;
import org.apache.lucene.analysis.classic.ClassicAnalyzer;
import org.apache.lucene.analysis.core.KeywordAnalyzer;
import org.apache.lucene.analysis.core.SimpleAnalyzer;
import org.apache.lucene.analysis.core.StopAnalyzer;
import org.apache.lucene.analysis.core.UnicodeWhitespaceAnalyzer;
import org.apache.lucene.analysis.core.WhitespaceAnalyzer;
import org.apache.lucene.analysis.cz.CzechAnalyzer;
import org.apache.lucene.analysis.da.DanishAnalyzer;
import org.apache.lucene.analysis.de.GermanAnalyzer;
import org.apache.lucene.analysis.el.GreekAnalyzer;
import org.apache.lucene.analysis.email.UAX29URLEmailAnalyzer;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.analysis.es.SpanishAnalyzer;
import org.apache.lucene.analysis.eu.BasqueAnalyzer;
import org.apache.lucene.analysis.fa.PersianAnalyzer;
import org.apache.lucene.analysis.fi.FinnishAnalyzer;
import org.apache.lucene.analysis.fr.FrenchAnalyzer;
import org.apache.lucene.analysis.ga.IrishAnalyzer;
import org.apache.lucene.analysis.gl.GalicianAnalyzer;
import org.apache.lucene.analysis.hi.HindiAnalyzer;
import org.apache.lucene.analysis.hu.HungarianAnalyzer;
import org.apache.lucene.analysis.hy.ArmenianAnalyzer;
import org.apache.lucene.analysis.id.IndonesianAnalyzer;
import org.apache.lucene.analysis.it.ItalianAnalyzer;
import org.apache.lucene.analysis.lt.LithuanianAnalyzer;
import org.apache.lucene.analysis.lv.LatvianAnalyzer;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;
import org.apache.lucene.analysis.miscellaneous.LengthFilter;
import org.apache.lucene.analysis.nl.DutchAnalyzer;
import org.apache.lucene.analysis.no.NorwegianAnalyzer;
import org.apache.lucene.analysis.pt.PortugueseAnalyzer;
import org.apache.lucene.analysis.ro.RomanianAnalyzer;
import org.apache.lucene.analysis.ru.RussianAnalyzer;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.analysis.sv.SwedishAnalyzer;
import org.apache.lucene.analysis.th.ThaiAnalyzer;
import org.apache.lucene.analysis.tr.TurkishAnalyzer;
import org.apache.lucene.index.IndexWriter;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;

/// The ways to cut text into words, under the names that Neo4j gives them.
public final class Analyzers {
    public record Description(String name, String summary, List<String> stopWords) {}

    private record Kind(String summary, Supplier<Analyzer> maker) {}

    private static final String FOLDING = "standard-folding";

    /// Lucene would refuse a whole document for a longer word. A character takes up to three bytes.
    private static final int LONGEST_WORD = IndexWriter.MAX_TERM_LENGTH / 3;

    private static final Map<String, Kind> KINDS = new TreeMap<>();

    static {
        CharArraySet english = EnglishAnalyzer.ENGLISH_STOP_WORDS_SET;
        add("standard-no-stop-words", "Unicode's words, in lower case. It is the default.", StandardAnalyzer::new);
        add(
                "standard",
                "Unicode's words, in lower case, without English stop words.",
                () -> new StandardAnalyzer(english));
        add(FOLDING, "Like standard, and without accents.", () -> new StandardAnalyzer(english));
        add("classic", "Like standard, by older rules that keep acronyms and host names whole.", ClassicAnalyzer::new);
        for (String name : List.of("url_or_email", "url", "email")) {
            add(name, "Like standard, and keeps URLs and email addresses whole.", UAX29URLEmailAnalyzer::new);
        }
        add("simple", "Runs of letters, in lower case.", SimpleAnalyzer::new);
        add("stop", "Runs of letters, in lower case, without English stop words.", () -> new StopAnalyzer(english));
        add("whitespace", "What lies between Java's white space, unchanged.", WhitespaceAnalyzer::new);
        add(
                "unicode_whitespace",
                "What lies between Unicode's white space, unchanged.",
                UnicodeWhitespaceAnalyzer::new);
        add("keyword", "The whole text as one word, unchanged.", KeywordAnalyzer::new);
        add("cjk", "Overlapping pairs of Chinese, Japanese and Korean characters.", CJKAnalyzer::new);
        addLanguage("Arabic", ArabicAnalyzer::new);
        addLanguage("Armenian", ArmenianAnalyzer::new);
        addLanguage("Basque", BasqueAnalyzer::new);
        addLanguage("Brazilian", BrazilianAnalyzer::new);
        addLanguage("Bulgarian", BulgarianAnalyzer::new);
        addLanguage("Catalan", CatalanAnalyzer::new);
        addLanguage("Czech", CzechAnalyzer::new);
        addLanguage("Danish", DanishAnalyzer::new);
        addLanguage("Dutch", DutchAnalyzer::new);
        addLanguage("English", EnglishAnalyzer::new);
        addLanguage("Finnish", FinnishAnalyzer::new);
        addLanguage("French", FrenchAnalyzer::new);
        addLanguage("Galician", GalicianAnalyzer::new);
        addLanguage("German", GermanAnalyzer::new);
        addLanguage("Greek", GreekAnalyzer::new);
        addLanguage("Hindi", HindiAnalyzer::new);
        addLanguage("Hungarian", HungarianAnalyzer::new);
        addLanguage("Indonesian", IndonesianAnalyzer::new);
        addLanguage("Irish", IrishAnalyzer::new);
        addLanguage("Italian", ItalianAnalyzer::new);
        addLanguage("Latvian", LatvianAnalyzer::new);
        addLanguage("Lithuanian", LithuanianAnalyzer::new);
        addLanguage("Norwegian", NorwegianAnalyzer::new);
        addLanguage("Persian", PersianAnalyzer::new);
        addLanguage("Portuguese", PortugueseAnalyzer::new);
        addLanguage("Romanian", RomanianAnalyzer::new);
        addLanguage("Russian", RussianAnalyzer::new);
        addLanguage("Sorani", SoraniAnalyzer::new);
        addLanguage("Spanish", SpanishAnalyzer::new);
        addLanguage("Swedish", SwedishAnalyzer::new);
        addLanguage("Thai", ThaiAnalyzer::new);
        addLanguage("Turkish", TurkishAnalyzer::new);
    }

    private Analyzers() {}

    /// In the order of their names.
    public static List<Description> all() {
        return KINDS.entrySet().stream().map(each -> describe(each.getKey(), each.getValue())).toList();
    }

    /// Fails unless there is such an analyzer.
    public static void require(String name) {
        if (!KINDS.containsKey(name)) {
            throw new WeftException(
                    ErrorCode.ARGUMENT,
                    "No such full-text analyzer: %s. CALL db.index.fulltext.listAvailableAnalyzers() lists them."
                            .formatted(ValueText.brief(name)));
        }
    }

    /// The caller closes it.
    static Analyzer create(String name) {
        require(name);
        return new Finished(requireNonNull(KINDS.get(name)).maker().get(), name.equals(FOLDING));
    }

    private static void add(String name, String summary, Supplier<Analyzer> maker) {
        KINDS.put(name, new Kind(summary, maker));
    }

    private static void addLanguage(String language, Supplier<Analyzer> maker) {
        add(language.toLowerCase(Locale.ROOT), "Lucene's rules and stop words for " + language + ".", maker);
    }

    private static Description describe(String name, Kind kind) {
        try (Analyzer analyzer = kind.maker().get()) {
            CharArraySet words =
                    analyzer instanceof StopwordAnalyzerBase stopping
                            ? stopping.getStopwordSet()
                            : CharArraySet.EMPTY_SET;
            return new Description(
                    name, kind.summary(), words.stream().map(word -> new String((char[]) word)).sorted().toList());
        }
    }

    /// Adds the last filters to one of Lucene's analyzers.
    private static final class Finished extends AnalyzerWrapper {
        private final Analyzer base;
        private final boolean folds;

        Finished(Analyzer base, boolean folds) {
            super(GLOBAL_REUSE_STRATEGY);
            this.base = base;
            this.folds = folds;
        }

        @Override
        protected Analyzer getWrappedAnalyzer(String field) {
            return base;
        }

        @Override
        protected TokenStreamComponents wrapComponents(String field, TokenStreamComponents components) {
            TokenStream words = wrapTokenStreamForNormalization(field, components.getTokenStream());
            return new TokenStreamComponents(components.getSource(), new LengthFilter(words, 0, LONGEST_WORD));
        }

        @Override
        protected TokenStream wrapTokenStreamForNormalization(String field, TokenStream words) {
            return folds ? new ASCIIFoldingFilter(words) : words;
        }

        @Override
        public void close() {
            super.close();
            base.close();
        }
    }
}
