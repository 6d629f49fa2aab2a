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
import dev.weft.importer.json.JsonFile;
import dev.weft.importer.parquet.ParquetFile;
import dev.weft.importer.rows.Notice;
import dev.weft.importer.rows.RowFile;
import dev.weft.importer.source.FileFormat;
import dev.weft.importer.source.ImportDirectory;
import dev.weft.importer.source.Sources;
import dev.weft.importer.source.TextFile;

import org.jspecify.annotations.Nullable;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/// One reading of a file of any format, shared by the threads that work on it.
public final class FileLoad implements AutoCloseable {
    final RowFile file;
    final TextFile text;
    final Step.LoadCsv step;
    final Variable origin;

    /// The file's, among those that the statement has opened.
    final int number;

    final Loading loading;
    final AtomicLong rowsRead = new AtomicLong();
    private boolean closed;

    private FileLoad(TextFile text, Step.LoadCsv step, Loading loading) {
        this.text = text;
        this.step = step;
        this.loading = loading;
        origin = loading.reports().lineage.originOf(step);
        number = loading.reports().files.add(origin, text, step.syntax().format());
        text.chargeTo(loading.memory());
        file = read(text, step);
        loading.progress().follow(this);
    }

    /// Opens the file and reads its header. The notifications come from [#close].
    public static FileLoad open(String url, Step.LoadCsv step, Loading loading) {
        TextFile text = loading.sources().find(url, step.syntax().encoding(), loading.cancellation());
        try {
            return new FileLoad(text, step, loading);
        } catch (RuntimeException | Error failure) {
            text.close();
            throw failure;
        }
    }

    /// The names of a file's columns, in order. Null for JSON, for a download, which can be read only once, and for a
    /// sheet, whose header takes all the workbook's texts to read.
    public static @Nullable List<String> header(
            String url, Step.LoadCsv step, Sources sources, Cancellation cancellation) {
        FileFormat format = step.syntax().format();
        if (ImportDirectory.isRemote(url) || format == FileFormat.JSON || format == FileFormat.JSONL) {
            return null;
        }
        try (TextFile text = sources.find(url, step.syntax().encoding(), cancellation);
                RowFile file = text.isSheet() ? null : read(text, step)) {
            return file == null ? null : List.copyOf(file.columns().keySet());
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
        return new FileSource(this, slots, null);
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

    private static RowFile read(TextFile text, Step.LoadCsv step) {
        Set<String> names = new LinkedHashSet<>();
        for (Step.CsvField field : step.fields()) {
            if (field.name() != null) {
                names.add(field.name());
            }
        }
        FileFormat format = step.syntax().format();
        if (format != FileFormat.CSV) {
            format.require(text);
        }
        return switch (format) {
            case CSV -> readCsv(text, step.syntax(), names);
            case PARQUET -> ParquetFile.open(text, names, step.row() != null);
            case JSONL -> JsonFile.ofLines(text, names, step.row() != null);
            case JSON -> JsonFile.ofArray(text, names, step.row() != null);
        };
    }

    /// The format is looked into only once the header is at fault, as that takes another read of a small file.
    private static RowFile readCsv(TextFile text, Step.CsvSyntax syntax, Set<String> names) {
        try {
            return new CsvFile(text, optionsOf(syntax), names);
        } catch (WeftException fault) {
            if (fault.code() == ErrorCode.EXTERNAL_RESOURCE && text.isRepeatable()) {
                FileFormat.CSV.require(text);
            }
            throw fault;
        }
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
