package dev.weft.cypher.relational;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.batch.RowNumbers;
import dev.weft.cypher.batch.Stage;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.eval.EvalContext;

import org.jspecify.annotations.Nullable;

import java.util.List;

/// Ends a lane that leads to ORDER BY with LIMIT. It passes on only the rows that are not beaten by enough of the
/// lane's others, so that the one thread that sorts gets few. It remembers them from morsel to morsel.
public final class Shortlist extends Stage {
    /// For more rows than this, holding their keys in every lane costs more than it saves.
    private static final int MOST_WANTED = 1 << 14;

    private final Leaders leaders;
    private final Batch out;

    public Shortlist(Operator input, List<Step.SortKey> keys, Window window, EvalContext context) {
        super(input);
        leaders = new Leaders(keys, RowNumbers.none(), window, null, context);
        out = new Batch(context.slots());
    }

    @Override
    public @Nullable Batch next() {
        for (Batch rows = input.next(); rows != null; rows = input.next()) {
            if (leaders.wanted() > MOST_WANTED) {
                return rows;
            }
            int count = leaders.admit(rows);
            if (count > 0) {
                return out.select(rows, leaders.admitted(), count);
            }
        }
        return null;
    }

    @Override
    protected void reset() {
        leaders.clear();
    }
}
