package dev.weft.cypher.write;

import dev.weft.api.Counter;
import dev.weft.cypher.aggregate.GroupTable;
import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Evaluator;
import dev.weft.cypher.batch.RowNumbers;
import dev.weft.cypher.batch.RowRange;
import dev.weft.cypher.eval.ExpressionCompiler;
import dev.weft.cypher.load.RowReports;
import dev.weft.cypher.plan.Mutations;
import dev.weft.cypher.plan.Recurrence;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Copying;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.property.PropertyColumns;

import java.util.Arrays;
import java.util.List;

/// Keeps the numbers of a [Recurrence] in a table while rows keep coming back to the same entities, which are then
/// written once each and not once for each row. It gives up at the first value that is no number.
final class RunningTotals {
    /// A smaller batch is no reason to start.
    static final int FEWEST_ROWS = Math.min(64, Column.BATCH_ROWS);

    private static final int MOST_ENTITIES = 64 * Column.BATCH_ROWS;

    private final Recurrence recurrence;
    private final Writing writing;
    private final IndependentRuns runs;
    private final RowRange range;
    private final Batch run;
    private final GroupTable table;
    private final Total[] totals;

    /// In the order of their numbers in the table.
    private final Column entities;

    private final Column some = new Column();
    private int[] places = RowNumbers.none();
    private boolean givenUp;

    RunningTotals(Recurrence recurrence, Writing writing) {
        this.recurrence = recurrence;
        this.writing = writing;
        this.runs = new IndependentRuns(new Mutations.Contacts(List.of(recurrence.target()), List.of()));
        this.range = new RowRange(writing.context().slots());
        this.run = new Batch(writing.context().slots());
        this.table = new GroupTable(1, writing.context());
        this.entities = new Column(writing.context().memory());
        this.totals = new Total[recurrence.keys().size()];
        Arrays.setAll(totals, Total::new);
    }

    /// Returns how many of the rows it has taken. If any are left, it has flushed.
    int take(Batch rows) {
        Column targets = rows.column(recurrence.target().slot());
        boolean fits = entities.size() < MOST_ENTITIES && !targets.hasNulls() && targets.kind() == entities.kind();
        if (entities.size() > 0 && !fits) {
            flush();
        }
        if (givenUp
                || !targets.kind().isEntity()
                || targets.hasNulls()
                || (entities.size() == 0 && runs.end(rows, 0) == rows.size())) {
            return 0;
        }
        int[] numbers = table.assign(new Column[] {targets}, rows.size());
        givenUp = !admitNew(targets);
        int from = 0;
        while (!givenUp && from < rows.size()) {
            int to = runs.end(rows, from);
            places = RowNumbers.reserve(places, to - from);
            System.arraycopy(numbers, from, places, 0, to - from);
            givenUp = !advance(run.extend(range.of(rows, from, to)));
            from = givenUp ? from : to;
        }
        if (givenUp) {
            flush();
        }
        writing.counters().add(Counter.PROPERTIES_SET, (long) from * totals.length);
        return from;
    }

    /// Writes what it holds.
    void flush() {
        PropertyColumns columns = new PropertyColumns();
        for (int from = 0; from < entities.size(); from += Column.BATCH_ROWS) {
            int count = Math.min(Column.BATCH_ROWS, entities.size() - from);
            places = RowNumbers.consecutive(places, from, count);
            some.gather(entities, places, count);
            for (Total total : totals) {
                columns.put(writing.writer().tokens().keys().intern(total.key), total.get(count));
            }
            writing.writer().setProperties(some, columns, false);
        }
        entities.clear();
        table.clear();
    }

    /// Reads the stored values of the entities that the table has just met.
    private boolean admitNew(Column targets) {
        some.gather(targets, table.newRows(), table.newCount());
        places = RowNumbers.consecutive(places, entities.size(), some.size());
        for (Total total : totals) {
            writing.context().functions().graph().readProperty(some, total.key, total.view);
            if (!isNumeric(total.view) && total.view.nullCount() < some.size()) {
                return false;
            }
            total.reserve(entities.size() + some.size());
            total.set(total.view);
        }
        Copying.appendAll(some, entities);
        return true;
    }

    /// Takes one step for distinct entities, or returns false and takes none.
    private boolean advance(Batch rows) {
        for (Total total : totals) {
            rows.put(total.slot, total.get(rows.size()));
        }
        try {
            for (Total total : totals) {
                total.next = total.step.evaluate(rows);
                if (!isNumeric(total.next) || total.next.hasNulls()) {
                    return false;
                }
            }
        } catch (WeftException failure) {
            throw writing.context().reports().blame(failure, rows, RowReports.ANY_ROW);
        }
        for (Total total : totals) {
            total.set(total.next);
        }
        return true;
    }

    private static boolean isNumeric(Column values) {
        return values.kind() == ColumnKind.INTEGER || values.kind() == ColumnKind.FLOAT;
    }

    /// One key's value for each entity. It gets and sets those that `places` names.
    private final class Total {
        final String key;
        final int slot;
        final Evaluator step;
        final Column view = new Column();
        Column next = view;

        private ColumnKind[] kinds = {};
        private long[] words = {};

        Total(int index) {
            key = recurrence.keys().get(index);
            slot = recurrence.before().get(index).slot();
            step = new ExpressionCompiler(writing.context()).compile(recurrence.after().get(index));
        }

        void reserve(int count) {
            if (words.length < count) {
                words = Arrays.copyOf(words, 2 * count);
                kinds = Arrays.copyOf(kinds, 2 * count);
            }
        }

        Column get(int count) {
            view.clear();
            for (int row = 0; row < count; row++) {
                if (kinds[places[row]] == ColumnKind.NULL) {
                    view.appendNull();
                } else {
                    view.appendWord(kinds[places[row]], words[places[row]]);
                }
            }
            return view;
        }

        void set(Column values) {
            for (int row = 0; row < values.size(); row++) {
                kinds[places[row]] = values.isNull(row) ? ColumnKind.NULL : values.kind();
                words[places[row]] = values.words()[row];
            }
        }
    }
}
