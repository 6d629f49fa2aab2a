package dev.weft.cypher.write;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.cypher.relational.Argument;

import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/// Guides a MERGE of a path that can be sought from either of two nodes. It tries both seeks on a few rows of each
/// batch, and takes the [Detour] if that one finds fewer nodes.
public final class CommonKeys implements Predicate<Batch> {
    private static final int ROWS_TRIED = 8;
    private static final int FEW_PER_ROW = 4;

    /// Counts what a seek finds, a batch at a time.
    private static final class Trial {
        private final Argument start;
        private final Operator seek;
        private long found;

        Trial(UnaryOperator<Operator> seek, EvalContext context) {
            this.start = new Argument(context);
            this.seek = seek.apply(start);
        }

        void open(Batch rows) {
            seek.rewind();
            start.feed(rows);
            found = 0;
        }

        /// False once it has found all.
        boolean advance() {
            Batch more = seek.next();
            found += more == null ? 0 : more.size();
            return more != null;
        }
    }

    private final Trial direct;
    private final Trial detour;
    private final int[] picked = new int[ROWS_TRIED];
    private final Batch sample;
    private boolean detouring;

    public CommonKeys(UnaryOperator<Operator> directSeek, UnaryOperator<Operator> detourSeek, EvalContext context) {
        this.direct = new Trial(directSeek, context);
        this.detour = new Trial(detourSeek, context);
        this.sample = new Batch(context.slots());
    }

    /// The seeks run neck and neck, so the worse costs no more than the better. The last choice has a head start.
    @Override
    public boolean test(Batch rows) {
        int count = Math.min(ROWS_TRIED, rows.size());
        for (int i = 0; i < count; i++) {
            picked[i] = i * rows.size() / count;
        }
        sample.select(rows, picked, count);
        Trial chosen = detouring ? detour : direct;
        Trial other = detouring ? direct : detour;
        chosen.open(sample);
        other.open(sample);
        while (true) {
            boolean chosenLeads = chosen.found <= other.found + (long) FEW_PER_ROW * count;
            if (!(chosenLeads ? chosen : other).advance()) {
                detouring ^= !chosenLeads;
                return detouring;
            }
        }
    }
}
