package dev.weft.bulk;

import static java.util.Objects.requireNonNull;

import dev.weft.api.Result;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.value.ValueText;
import dev.weft.importer.csv.CsvOptions;
import dev.weft.importer.source.FileFormat;
import dev.weft.importer.source.ImportDirectory;
import dev.weft.importer.source.TextFile;
import dev.weft.importer.survey.BadEncoding;
import dev.weft.importer.survey.RowCursor;
import dev.weft.importer.survey.Sniffer;
import dev.weft.importer.survey.TextTable;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;

/// Opens the files of an [Input], and finds the header that each goes by.
final class TableOpener {
    private final ImportDirectory directory;
    private final Queries queries;
    private final FileHints hints;

    TableOpener(ImportDirectory directory, Queries queries, FileHints hints) {
        this.directory = directory;
        this.queries = queries;
        this.hints = hints;
    }

    List<Table> open(Input input, boolean ofNodes) {
        List<Table> tables = new ArrayList<>();
        TextTable leader = null;
        for (String address : input.files()) {
            TextFile file = directory.find(address, hints.encoding());
            FileFormat format = FileFormat.of(file);
            if (format != FileFormat.CSV) {
                List<String> titles = titlesOf(file, format);
                if (!titles.isEmpty()) {
                    tables.add(new Table(input, ofNodes, file, format, null, titles));
                }
                continue;
            }
            TextTable text = leader != null && lendsHeader(leader) ? follow(leader, file) : sniff(file);
            if (!text.headings().isEmpty()) {
                leader = leader == null || !lendsHeader(leader) || Heading.isAdmin(text.headings()) ? text : leader;
                tables.add(ofText(input, ofNodes, text));
            }
        }
        if (tables.isEmpty() && ofNodes) {
            throw new WeftException(
                    ErrorCode.ARGUMENT, "'" + input.files().getFirst() + "' is empty: it has not even a header.");
        }
        return tables;
    }

    /// Runs something that reads a file, and names the column if its text turns out not to be UTF-8.
    <T> T reading(TextFile file, Supplier<T> action) {
        try {
            return action.get();
        } catch (WeftException failure) {
            if (hints.encoding() != null || !BadEncoding.caused(failure)) {
                throw failure;
            }
            TextFile bytes = directory.find(file.address(), BadEncoding.AS_BYTES);
            throw BadEncoding.explain(
                    sniffer(bytes, hints.delimiter()).find(hints.headerLine(), Heading::isAdmin), failure);
        }
    }

    private TextTable sniff(TextFile file) {
        return reading(file, () -> sniffer(file, hints.delimiter()).find(hints.headerLine(), Heading::isAdmin));
    }

    private Sniffer sniffer(TextFile file, @Nullable String delimiter) {
        return new Sniffer(
                file,
                new CsvOptions(
                        false, delimiter, hints.quote(), hints.escape(), hints.nullText(), false, false, false, 0));
    }

    /// Whether the files after this one may lack a header of their own.
    private static boolean lendsHeader(TextTable table) {
        if (Heading.isAdmin(table.headings())) {
            return true;
        }
        try (RowCursor rows = new RowCursor(table)) {
            return !rows.next();
        }
    }

    private TextTable follow(TextTable leader, TextFile file) {
        String delimiter = requireNonNull(leader.options().delimiter());
        TextTable own = reading(file, () -> sniffer(file, delimiter).find(0, _ -> true));
        List<String> names = leader.headings().stream().map(title -> title.strip().toLowerCase(Locale.ROOT)).toList();
        boolean repeats =
                !own.headings().isEmpty()
                        && own.headings().stream()
                                .allMatch(title -> names.contains(title.strip().toLowerCase(Locale.ROOT)));
        return repeats || Heading.isAdmin(own.headings()) ? own : own.allRows(leader.headings());
    }

    private static Table ofText(Input input, boolean ofNodes, TextTable found) {
        TextTable text = found;
        List<String> titles = text.headings();
        String first = titles.stream().filter(title -> !title.isBlank()).findFirst().orElse("");
        if (Sniffer.isNumeric(first)) {
            if (ofNodes || titles.size() != 2) {
                throw new WeftException(
                        ErrorCode.ARGUMENT,
                        "'%s' seems to have no header: it starts with %s. Add one, or name a file that holds only the header before this one."
                                .formatted(text.file().address(), ValueText.brief(titles)));
            }
            text = text.fromHeaderOn(List.of("start", "end"));
        }
        return new Table(input, ofNodes, text.file(), FileFormat.CSV, text, text.headings());
    }

    private List<String> titlesOf(TextFile file, FileFormat format) {
        String rows = format == FileFormat.PARQUET ? " WITH row LIMIT 1" : "";
        Set<String> titles = new LinkedHashSet<>();
        try (Result keys = queries.run(Statements.load(file, format) + rows + " RETURN DISTINCT keys(row)")) {
            while (keys.next()) {
                ((List<?>) requireNonNull(keys.get(0))).forEach(key -> titles.add((String) key));
            }
        }
        return List.copyOf(titles);
    }
}
