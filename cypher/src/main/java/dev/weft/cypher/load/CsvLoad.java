package dev.weft.cypher.load;

import dev.weft.cypher.batch.MorselSource;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Variable;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.value.ValueText;
import dev.weft.engine.work.Cancellation;
import dev.weft.importer.csv.CsvFile;
import dev.weft.importer.csv.CsvOptions;
import dev.weft.importer.csv.Notice;
import dev.weft.importer.source.FileFormat;
import dev.weft.importer.source.ImportDirectory;
import dev.weft.importer.source.Sources;
import dev.weft.importer.source.TextFile;

import org.jspecify.annotations.Nullable;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/// One reading of a file, shared by the threads that work on it.
public final class CsvLoad implements AutoCloseable {
    final CsvFile file;
    final TextFile text;
    final Step.LoadCsv step;
    final Variable origin;

    /// The file's, among those that the statement has opened.
    final int number;

    final Loading loading;
    private boolean closed;

    private CsvLoad(TextFile text, Step.LoadCsv step, Loading loading) {
        this.text = text;
        this.step = step;
        this.loading = loading;
        origin = loading.reports().lineage.originOf(step);
        number = loading.reports().files.add(origin, text);
        file = read(text, step);
    }

    /// Opens the file and reads its header. The notifications come from [#close].
    public static CsvLoad open(String url, Step.LoadCsv step, Loading loading) {
        TextFile text = loading.sources().find(url, step.syntax().encoding(), loading.cancellation());
        try {
            return new CsvLoad(text, step, loading);
        } catch (RuntimeException | Error failure) {
            text.close();
            throw failure;
        }
    }

    /// The names of a file's columns, in order. Null for a download, which can be read only once.
    public static @Nullable List<String> header(
            String url, Step.LoadCsv step, Sources sources, Cancellation cancellation) {
        if (ImportDirectory.isRemote(url)) {
            return null;
        }
        try (TextFile text = sources.find(url, step.syntax().encoding(), cancellation);
                CsvFile file = read(text, step)) {
            return List.copyOf(file.columns().keySet());
        }
    }

    /// Checks the value of the expression after FROM.
    public static String urlOf(@Nullable Object value) {
        if (value instanceof String url) {
            return url;
        }
        throw new WeftException(
                ErrorCode.TYPE,
                "LOAD CSV needs a string after FROM, such as 'file:///people.csv', but got "
                        + ValueText.describe(value)
                        + ".");
    }

    /// Whether to make a source for each of several threads. If not there must be just one, for `linenumber()`.
    public boolean worthSplitting() {
        return file.isLarge() && step.lineNumber() == null;
    }

    /// A source for one thread, whose batches have `slots` columns.
    public MorselSource newSource(int slots) {
        return new CsvSource(this, slots, null);
    }

    @Override
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        try (text) {
            file.close();
        }
        for (Notice notice : file.notices()) {
            loading.notifications().accept(Warning.of(notice));
        }
    }

    private static CsvFile read(TextFile text, Step.LoadCsv step) {
        if (step.syntax().format() != FileFormat.CSV) {
            throw new WeftException(ErrorCode.ARGUMENT, "LOAD " + step.syntax().format() + " is not supported.");
        }
        Set<String> names = new LinkedHashSet<>();
        for (Step.CsvField field : step.fields()) {
            if (field.name() != null) {
                names.add(field.name());
            }
        }
        return new CsvFile(text, optionsOf(step.syntax()), names);
    }

    private static CsvOptions optionsOf(Step.CsvSyntax syntax) {
        return new CsvOptions(
                syntax.header(),
                syntax.delimiter(),
                syntax.quote(),
                syntax.escape(),
                syntax.nullIf(),
                syntax.memgraph(),
                syntax.ignoreExtra(),
                syntax.ignoreBad(),
                syntax.rowsAbove());
    }
}
