package dev.weft.cypher.relational;

import static dev.weft.cypher.batch.ListSource.drain;
import static dev.weft.cypher.batch.ListSource.row;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.cypher.batch.ListSource;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.batch.RandomRows;
import dev.weft.cypher.eval.TestContext;
import dev.weft.engine.column.Column;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.memory.MemoryAccountant;
import dev.weft.engine.memory.MemoryUse;
import dev.weft.engine.spool.ColumnSpool;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;

class BarrierTest {
    private static final int[] ALL = {0, 1, 2};

    private final TestContext context = new TestContext();
    private final SplittableRandom random = new SplittableRandom(4);
    private final MemoryAccountant memory = new MemoryAccountant(4 << 20);
    private final AtomicInteger spools = new AtomicInteger();

    @AfterEach
    void nothingLeaks() {
        assertThat(used()).isZero();
        memory.close();
    }

    @Test
    void replaysEveryRowInOrderOnceTheInputHasRunOut() {
        for (int round = 0; round < 100; round++) {
            List<List<Object>> rows =
                    RandomRows.table(random, RandomRows.ANYTHING, RandomRows.ANYTHING, RandomRows.ANYTHING);
            ListSource source = new ListSource(rows, random);
            List<Integer> givenWhenDrained = new ArrayList<>();
            Barrier barrier = barrier(source, ALL, () -> givenWhenDrained.add(source.rowsGiven()));
            assertThat(drain(barrier, ALL)).isEqualTo(rows);
            assertThat(drain(barrier, ALL)).isEqualTo(rows);
            assertThat(givenWhenDrained).containsExactly(rows.size(), 2 * rows.size());
        }
    }

    @Test
    void needsNoSpoolForOneBatchOrForNoColumns() {
        assertThat(drain(barrier(texts(Column.BATCH_ROWS), new int[] {0}, () -> {}), 0)).hasSize(Column.BATCH_ROWS);
        assertThat(drain(barrier(texts(5000), new int[0], () -> {}))).hasSize(5000);
        assertThat(spools).hasValue(0);
    }

    @Test
    void freesMemoryAsItReplaysAndWhenClosedEarly() {
        try (Barrier barrier = barrier(texts(20_000), new int[] {0}, () -> {})) {
            int replayed = barrier.next().size();
            long atFirst = used();
            while (replayed < 12_000) {
                replayed += barrier.next().size();
            }
            assertThat(used()).isPositive().isLessThan(atFirst / 2);
        }
    }

    @Test
    void failsAtTheMemoryLimit() {
        try (Barrier barrier = barrier(texts(100_000), new int[] {0}, () -> {})) {
            assertThatThrownBy(barrier::next).hasFieldOrPropertyWithValue("code", ErrorCode.MEMORY_LIMIT);
        }
    }

    private ListSource texts(int count) {
        return new ListSource(Collections.nCopies(count, row("x".repeat(100))), random);
    }

    private Barrier barrier(Operator input, int[] live, Runnable whenDrained) {
        return new Barrier(input, live, this::newSpool, whenDrained, context);
    }

    private ColumnSpool newSpool() {
        spools.incrementAndGet();
        return new ColumnSpool(memory.pool(MemoryUse.TRANSACTIONS), context.memory());
    }

    private long used() {
        return memory.used(MemoryUse.TRANSACTIONS);
    }
}
