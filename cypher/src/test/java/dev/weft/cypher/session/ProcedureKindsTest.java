package dev.weft.cypher.session;

import static org.assertj.core.api.Assertions.assertThat;

import static java.util.Objects.requireNonNull;

import dev.weft.api.Counter;
import dev.weft.api.Settings;
import dev.weft.api.Summary;
import dev.weft.api.TransactionOptions;
import dev.weft.cypher.procedure.Procedure;
import dev.weft.cypher.procedure.Procedure.Field;
import dev.weft.engine.column.Column;
import dev.weft.engine.error.ErrorCode;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/// What a procedure may do, shown by some that only this test declares.
class ProcedureKindsTest extends DatabaseFixture {
    private static final List<Field> NODE = List.of(new Field("node", "NODE"));
    private final AtomicLong produced = new AtomicLong();
    private final AtomicLong closed = new AtomicLong();

    @BeforeEach
    void declare() {
        Procedure numbers =
                Procedure.streaming(
                        "test.numbers",
                        List.of(),
                        List.of(new Field("i", "INTEGER")),
                        Procedure.Mode.READ,
                        "",
                        (_, _) ->
                                Stream.generate(() -> List.of(produced.incrementAndGet()))
                                        .onClose(closed::incrementAndGet));
        Procedure make =
                Procedure.writing(
                        "test.make",
                        List.of(new Field("k", "INTEGER")),
                        NODE,
                        "",
                        "CREATE (node:Made {k: k}) RETURN node",
                        null);
        Procedure setNext =
                Procedure.writing(
                        "test.setNext",
                        List.of(NODE.getFirst(), new Field("k", "INTEGER")),
                        List.of(),
                        "",
                        "SET node.k = k",
                        given -> Arrays.asList(given.getFirst(), (Long) requireNonNull(given.getLast()) + 1));
        database.close();
        database = new Instance(Settings.defaults().withThreads(2), true, List.of(numbers, make, setNext));
    }

    @Test
    void drawsOnlyTheRowsThatAreWantedAndClosesTheStream() {
        assertThat(rows("CALL test.numbers() YIELD i RETURN i LIMIT 3")).hasSize(3);
        assertThat(produced.get()).isLessThanOrEqualTo(Column.BATCH_ROWS + 1);
        assertThat(closed.get()).isEqualTo(1);
    }

    @Test
    void writesAsAClauseDoes() {
        Summary summary = run("UNWIND range(1, 1500) AS k CALL test.make(k) YIELD node RETURN node LIMIT 1");
        assertThat(summary.effect()).isEqualTo(Summary.Effect.READ_WRITE);
        assertThat(summary.counters()).containsEntry(Counter.NODES_CREATED, 1500L);
        assertThat(
                        number(
                                "MATCH (:Made) CALL test.make(0) YIELD node WITH count(*) AS made MATCH (n:Made) RETURN count(n)"))
                .isEqualTo(3000);
    }

    @Test
    void computesEachRowsArgumentsAfterTheWritesOfTheRowsBefore() {
        run("CREATE (:N {k: 0})");
        assertThat(run("MATCH (n:N) UNWIND range(1, 5) AS i CALL test.setNext(n, n.k)").effect())
                .isEqualTo(Summary.Effect.WRITE);
        assertThat(number("MATCH (n:N) RETURN n.k")).isEqualTo(5);
    }

    @Test
    void isHeldToWhatHoldsForWrites() {
        run("CREATE CONSTRAINT FOR (n:Made) REQUIRE n.k IS UNIQUE");
        assertThat(failure(() -> run("UNWIND [1, 1] AS k CALL test.make(k) YIELD node RETURN node")).getMessage())
                .contains("already exists with label");
        assertThat(failure(() -> run("RETURN EXISTS { CALL test.make(1) YIELD node RETURN node }")).code())
                .isEqualTo(ErrorCode.SYNTAX);
        TransactionOptions reading = new TransactionOptions(true, false, TransactionOptions.defaults().cancellation());
        assertThat(failure(() -> database.query("CALL test.make(1)", Map.of(), reading)).code())
                .isEqualTo(ErrorCode.ACCESS_MODE);
        assertThat(number("MATCH (n) RETURN count(n)")).isZero();
    }
}
