package dev.weft.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

class TckTest {
    private static List<Scenario> scenarios;

    private final Verdicts verdicts = new Verdicts();

    @BeforeAll
    static void readTheKit() throws IOException {
        scenarios = Scenario.all();
    }

    @TestFactory
    Stream<DynamicTest> scenarios() {
        return scenarios.stream()
                .map(
                        scenario ->
                                DynamicTest.dynamicTest(
                                        scenario.id() + " " + scenario.title(),
                                        () ->
                                                assertThatCode(() -> verdicts.judge(scenario))
                                                        .as(scenario.id())
                                                        .doesNotThrowAnyException()));
    }

    @Test
    void readsTheWholeKit() {
        assertThat(scenarios).hasSize(3_897);
    }

    @Test
    void listsOnlyScenariosThatExist() {
        Set<String> names =
                scenarios.stream()
                        .flatMap(scenario -> Stream.of(scenario.name(), scenario.id()))
                        .collect(Collectors.toSet());
        assertThat(verdicts.listed().filter(name -> !names.contains(name))).isEmpty();
    }

    @Test
    void holdsInSmallBatches() throws IOException, InterruptedException {
        assertThat(SmallBatches.run(3, Verdicts.class)).isEmpty();
    }
}
