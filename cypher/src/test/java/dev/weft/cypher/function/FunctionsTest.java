package dev.weft.cypher.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.cypher.eval.TestContext;
import dev.weft.cypher.function.library.Functions;
import dev.weft.engine.column.Column;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.value.NodeRef;
import dev.weft.engine.value.PathRef;
import dev.weft.engine.value.RelationshipRef;
import dev.weft.engine.value.ValueText;
import dev.weft.engine.work.Cancellation;

import org.junit.jupiter.api.Test;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

class FunctionsTest {
    private static final NodeRef NODE = new NodeRef(7);
    private static final RelationshipRef RELATIONSHIP = new RelationshipRef(4, 0, 2, 7);
    private static final PathRef PATH = new PathRef(NODE, List.of(RELATIONSHIP));

    private static Object apply(String name, Object... arguments) {
        Column out = new Column();
        Functions.find(name)
                .newKernel(new TestContext().functions())
                .apply(Stream.of(arguments).map(Column::of).toArray(Column[]::new), 1, out);
        return out.get(0);
    }

    @Test
    void findsFunctionsInAnyLetterCase() {
        assertThat(Functions.find("DURATION.indays").name()).isEqualTo("duration.inDays");
        assertThat(Functions.find("count")).isNull();
        assertThat(Functions.names()).contains("toInteger", "point.distance", "IS NULL").isSorted();
    }

    @Test
    void aritiesFollowFromTheSignature() {
        assertThat(
                        Stream.of("pi", "date", "substring", "IS ::")
                                .map(Functions::find)
                                .map(f -> f.minArity() + ".." + f.maxArity()))
                .containsExactly("0..0", "0..1", "2..3", "2..2");
    }

    @Test
    void readsTheGraph() {
        assertThat(apply("id", new NodeRef(-1))).isEqualTo(0xFFFFFFFFL);
        assertThat(apply("elementId", RELATIONSHIP)).isEqualTo(RELATIONSHIP.elementId());
        assertThat(apply("labels", NODE)).isEqualTo(List.of("Odd"));
        assertThat(apply("type", RELATIONSHIP)).isEqualTo("Even");
        assertThat(apply("keys", NODE)).isEqualTo(List.of("id"));
        assertThat(apply("properties", RELATIONSHIP)).isEqualTo(Map.of("id", 4L));
        assertThat(apply("[]", NODE, "id")).isEqualTo(7L);
        assertThat(apply("startNode", RELATIONSHIP)).isEqualTo(new NodeRef(2));
        assertThat(apply("endNode", RELATIONSHIP)).isEqualTo(NODE);
        assertThat(apply("nodes", PATH)).isEqualTo(List.of(NODE, new NodeRef(2)));
        assertThat(apply("relationships", PATH)).isEqualTo(List.of(RELATIONSHIP));
        assertThat(apply("length", PATH)).isEqualTo(1L);
    }

    @Test
    void eachClockHasItsOwnInstant() {
        FunctionContext context =
                new FunctionContext(
                        new TestContext(),
                        Instant.ofEpochSecond(2),
                        Instant.ofEpochSecond(1),
                        new Cancellation(),
                        new TestContext().memory());
        assertThat(
                        Stream.of("timestamp", "localtime", "localtime.statement", "localtime.transaction")
                                .map(
                                        name ->
                                                ValueText.scalar(
                                                        new Call(Functions.find(name), context)
                                                                .evaluate(new Column[0], 0))))
                .containsExactly("2000", "00:00:02", "00:00:02", "00:00:01");
    }

    @Test
    void refusesToBuildHugeValues() {
        Object range = apply("range", 1L, 1_000_000_000L);
        String text = "a".repeat(100_000);
        Stream.<Runnable>of(
                        () -> apply("+", range, 1L),
                        () -> apply("reverse", range),
                        () -> apply("toStringList", range),
                        () -> apply("replace", text, "a", text),
                        () -> apply("replace", text, "", text))
                .forEach(
                        call ->
                                assertThatThrownBy(call::run)
                                        .isInstanceOfSatisfying(
                                                WeftException.class,
                                                e -> assertThat(e.code()).isEqualTo(ErrorCode.MEMORY_LIMIT)));
    }
}
