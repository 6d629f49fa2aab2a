package dev.weft.cypher.write;

import static java.util.Objects.requireNonNull;

import dev.weft.api.Counter;
import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Evaluator;
import dev.weft.cypher.batch.RowNumbers;
import dev.weft.cypher.batch.RowRange;
import dev.weft.cypher.bound.Change;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.eval.ExpressionCompiler;
import dev.weft.cypher.load.RowReports;
import dev.weft.cypher.plan.Mutations;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Pair;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.property.PropertyColumns;
import dev.weft.engine.token.Names;
import dev.weft.engine.value.EntityRef;
import dev.weft.engine.value.NodeRef;
import dev.weft.engine.value.ValueText;

import org.jspecify.annotations.Nullable;

import java.util.Arrays;
import java.util.List;

/// Applies the changes of a SET or a REMOVE.
final class Updater {
    private final Writing writing;
    private final boolean rowByRow;
    private final boolean finishesEachTarget;
    private final Item[] items;
    private final RowRange range;

    Updater(Mutations mutations, Writing writing) {
        this.writing = writing;
        this.rowByRow = mutations.rowByRow();
        this.finishesEachTarget = mutations.finishesEachTarget();
        this.items = new Item[mutations.writes().size()];
        Arrays.setAll(items, i -> new Item(mutations.writes().get(i)));
        this.range = new RowRange(writing.context().slots());
    }

    Batch update(Batch rows) {
        writing.context().cancellation().check();
        for (int from = 0, to; from < rows.size(); from = to) {
            Batch some = rows;
            try {
                to =
                        rowByRow
                                ? from + 1
                                : finishesEachTarget ? items[0].nextRun(items[0].open(rows), from) : rows.size();
                some = range.of(rows, from, to);
                for (Item item : items) {
                    item.apply(some);
                }
            } catch (WeftException failure) {
                throw writing.context().reports().blame(failure, some, RowReports.ANY_ROW);
            }
        }
        return rows;
    }

    /// The keys that a replacement removes and a later change of the same write sets, both of which count.
    private static List<String> restoredKeys(List<Change> write) {
        if (write.size() == 1
                || !(write.getFirst() instanceof Change.SetProperties(_, Expr.MapOf kept, boolean replace))
                || !replace) {
            return List.of();
        }
        return write.stream()
                .flatMap(change -> ((Expr.MapOf) ((Change.SetProperties) change).map()).keys().stream())
                .filter(key -> !kept.keys().contains(key))
                .distinct()
                .toList();
    }

    /// The changes that make one new version.
    private final class Item {
        private final Change change;
        private final boolean countsEveryEntry;
        private final boolean replace;

        /// Whether the first change's count can be had from the store's, which is for the whole version.
        private final boolean countedByStore;

        /// Whether this is how an object mapper saves, from a map, in a statement that would not be run again. A SET of
        /// a named property is never so, because programs use one as a lock.
        private final boolean restating;

        private final Evaluator target;
        private final @Nullable PropertySource properties;
        private final @Nullable TokenNames labels;
        private final Overlay overlay;
        private final List<String> restoredKeys;
        private final Column oldValues = new Column();
        private final Batch run = new Batch(writing.context().slots());
        private final Column entities = new Column();
        private final Column some = new Column();
        private int[] rowNumbers = RowNumbers.none();
        private int[] pieceRows = RowNumbers.none();
        private final RecentIds seen = new RecentIds();

        Item(List<Change> write) {
            this.change = write.getFirst();
            this.countsEveryEntry = Mutations.countsEveryEntry(change);
            this.replace = change instanceof Change.SetProperties set && set.replace();
            this.countedByStore = replace || (write.size() == 1 && !countsEveryEntry);
            this.restating =
                    write.size() == 1
                            && change instanceof Change.SetProperties set
                            && !(set.map() instanceof Expr.MapOf)
                            && writing.transaction().isPastFirstStatement();
            this.overlay = new Overlay(write.subList(1, write.size()), this::readKept, writing);
            this.restoredKeys = restoredKeys(write);
            this.target = new ExpressionCompiler(writing.context()).compile(change.target());
            this.labels =
                    change instanceof Change.SetLabels set
                            ? new TokenNames(set.labels(), "label", writing.context())
                            : null;
            this.properties =
                    switch (change) {
                        case Change.SetProperty set -> PropertySource.of(set, writing);
                        case Change.SetProperties set -> PropertySource.of(set.map(), writing);
                        case Change.SetLabels _ -> null;
                    };
        }

        /// Goes through the rows in runs of distinct entities of one kind, so a row sees what earlier ones did to its
        /// own.
        void apply(Batch rows) {
            Column targets = open(rows);
            for (int row = 0; row < rows.size(); ) {
                row = nextRun(targets, row);
                if (entities.size() > 0) {
                    run.select(rows, rowNumbers, entities.size());
                    applyToRun();
                }
            }
        }

        private void applyToRun() {
            try {
                if (properties != null) {
                    setProperties(properties);
                } else {
                    setLabels(requireNonNull(labels));
                }
            } catch (WeftException failure) {
                throw writing.context().reports().blame(failure, run, entities);
            }
        }

        /// Returns the targets.
        Column open(Batch rows) {
            rowNumbers = RowNumbers.reserve(rowNumbers, rows.size());
            seen.reserve(rows.size());
            return target.evaluate(rows);
        }

        /// Gathers the run that starts at `from`, and returns the row after it.
        int nextRun(Column targets, int from) {
            entities.clear();
            seen.clear();
            int row = from;
            while (row < targets.size() && (targets.isNull(row) || admit(targets, row))) {
                row++;
            }
            return row;
        }

        private boolean admit(Column targets, int row) {
            ColumnKind kind = targets.kind();
            int id = Pair.low(targets.words()[row]);
            if (kind == ColumnKind.OBJECT && targets.get(row) instanceof EntityRef entity) {
                kind = entity instanceof NodeRef ? ColumnKind.NODE : ColumnKind.RELATIONSHIP;
                id = entity.id();
            }
            if (kind != ColumnKind.NODE && (kind != ColumnKind.RELATIONSHIP || labels != null)) {
                throw new WeftException(
                        ErrorCode.TYPE,
                        "Expected %s to change, but got %s."
                                .formatted(
                                        labels != null ? "a node" : "a node or a relationship",
                                        ValueText.describe(targets.get(row))));
            }
            if ((entities.size() > 0 && entities.kind() != kind) || !seen.add(id)) {
                return false;
            }
            rowNumbers[entities.size()] = row;
            entities.appendRow(targets, row);
            return true;
        }

        private void setProperties(PropertySource source) {
            source.open(run);
            for (int from = 0, to; from < run.size(); from = to) {
                to = source.take(from, true);
                pieceRows = RowNumbers.consecutive(pieceRows, from, to - from);
                some.gather(entities, pieceRows, to - from);
                PropertyColumns columns = source.columns;
                long entries = (long) some.size() * columns.count();
                long count =
                        countedByStore ? countRestored() : countsEveryEntry ? entries : overlay.countChanges(columns);
                count += overlay.layOver(columns, run);
                long changed = writing.writer().setProperties(some, columns, replace, restating);
                long overlaid = (long) some.size() * columns.count() - entries;
                writing.counters().add(Counter.PROPERTIES_SET, count + (countedByStore ? changed - overlaid : 0));
            }
        }

        /// What the first change leaves of a key that it doesn't name.
        private @Nullable Column readKept(int key) {
            return replace ? null : readOld(writing.writer().tokens().keys().name(key));
        }

        private Column readOld(String key) {
            writing.context().functions().graph().readProperty(some, key, oldValues);
            return oldValues;
        }

        private long countRestored() {
            long count = 0;
            for (int i = 0; i < restoredKeys.size(); i++) {
                count += some.size() - readOld(restoredKeys.get(i)).nullCount();
            }
            return count;
        }

        private void setLabels(TokenNames names) {
            boolean add = change instanceof Change.SetLabels set && set.add();
            Names tokens = writing.writer().tokens().labels();
            names.open(run);
            for (Batch group = names.nextGroup(); group != null; group = names.nextGroup()) {
                some.clear();
                for (int row = 0; row < group.size(); row++) {
                    some.appendRow(entities, names.rowNumber(row));
                }
                for (String label : names.names()) {
                    int changed = writing.writer().setLabel(some, add ? tokens.intern(label) : tokens.find(label), add);
                    writing.counters().add(add ? Counter.LABELS_ADDED : Counter.LABELS_REMOVED, changed);
                }
            }
        }
    }
}
