package dev.weft.cypher.write;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Evaluator;
import dev.weft.cypher.batch.RowNumbers;
import dev.weft.cypher.bound.Change;
import dev.weft.cypher.eval.ExpressionCompiler;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.value.ValueText;

import java.util.List;

/// The changes that make one new version of each row's target.
///
/// It goes through the rows in runs whose targets are distinct, of one kind and not null, so that a row sees what the
/// earlier ones did to its own.
abstract class Write {
    final Writing writing;

    private final boolean ofNodes;
    private final boolean takesRepeats;
    private final Evaluator target;
    private final Batch run;
    private final Column entities = new Column();
    private final RecentIds seen = new RecentIds();
    private int[] rowNumbers = RowNumbers.none();

    /// With `takesRepeats`, the targets of a run need not be distinct.
    Write(Change first, boolean takesRepeats, Writing writing) {
        this.writing = writing;
        this.ofNodes = first instanceof Change.SetLabels;
        this.takesRepeats = takesRepeats;
        this.target = new ExpressionCompiler(writing.context()).compile(first.target());
        this.run = new Batch(writing.context().slots());
    }

    /// `changes` and `blind` are as in [Mutations].
    static Write of(List<Change> changes, boolean blind, Writing writing) {
        return switch (changes.getFirst()) {
            case Change.SetLabels set -> new LabelWrite(set, writing);
            case Change.SetProperties _ -> new MapWrite(changes, writing);
            case Change.SetProperty _ -> new KeyWrite(changes, blind, writing);
        };
    }

    /// `targets` has an entity for each row.
    abstract void write(Batch rows, Column targets);

    final void apply(Batch rows) {
        rowNumbers = RowNumbers.reserve(rowNumbers, rows.size());
        Column targets = target.evaluate(rows);
        for (int row = 0; row < rows.size(); ) {
            entities.clear();
            seen.start(rows.size());
            while (row < rows.size() && (targets.isNull(row) || admit(targets, row))) {
                row++;
            }
            try {
                if (entities.size() > 0) {
                    write(run.select(rows, rowNumbers, entities.size()), entities);
                }
            } catch (WeftException failure) {
                throw writing.context().reports().blame(failure, run, entities);
            }
        }
    }

    private boolean admit(Column targets, int row) {
        long entity = RecentIds.of(targets, row);
        if (entity == RecentIds.NO_ENTITY || (ofNodes && entity < 0)) {
            throw new WeftException(
                    ErrorCode.TYPE,
                    "Expected %s to change, but got %s."
                            .formatted(
                                    ofNodes ? "a node" : "a node or a relationship",
                                    ValueText.describe(targets.get(row))));
        }
        ColumnKind kind = entity < 0 ? ColumnKind.RELATIONSHIP : ColumnKind.NODE;
        if ((entities.size() > 0 && entities.kind() != kind) || !(takesRepeats || seen.add((int) entity))) {
            return false;
        }
        rowNumbers[entities.size()] = row;
        entities.appendRow(targets, row);
        return true;
    }
}
