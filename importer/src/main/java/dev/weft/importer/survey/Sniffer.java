package dev.weft.importer.survey;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.importer.csv.CsvOptions;
import dev.weft.importer.csv.FirstRecords;
import dev.weft.importer.source.TextFile;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Finds a file's separator and its header, from the first records.
///
/// The separator is the one under which most records have one width. The header is the first record that is as wide as
/// the rows, so a title above it is passed over. Where two records could be the header, the user is asked.
public final class Sniffer {

    private static final int SAMPLE_RECORDS = 100;
    private static final Pattern SEPARATOR_LINE = Pattern.compile("(?i)sep=(.)", Pattern.DOTALL);
    private static final Pattern NUMERIC = Pattern.compile("\\s*[-+]?\\d[-\\d.,/:\\s]*");

    /// @param number counts records from 1
    private record Row(int number, long position, List<String> cells) {
        /// Up to the last cell that is not blank.
        int width() {
            int width = cells.size();
            while (width > 0 && cells.get(width - 1).isBlank()) {
                width--;
            }
            return width;
        }

        long filled() {
            return cells.stream().filter(cell -> !cell.isBlank()).count();
        }

        boolean hasNumber() {
            return cells.stream().anyMatch(Sniffer::isNumeric);
        }
    }

    private final TextFile file;
    private final CsvOptions given;

    /// Of the options, only the separator, the quote, the escape and the null text count.
    public Sniffer(TextFile file, CsvOptions given) {
        this.file = file;
        this.given = given;
    }

    /// Whether a cell looks like a number or a date, and so not like a name.
    public static boolean isNumeric(String cell) {
        return NUMERIC.matcher(cell).matches();
    }

    /// Whether what was taken for a header has a number or a date, and is more likely a row. Columns may be numbered,
    /// though, or be years.
    public static boolean looksLikeRow(List<String> titles) {
        List<String> named = titles.stream().map(String::strip).filter(title -> !title.isEmpty()).toList();
        List<String> numbers = named.stream().filter(Sniffer::isNumeric).toList();
        boolean counting =
                numbers.size() > 1
                        && !isNumeric(named.getFirst())
                        && numbers.stream().allMatch(number -> number.matches("\\d{1,4}"))
                        && IntStream.range(1, numbers.size())
                                .allMatch(
                                        i ->
                                                Integer.parseInt(numbers.get(i))
                                                        == Integer.parseInt(numbers.get(i - 1)) + 1);
        return !numbers.isEmpty() && !counting;
    }

    /// Fails if two records could be the header.
    ///
    /// @param headerLine 0 to have it found
    /// @param isHeader recognises a header that needs no search
    public TextTable find(long headerLine, Predicate<List<String>> isHeader) {
        List<Row> top = sample("\0", 1);
        Matcher named = SEPARATOR_LINE.matcher(top.isEmpty() ? "" : top.getFirst().cells().getFirst());
        boolean separatorLine = named.lookingAt();
        String delimiter = given.delimiter() != null ? given.delimiter() : separatorLine ? named.group(1) : delimiter();
        List<Row> all = sample(delimiter, SAMPLE_RECORDS);
        List<Row> records = new ArrayList<>(all);
        records.removeIf(record -> record.width() == 0 || (separatorLine && record.number() == 1));
        if (records.isEmpty()) {
            return new TextTable(file, options(given, delimiter, separatorLine ? 1 : 0), List.of(), 0);
        }
        Row header =
                headerLine > 0
                        ? onLine(records, headerLine)
                        : isHeader.test(records.getFirst().cells()) ? records.getFirst() : header(records);
        return new TextTable(
                file,
                options(given, delimiter, header.number()),
                header.cells().subList(0, header.width()),
                header.equals(records.getFirst()) && header.number() == all.indexOf(header) + 1 ? 0 : lineOf(header));
    }

    static CsvOptions options(CsvOptions given, String delimiter, int rowsAbove) {
        return new CsvOptions(
                false, delimiter, given.quote(), given.escape(), given.nullIf(), false, false, false, rowsAbove);
    }

    /// Commas also come inside values, as decimal marks, so they lose a tie.
    private String delimiter() {
        String best = FirstRecords.COMMA;
        long bestScore = 0;
        for (String delimiter : FirstRecords.DELIMITERS.reversed()) {
            long score =
                    commonest(
                                    sample(delimiter, SAMPLE_RECORDS).stream()
                                            .map(record -> record.cells().size())
                                            .filter(width -> width > 1))
                            .getValue();
            if (score > bestScore) {
                best = delimiter;
                bestScore = score;
            }
        }
        return best;
    }

    private Row header(List<Row> records) {
        int width = Math.max(1, commonest(records.stream().map(Row::width).filter(each -> each > 1)).getKey());
        Predicate<Row> mostlyFilled = record -> 2 * record.filled() > width;
        Row wide =
                records.stream().filter(mostlyFilled.and(record -> record.width() >= width)).findFirst().orElse(null);
        if (wide == null || wide.hasNumber()) {
            // The rows may be wider than their header, which the survey will then say.
            Row narrower =
                    records.stream().filter(mostlyFilled.and(record -> !record.hasNumber())).findFirst().orElse(null);
            if (narrower != null && (wide == null || narrower.number() < wide.number())) {
                return narrower;
            }
        }
        return wide == null
                ? records.getFirst()
                : thisOrNext(wide, records.subList(records.indexOf(wide) + 1, records.size()));
    }

    /// A title may have as many cells as a narrow table. The sign of that is a record of words above a column of
    /// numbers.
    private Row thisOrNext(Row candidate, List<Row> rest) {
        if (rest.size() < 2 || rest.getFirst().hasNumber() || rest.getFirst().filled() < candidate.width()) {
            return candidate;
        }
        Row next = rest.getFirst();
        List<Row> rows = rest.subList(1, rest.size());
        boolean numbersBelow =
                IntStream.range(0, next.width())
                        .anyMatch(
                                column ->
                                        rows.stream()
                                                .allMatch(
                                                        row ->
                                                                column < row.width()
                                                                        && isNumeric(row.cells().get(column))));
        boolean prose = candidate.cells().stream().anyMatch(cell -> cell.strip().contains(" ") || cell.endsWith(":"));
        if (!numbersBelow || !(prose || candidate.hasNumber())) {
            return candidate;
        }
        if (lineOf(next) > lineOf(candidate) + 1) {
            return next;
        }
        throw file.malformed(
                candidate.position(),
                "either this line or the next could be the header. Say which, with --header-line %d or --header-line %d."
                        .formatted(lineOf(candidate), lineOf(next)));
    }

    private Row onLine(List<Row> records, long line) {
        for (Row record : records) {
            if (lineOf(record) == line) {
                return record;
            }
        }
        throw file.malformed(
                records.getFirst().position(),
                "none of the first %d records, which begin here, is on line %d. Correct --header-line."
                        .formatted(SAMPLE_RECORDS, line));
    }

    private long lineOf(Row record) {
        return file.lineAt(record.position());
    }

    /// The most frequent width and its count; of several, the greatest. Both are 0 if there is none.
    private static Map.Entry<Integer, Long> commonest(Stream<Integer> widths) {
        return widths.collect(Collectors.groupingBy(width -> width, Collectors.counting())).entrySet().stream()
                .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .orElse(Map.entry(0, 0L));
    }

    /// Only a file that can't be read or decoded is at fault here.
    private List<Row> sample(String delimiter, int most) {
        FirstRecords first = FirstRecords.of(file, delimiter, given, true, most);
        WeftException fault = first.fault();
        if (fault != null && (fault.code() != ErrorCode.EXTERNAL_RESOURCE || fault.getCause() != null)) {
            throw fault;
        }
        return first.records().stream()
                .map(record -> new Row((int) record.number(), record.position(), record.cells()))
                .toList();
    }
}
