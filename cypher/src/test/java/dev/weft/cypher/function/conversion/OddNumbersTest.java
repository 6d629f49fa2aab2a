package dev.weft.cypher.function.conversion;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Collectors;

class OddNumbersTest {
    private static final String[] PARTS = {
        "",
        " ",
        "\t",
        "-",
        "+",
        ".",
        ",",
        "0",
        "7",
        "12",
        "9223372036854775807",
        "e",
        "E3",
        "d",
        "0x1p",
        "NaN",
        "NA",
        "Infinity",
        "null",
        "٣"
    };

    @Test
    void agreesWithTheRule() {
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < 30_000; i++) {
            String text =
                    random.ints(random.nextInt(5), 0, PARTS.length)
                            .mapToObj(part -> PARTS[part])
                            .collect(Collectors.joining());
            settled(text, ColumnKind.INTEGER)
                    .ifPresent(out -> assertThat(out.get(0)).as(text).isEqualTo(NumberText.toInteger(text)));
            settled(text, ColumnKind.FLOAT)
                    .ifPresent(out -> assertThat(out.get(0)).as(text).isEqualTo(NumberText.toFloat(text)));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "  ", " 12 ", "-3.50", "NA", "null", "2,50", "$4"})
    void leavesNoCommonSpellingToTheRule(String text) {
        assertThat(settled(text, ColumnKind.INTEGER)).isPresent();
        assertThat(settled(text, ColumnKind.FLOAT)).isPresent();
    }

    private static Optional<Column> settled(String text, ColumnKind kind) {
        Column out = new Column();
        out.start(kind, 1);
        return OddNumbers.settle(Column.of(text), 0, out) ? Optional.of(out) : Optional.empty();
    }
}
