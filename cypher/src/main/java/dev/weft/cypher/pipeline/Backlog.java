package dev.weft.cypher.pipeline;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.MorselSource;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.batch.SpooledRows;
import dev.weft.engine.graph.GraphTransaction;

import org.jspecify.annotations.Nullable;

/// Takes a long run of rows from a chain that one thread must run, for all threads to share out, and then the next.
final class Backlog implements AutoCloseable {
    private final Operator input;
    private final SpooledRows held;
    private final long mostBytes;
    private SpooledRows.Pass pass;
    private boolean ended;

    /// It is empty until it is refilled.
    Backlog(Operator input, int[] live, long mostBytes, Execution execution) {
        GraphTransaction transaction = execution.environment.transaction();
        this.input = input;
        this.held =
                new SpooledRows(
                        live, execution.plan.slots(), () -> transaction.newSpool(execution.memory), execution.memory);
        this.mostBytes = mostBytes;
        this.pass = held.drain();
    }

    /// For the statement's own thread, once the sources have run out. False if the input has too.
    boolean refill() {
        held.close();
        while (!ended && held.spooledBytes() <= mostBytes) {
            Batch rows = input.next();
            ended = rows == null;
            if (rows != null) {
                held.add(rows);
            }
        }
        pass = held.drain();
        return held.size() > 0;
    }

    MorselSource newSource() {
        return new Source();
    }

    @Override
    public void close() {
        held.close();
        input.close();
    }

    private final class Source implements MorselSource {
        private SpooledRows.Pass reading = pass;
        private MorselSource rows = reading.newSource();

        @Override
        public long claim() {
            if (!reading.equals(pass)) {
                reading = pass;
                rows = reading.newSource();
            }
            return rows.claim();
        }

        @Override
        public @Nullable Batch next() {
            return rows.next();
        }

        @Override
        public void rewind() {
            rows.rewind();
        }

        @Override
        public void close() {
            rows.close();
        }
    }
}
