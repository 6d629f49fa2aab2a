package dev.weft.bulk;

import static java.util.Objects.requireNonNull;

import dev.weft.api.Result;
import dev.weft.api.Settings;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.heap.WorkingMemory;
import dev.weft.engine.value.ValueText;
import dev.weft.importer.csv.CsvOptions;
import dev.weft.importer.json.JsonFile;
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
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;

/// Opens the files of an [Input], and finds the header that each goes by. They stay open until it is closed.
final class TableOpener implements AutoCloseable {
    /// More are no table's columns, but data that JSON has put in its keys.
    private static final int MOST_KEYS = 16_384;

    private final List<TextFile> files = new ArrayList<>();
    private final ImportDirectory directory;
    private final Queries queries;
    private final FileHints hints;

    /// Holds the texts of workbooks to the memory limit while they are surveyed, which no statement does.
    private final WorkingMemory memory;

    TableOpener(Settings settings, Queries queries, FileHints hints) {
        this.directory = new ImportDirectory(settings.importDirectory());
        this.memory = WorkingMemory.within(settings.memoryLimit());
        this.queries = queries;
        this.hints = hints;
    }

    List<Table> open(Input input, boolean ofNodes) {
        List<Table> tables = new ArrayList<>();
        TextTable leader = null;
        boolean anyTyped = false;
        for (String address : input.files()) {
            TextFile file = find(address, hints.encoding());
            FileFormat format = formatOf(file);
            if (format != FileFormat.CSV) {
                anyTyped = true;
                Table typed = ofTyped(input, ofNodes, file, format);
                if (typed.rows > 0) {
                    tables.add(typed);
                }
                continue;
            }
            TextTable text = leader != null && lendsHeader(leader) ? follow(leader, file) : sniff(file);
            if (!text.headings().isEmpty()) {
                leader = leader == null || !lendsHeader(leader) || Heading.isAdmin(text.headings()) ? text : leader;
                tables.add(ofText(input, ofNodes, text));
            }
        }
        if (tables.isEmpty() && ofNodes && !anyTyped) {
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
            TextFile bytes = find(file.address(), BadEncoding.AS_BYTES);
            throw BadEncoding.explain(
                    sniffer(bytes, hints.delimiter()).find(hints.headerLine(), Heading::isAdmin), failure);
        }
    }

    @Override
    public void close() {
        try (memory) {
            files.forEach(TextFile::close);
        }
    }

    /// A file that is called JSON but does not start as JSON is faulty, which its reader will say. It is no CSV.
    private static FileFormat formatOf(TextFile file) {
        FileFormat found = FileFormat.of(file);
        if (found == FileFormat.JSONL && !isCalled(file, "ndjson|jsonl") && JsonFile.wrapsRows(file)) {
            return FileFormat.JSON;
        }
        return found == FileFormat.CSV && isCalled(file, "(nd)?jsonl?") ? FileFormat.JSONL : found;
    }

    private static boolean isCalled(TextFile file, String extensions) {
        return file.address().matches("(?is).*\\.(" + extensions + ")(\\.(gz|bz2|zst|zip))?");
    }

    private TextFile find(String address, @Nullable String encoding) {
        files.add(directory.find(address, encoding));
        files.getLast().chargeTo(memory);
        return files.getLast();
    }

    private TextTable sniff(TextFile file) {
        return reading(file, () -> sniffer(file, hints.delimiter()).find(hints.headerLine(), Heading::isAdmin));
    }

    private Sniffer sniffer(TextFile file, @Nullable String delimiter) {
        CsvOptions options =
                file.isSheet()
                        ? new CsvOptions(false, ",", null, null, hints.nullText(), false, false, false, 0)
                        : new CsvOptions(
                                false,
                                delimiter,
                                hints.quote(),
                                hints.escape(),
                                hints.nullText(),
                                false,
                                false,
                                false,
                                0);
        return new Sniffer(file, options);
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
        long known =
                own.headings().stream()
                        .filter(title -> !title.isBlank() && names.contains(title.strip().toLowerCase(Locale.ROOT)))
                        .count();
        boolean repeats = 2 * known > own.headings().stream().filter(title -> !title.isBlank()).count();
        return repeats || Heading.isAdmin(own.headings()) ? own : own.allRows(leader.headings());
    }

    private Table ofText(Input input, boolean ofNodes, TextTable found) {
        TextTable text = found;
        List<String> titles = text.headings();
        if (titles.stream().anyMatch(title -> title.contains("\0")) && !Heading.isAdmin(titles)) {
            throw text.file()
                    .unreadable(
                            "its header has zero bytes. If it is an archive, unpack it. If it is UTF-16, pass --encoding UTF-16LE or UTF-16BE.");
        }
        if (hints.headerLine() == 0 && Sniffer.looksLikeRow(titles)) {
            if (ofNodes || titles.size() != 2 || !Sniffer.isNumeric(titles.getFirst())) {
                throw new WeftException(
                        ErrorCode.ARGUMENT,
                        "'%s' seems to have no header: it starts with %s. Add one, or name a file that holds only the header before this one. If that is the header, pass --header-line %d."
                                .formatted(
                                        text.file().address(),
                                        ValueText.brief(titles),
                                        Math.max(1, text.headerLine())));
            }
            text = text.fromHeaderOn(List.of("start", "end"));
        }
        return new Table(input, ofNodes, text.file(), FileFormat.CSV, text, text.headings());
    }

    /// The first row's keys come first, as the key of a node or the ends of a relationship are among those.
    private Table ofTyped(Input input, boolean ofNodes, TextFile file, FileFormat format) {
        String load = Statements.load(file, format);
        Set<String> titles = new LinkedHashSet<>();
        queries.run(load + " WITH row LIMIT 1 UNWIND keys(row) AS key RETURN key")
                .rows()
                .forEach(row -> titles.add((String) requireNonNull(row.getFirst())));
        long rows = 0;
        Map<String, Long> counts = new TreeMap<>();
        String counting =
                format == FileFormat.PARQUET ? " WITH count(*) AS n RETURN n, []" : " RETURN count(*), keys(row)";
        try (Result shapes = queries.run(load + counting)) {
            while (shapes.next()) {
                long count = (Long) requireNonNull(shapes.get(0));
                rows += count;
                ((List<?>) requireNonNull(shapes.get(1))).forEach(key -> counts.merge((String) key, count, Long::sum));
            }
        }
        titles.addAll(counts.keySet());
        if (titles.size() > MOST_KEYS) {
            throw file.unreadable(
                    "its rows have over %,d different keys, which is the limit. Take it apart with LOAD %s."
                            .formatted(MOST_KEYS, format));
        }
        Table table = new Table(input, ofNodes, file, format, null, List.copyOf(titles));
        table.rows = rows;
        table.fields.forEach(field -> field.sparse = counts.getOrDefault(field.title, table.rows) < table.rows);
        return table;
    }
}
