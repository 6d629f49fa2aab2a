package dev.weft.cypher.aggregate;

import dev.weft.cypher.batch.RowNumbers;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.engine.column.Column;

import org.jspecify.annotations.Nullable;

/// Picks out the rows whose keys have not been seen before.
public final class DistinctRows {
    /// A lane's own set only spares work further on, which a table that has outgrown the cache doesn't.
    private static final int MOST_KEYS_KEPT_TWICE = 1 << 15;

    /// What has the last word on the rows that are new to one lane.
    interface Judge {
        /// `keys` are those of the first `count` of `rows`. Keeps the rows that pass, and returns how many.
        int keep(Column[] keys, int count, int[] rows);
    }

    private final SeenRows own;
    private final @Nullable Judge judge;
    private final Column[] unseenKeys;
    private int[] rows = RowNumbers.none();

    private DistinctRows(int keyCount, @Nullable Judge judge, EvalContext context) {
        this.own = new SeenRows(keyCount, context);
        this.judge = judge;
        this.unseenKeys = Slices.newColumns(judge == null ? 0 : keyCount);
    }

    /// For a thread that sees every row.
    public static DistinctRows alone(int keyCount, EvalContext context) {
        return new DistinctRows(keyCount, null, context);
    }

    /// For one lane of several. Keys pass in whichever lane gets to them first.
    public static DistinctRows sharing(SharedRows shared, EvalContext context) {
        return new DistinctRows(shared.keyCount, shared.new Visitor(), context);
    }

    /// For a lane whose rows go through a DISTINCT later, so that it need only drop repeats while that is cheap.
    public static DistinctRows ahead(int keyCount, EvalContext context) {
        return new DistinctRows(keyCount, (_, count, _) -> count, context);
    }

    /// Returns how many of the rows are the first with their keys.
    public int add(Column[] keys, int count) {
        if (judge != null && !own.isBitmap() && own.size() > MOST_KEYS_KEPT_TWICE) {
            rows = RowNumbers.consecutive(rows, 0, count);
            return judge.keep(keys, count, rows);
        }
        int unseen = own.add(keys, count);
        rows = own.newRows();
        if (judge == null || unseen == 0) {
            return unseen;
        }
        return judge.keep(unseen == count ? keys : Slices.gather(keys, rows, unseen, unseenKeys), unseen, rows);
    }

    /// Those rows, ascending.
    public int[] rows() {
        return rows;
    }

    /// Starts afresh, unless it is a lane's: that remembers from morsel to morsel.
    public void clear() {
        if (judge == null) {
            own.clear();
        }
    }
}
