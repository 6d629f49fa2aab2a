package dev.weft.importer.survey;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.Slice;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.work.Cancellation;
import dev.weft.engine.work.Workers;
import dev.weft.importer.csv.CsvFile;
import dev.weft.importer.csv.CsvScanner;
import dev.weft.importer.parse.Padding;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntToLongFunction;
import java.util.stream.Stream;

/// One pass over all the rows of a text file, on all cores.
public final class TableSurvey {
    /// What to look for in a column.
    ///
    /// @param declared its type, if that is not to be inferred
    /// @param elementDelimiter splits it into the values to be surveyed, if it holds lists
    /// @param identifies whether it holds the keys of nodes
    public record Question(@Nullable FieldType declared, @Nullable String elementDelimiter, boolean identifies) {}

    private final List<Question> questions;
    private final List<ColumnSurvey> columns = new ArrayList<>();

    /// For each column, the first row that is not empty but has nothing there. Only the keys are watched.
    private final @Nullable Witness[] blanks;

    private final int[] keys;
    private final PlainValues plain = new PlainValues();
    private final Column text = new Column();
    private final Column elements = new Column();
    private @Nullable Witness surplus;
    private @Nullable Witness lastKey;
    private long rows;
    private long emptyRows;

    private TableSurvey(List<Question> questions, int[] keys) {
        this.questions = questions;
        this.keys = keys;
        this.blanks = new Witness[questions.size()];
        questions.forEach(question -> columns.add(new ColumnSurvey(question.declared(), question.identifies())));
    }

    /// `questions` has one for each column. `progress` counts the rows that have been read.
    public static TableSurvey of(
            TextTable table,
            List<Question> questions,
            int[] keys,
            Workers workers,
            Cancellation cancellation,
            AtomicLong progress) {
        List<TableSurvey> lanes =
                Stream.generate(() -> new TableSurvey(questions, keys)).limit(workers.threads()).toList();
        var faults = new ConcurrentSkipListMap<Long, WeftException>();
        try (CsvFile file = table.open()) {
            workers.share(
                    file.isLarge() ? lanes.size() : 1,
                    lane -> lanes.get(lane).scan(file, faults, cancellation, progress));
        }
        if (!faults.isEmpty()) {
            throw faults.firstEntry().getValue();
        }
        lanes.stream().skip(1).forEach(lanes.getFirst()::addAll);
        return lanes.getFirst();
    }

    public ColumnSurvey column(int index) {
        return columns.get(index);
    }

    /// Not counting the empty ones.
    public long rows() {
        return rows - emptyRows;
    }

    /// Whether there are rows of nothing but separators and spaces.
    public boolean hasEmptyRows() {
        return emptyRows > 0;
    }

    public @Nullable Witness firstBlank(int key) {
        return blanks[key];
    }

    /// The first part of the key of the last row that has one.
    public @Nullable Witness lastKey() {
        return lastKey;
    }

    /// The first value beyond the last column.
    public @Nullable Witness surplus() {
        return surplus;
    }

    /// Faults are kept by their chunks, so that the first in the file is reported on any number of threads.
    private void scan(CsvFile file, Map<Long, WeftException> faults, Cancellation cancellation, AtomicLong progress) {
        long chunk = 0;
        try (CsvScanner scanner = file.newScanner()) {
            IntToLongFunction positions = scanner::positionOf;
            while (faults.isEmpty() && file.hasMore()) {
                cancellation.check();
                chunk = file.reserve();
                if (!scanner.read(chunk)) {
                    break;
                }
                for (int size = scanner.nextBatch(); size > 0; size = scanner.nextBatch()) {
                    addBatch(scanner, size, positions);
                    progress.addAndGet(size);
                }
            }
        } catch (WeftException fault) {
            faults.put(chunk, fault);
        }
    }

    private void addBatch(CsvScanner scanner, int size, IntToLongFunction positions) {
        rows += size;
        for (int column = 0; column < columns.size(); column++) {
            scanner.read(column, text);
            if ((column == 0 || isKey(column)) && mayHaveBlank(text)) {
                findBlanks(scanner, column);
            }
            if (keys.length > 0 && column == keys[0]) {
                keepLastKey(positions);
            }
            String delimiter = questions.get(column).elementDelimiter();
            if (delimiter == null) {
                columns.get(column).add(text, positions, plain);
            } else {
                addElements(columns.get(column), delimiter, positions);
            }
        }
        for (int row = 0; surplus == null && row < size; row++) {
            if (scanner.width(row) > columns.size()) {
                surplus = firstValue(scanner, row, columns.size());
            }
        }
    }

    private void keepLastKey(IntToLongFunction positions) {
        for (int row = text.size() - 1; row >= 0; row--) {
            if (text.get(row) instanceof String key && !key.isBlank()) {
                lastKey = new Witness(positions.applyAsLong(row), key);
                return;
            }
        }
    }

    private void addElements(ColumnSurvey survey, String delimiter, IntToLongFunction positions) {
        for (int row = 0; row < text.size(); row++) {
            if (text.get(row) instanceof String list && !list.isEmpty()) {
                elements.clear();
                for (int from = 0, to; from <= list.length(); from = to + delimiter.length()) {
                    to = list.indexOf(delimiter, from);
                    to = to < 0 ? list.length() : to;
                    elements.append(list.substring(from, to));
                }
                long position = positions.applyAsLong(row);
                survey.add(elements, _ -> position, plain);
            }
        }
    }

    private boolean isKey(int column) {
        for (int key : keys) {
            if (key == column) {
                return true;
            }
        }
        return false;
    }

    /// The loop has no branch.
    private static boolean mayHaveBlank(Column text) {
        byte[] bytes = text.bytes();
        long[] slices = text.words();
        int faults = 0;
        for (int row = 0; row < text.size(); row++) {
            faults |= (Slice.length(slices[row]) - 1) | (Byte.toUnsignedInt(bytes[Slice.start(slices[row])]) - '!');
        }
        return faults < 0;
    }

    private void findBlanks(CsvScanner scanner, int column) {
        for (int row = 0; row < text.size(); row++) {
            if (Slice.length(Padding.trim(text.bytes(), text.words()[row])) == 0) {
                Witness other = firstValue(scanner, row, 0);
                emptyRows += other == null && column == 0 ? 1 : 0;
                blanks[column] = Witness.earlier(blanks[column], other);
            }
        }
    }

    private static @Nullable Witness firstValue(CsvScanner scanner, int row, int fromField) {
        for (int field = fromField; field < scanner.width(row); field++) {
            String value = scanner.text(row, field);
            if (value != null && !value.trim().isEmpty()) {
                return new Witness(scanner.positionOf(row), value);
            }
        }
        return null;
    }

    private void addAll(TableSurvey other) {
        for (int column = 0; column < columns.size(); column++) {
            columns.get(column).addAll(other.columns.get(column));
            blanks[column] = Witness.earlier(blanks[column], other.blanks[column]);
        }
        surplus = Witness.earlier(surplus, other.surplus);
        lastKey = Witness.later(lastKey, other.lastKey);
        rows += other.rows;
        emptyRows += other.emptyRows;
    }
}
