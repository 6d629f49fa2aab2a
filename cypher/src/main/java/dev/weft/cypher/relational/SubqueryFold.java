package dev.weft.cypher.relational;

import static java.util.Objects.requireNonNull;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Evaluator;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.batch.RowNumbers;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.heap.Holding;
import dev.weft.engine.work.Cancellation;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// EXISTS, COUNT or COLLECT of a subquery. Whoever built the chain closes it.
///
/// A chain that treats each row by itself is fed whole batches, whose rows carry their numbers through it. Any other
/// runs afresh for each row.
public final class SubqueryFold implements Evaluator {
    private final Expr.Subquery subquery;
    private final @Nullable Variable rowNumber;
    private final @Nullable Variable weight;
    private final Argument argument;
    private final Operator inner;
    private final Cancellation cancellation;
    private final Holding collected;
    private final Column out = new Column();
    private final Column numbers = new Column();
    private final Batch fed;
    private int[] fedRows = RowNumbers.none();
    private long[] counts = {};
    private List<@Nullable Object> values = new ArrayList<>();

    /// Without a `rowNumber`, rows are fed one by one. A `weight` says how many rows each of the chain's stands for.
    public SubqueryFold(
            Expr.Subquery subquery,
            @Nullable Variable rowNumber,
            @Nullable Variable weight,
            Argument argument,
            Operator inner,
            EvalContext context) {
        this.subquery = subquery;
        this.rowNumber = rowNumber;
        this.weight = weight;
        this.argument = argument;
        this.inner = inner;
        cancellation = context.cancellation();
        collected = new Holding(context.memory());
        fed = new Batch(context.slots());
    }

    @Override
    public Column evaluate(Batch rows) {
        cancellation.check();
        collected.dropValues();
        out.clear();
        if (subquery.fold() != Expr.Fold.COLLECT) {
            counts =
                    out.start(
                            subquery.fold() == Expr.Fold.COUNT ? ColumnKind.INTEGER : ColumnKind.BOOLEAN, rows.size());
            Arrays.fill(counts, 0, rows.size(), 0);
        }
        // What EXISTS doesn't get to is fed again, so it is fed no more than twice what it last got through.
        for (int first = 0, most = rows.size(); first < rows.size(); ) {
            int end = Math.min(rows.size(), first + (rowNumber == null ? 1 : most));
            feed(rows, first, end);
            int next =
                    switch (subquery.fold()) {
                        case EXISTS -> markExisting(first, end);
                        case COUNT -> count(first, end);
                        case COLLECT -> collect(first, end);
                    };
            most = 2 * (next - first);
            first = next;
        }
        return out;
    }

    private void feed(Batch rows, int first, int end) {
        fedRows = RowNumbers.consecutive(fedRows, first, end - first);
        fed.select(rows, fedRows, end - first);
        if (rowNumber != null) {
            long[] words = numbers.start(ColumnKind.INTEGER, end - first);
            for (int i = 0; i < end - first; i++) {
                words[i] = fedRows[i];
            }
            fed.put(rowNumber.slot(), numbers);
        }
        argument.feed(fed);
    }

    /// Reads one batch only, since its last row may have no end of further matches. Returns the first row still open.
    private int markExisting(int first, int end) {
        Batch matches = inner.next();
        if (matches == null) {
            return end;
        }
        long[] owners = ownersOf(matches, first);
        for (int match = 0; match < matches.size(); match++) {
            counts[(int) owners[match]] = 1;
        }
        int next = (int) owners[matches.size() - 1] + 1;
        inner.rewind();
        return next;
    }

    private int count(int first, int end) {
        for (Batch matches = inner.next(); matches != null; matches = inner.next()) {
            long[] owners = ownersOf(matches, first);
            long[] weights = weight == null ? null : matches.column(weight.slot()).words();
            for (int match = 0; match < matches.size(); match++) {
                counts[(int) owners[match]] += weights == null ? 1 : weights[match];
            }
        }
        return end;
    }

    /// Unlike the aggregating function, this keeps nulls.
    private int collect(int first, int end) {
        for (Batch matches = inner.next(); matches != null; matches = inner.next()) {
            long[] owners = ownersOf(matches, first);
            Column column = matches.column(requireNonNull(subquery.collected()).slot());
            for (int match = 0; match < matches.size(); match++) {
                endListsBefore((int) owners[match]);
                Object value = column.get(match);
                collected.addValue(value);
                values.add(value);
            }
        }
        endListsBefore(end);
        return end;
    }

    private void endListsBefore(int row) {
        while (out.size() < row) {
            out.append(values);
            values = new ArrayList<>();
        }
    }

    /// The outer row of each match.
    private long[] ownersOf(Batch matches, int first) {
        if (rowNumber != null) {
            return matches.column(rowNumber.slot()).words();
        }
        long[] owners = numbers.start(ColumnKind.INTEGER, matches.size());
        Arrays.fill(owners, 0, matches.size(), first);
        return owners;
    }
}
