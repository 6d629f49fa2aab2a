package dev.weft.cypher.write;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.relational.Argument;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;

import org.jspecify.annotations.Nullable;

import java.util.function.UnaryOperator;

/// Keeps what a MERGE of nodes has searched for true until it creates, though other lanes and clauses merge meanwhile.
final class Rounds {
    private final Creations creations;
    private final UnaryOperator<Operator> search;
    private final Writing writing;
    private @Nullable SecondSearch second;

    /// The search of this round has seen what was created in this many turns.
    private long turnsSeen;

    Rounds(Creations creations, UnaryOperator<Operator> search, Writing writing) {
        this.creations = creations;
        this.search = search;
        this.writing = writing;
    }

    /// Comes before a batch is searched for.
    void start() {
        creations.forgetWhatCanBeFound();
        turnsSeen = writing.mergeTurn().taken();
    }

    /// Returns `rows` with the nodes that have been created for its `missed` rows since they were searched for. The
    /// caller holds the turn.
    Batch bringUpToDate(Batch rows, Batch notFound, int[] missed, int slot) {
        if (turnsSeen == writing.mergeTurn().taken()) {
            return rows;
        }
        if (second == null) {
            second = new SecondSearch();
        }
        return second.complete(rows, notFound, missed, slot);
    }

    /// The caller holds the turn.
    int[] createMissing(Batch notFound) {
        try {
            return creations.createMissing(notFound);
        } finally {
            turnsSeen += writing.mergeTurn().finish() == turnsSeen + 1 ? 1 : 0;
        }
    }

    private final class SecondSearch {
        private final Argument argument = new Argument(writing.context());
        private final Operator matches = search.apply(argument);
        private final Column nodes = new Column();
        private final Batch out = new Batch(writing.context().slots());

        /// What found nothing before has been created once at most, so each row comes out of the search once.
        Batch complete(Batch rows, Batch notFound, int[] missed, int slot) {
            System.arraycopy(rows.column(slot).words(), 0, nodes.start(ColumnKind.NODE, rows.size()), 0, rows.size());
            argument.feed(notFound);
            int miss = 0;
            for (Batch found = matches.next(); found != null; found = matches.next()) {
                Column late = found.column(slot);
                for (int row = 0; row < found.size(); row++, miss++) {
                    if (late.isNull(row)) {
                        nodes.setNull(missed[miss]);
                    } else {
                        nodes.words()[missed[miss]] = late.words()[row];
                    }
                }
            }
            out.extend(rows).put(slot, nodes);
            return out;
        }
    }
}
