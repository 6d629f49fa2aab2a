package dev.weft.cypher.write;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.batch.RowNumbers;
import dev.weft.cypher.batch.Stage;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.cypher.plan.Op;
import dev.weft.engine.column.Column;

import org.jspecify.annotations.Nullable;

import java.util.Arrays;
import java.util.function.UnaryOperator;

/// The second half of MERGE, which takes rows that have been searched for. It creates once for each distinct row that
/// found nothing, and gives the repeats of such a row what it created, as if they had found that.
public final class Merge extends Stage {
    private final Op.Merge op;
    private final Writing writing;
    private final Creations creations;

    /// Null where the rows come in partitions.
    private final @Nullable Rounds rounds;

    private final Updater onCreate;
    private final Updater onMatch;
    private final int foundSlot;

    private final Column[] results;
    private final Batch notFound;
    private final Batch some;
    private final Batch out;
    private int[] missed = RowNumbers.none();
    private int[] creating = RowNumbers.none();
    private int[] matching = RowNumbers.none();

    private Merge(Operator searched, Op.Merge op, Creations creations, @Nullable Rounds rounds, Writing writing) {
        super(searched);
        int slots = writing.context().slots();
        this.op = op;
        this.writing = writing;
        this.creations = creations;
        this.rounds = rounds;
        this.onCreate = new Updater(op.onCreate(), writing);
        this.onMatch = new Updater(op.onMatch(), writing);
        this.foundSlot = op.elements().getFirst().variable().slot();
        this.results = new Column[op.elements().size()];
        Arrays.setAll(results, _ -> new Column());
        this.notFound = new Batch(slots);
        this.some = new Batch(slots);
        this.out = new Batch(slots);
    }

    /// All of a MERGE. `search` puts the optional match of the pattern behind an operator.
    public static Merge of(Operator input, Op.Merge op, UnaryOperator<Operator> search, Writing writing) {
        Creations creations = new Creations(op, writing);
        Rounds rounds = new Rounds(creations, search, writing);
        Operator searched = search.apply(new MergeInput(input, op, rounds::start, writing.context()));
        return new Merge(searched, op, creations, rounds, writing);
    }

    /// The first half, whose rows go to [#ofPartitions].
    public static Operator searching(Operator input, Op.Merge op, UnaryOperator<Operator> search, EvalContext context) {
        return search.apply(new MergeInput(input, op, () -> {}, context));
    }

    /// Each run of `searched` is a partition: it has all the rows that found nothing for their identity, in order.
    public static Merge ofPartitions(Operator searched, Op.Merge op, Writing writing) {
        return new Merge(searched, op, new Creations(op, writing), null, writing);
    }

    @Override
    public @Nullable Batch next() {
        Batch rows = input.next();
        if (rows == null) {
            onMatch.finish();
            reset();
            return null;
        }
        if (!selectMissed(rows)) {
            return onMatch.update(rows);
        }
        int[] numbers;
        if (rounds == null || !op.mergesNode()) {
            numbers = creations.createMissing(notFound);
        } else {
            synchronized (writing.mergeTurn()) {
                rows = rounds.bringUpToDate(rows, notFound, missed, foundSlot);
                numbers = selectMissed(rows) ? rounds.createMissing(notFound) : null;
            }
        }
        if (numbers == null) {
            return onMatch.update(rows);
        }
        if (!op.bindsElements()) {
            return rows;
        }
        bindResults(rows, numbers);
        update(rows.size());
        return out;
    }

    @Override
    protected void reset() {
        if (rounds == null) {
            creations.forget();
        }
    }

    /// Puts the rows that found nothing in `missed` and `notFound`, and returns whether there are any.
    private boolean selectMissed(Batch rows) {
        Column found = rows.column(foundSlot);
        if (!found.hasNulls()) {
            return false;
        }
        missed = RowNumbers.reserve(missed, rows.size());
        int count = 0;
        for (int row = 0; row < rows.size(); row++) {
            missed[count] = row;
            count += found.isNull(row) ? 1 : 0;
        }
        notFound.select(rows, missed, count);
        return count > 0;
    }

    private void bindResults(Batch rows, int[] numbers) {
        out.extend(rows);
        for (int i = 0; i < results.length; i++) {
            int slot = op.elements().get(i).variable().slot();
            Column created = creations.of(i);
            if (notFound.size() == rows.size()) {
                results[i].gather(created, numbers, rows.size());
            } else {
                Column matched = rows.column(slot);
                results[i].clear();
                for (int row = 0, miss = 0; row < rows.size(); row++) {
                    if (matched.isNull(row)) {
                        results[i].appendRow(created, numbers[miss++]);
                    } else {
                        results[i].appendRow(matched, row);
                    }
                }
            }
            out.put(slot, results[i]);
        }
    }

    /// Each element is created before any row matches it, so ON CREATE can go first for as many rows as the planner
    /// allows: the whole batch, or else up to the next row that creates after one that has matched.
    private void update(int rows) {
        creating = RowNumbers.reserve(creating, rows);
        matching = RowNumbers.reserve(matching, rows);
        int[] creators = creations.creators();
        for (int row = 0, creator = 0; op.updates() && row < rows; ) {
            int created = 0;
            int matched = 0;
            for (; row < rows; row++) {
                if (creator == creations.creatorCount() || missed[creators[creator]] != row) {
                    matching[matched++] = row;
                } else if (op.ordered() && matched > 0) {
                    break;
                } else {
                    creating[created++] = row;
                    creator++;
                }
            }
            onCreate.update(some.select(out, creating, created));
            onMatch.update(some.select(out, matching, matched));
        }
    }
}
