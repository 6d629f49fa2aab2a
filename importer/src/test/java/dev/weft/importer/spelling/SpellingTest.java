package dev.weft.importer.spelling;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.SplittableRandom;

final class SpellingTest {
    private final SplittableRandom random = new SplittableRandom(1);

    @ParameterizedTest
    @ValueSource(strings = {"en-US", "de-DE", "fr-FR", "de-CH", "sv-SE"})
    void whatALocaleWritesIsReadBack(String tag) {
        var symbols = DecimalFormatSymbols.getInstance(Locale.forLanguageTag(tag));
        var format = new DecimalFormat("#,##0.###", symbols);
        for (int i = 0; i < 500; i++) {
            double number = (random.nextLong() >> random.nextInt(20, 64)) / (random.nextBoolean() ? 1.0 : 1000.0);
            NumberSpelling read = NumberSpelling.read(format.format(number), symbols.getDecimalSeparator() == ',');
            assertThat(Double.parseDouble(read.plain())).isEqualTo(number);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "-",
                ".",
                "1.",
                "1,23",
                "1,2345",
                "0,123",
                "1,234 567",
                "123,45,678",
                "1.2.3",
                "e5",
                "1e",
                "0x10",
                "(5",
                "--5",
                "(-5)",
                "-5-",
                "$5%",
                "$",
                "- 5",
                "TOP 10",
                "$1e3",
                "١٢"
            })
    void otherTextIsNoNumber(String text) {
        assertThat(NumberSpelling.read(text, false)).isNull();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "d/M/uuuu H:mm:ss | false",
                "MM-dd-uuuu h:mm:ss a | true",
                "dd.MM.uu HH:mm:ss | true",
                "uuuu/M/d HH:mm:ss.SSS | false",
                "EEE, d MMM uuuu HH:mm:ss | true",
                "MMMM d, uuuu, h:mm:ssa | false",
                "dd-MMM-uu HH:mm:ss | false"
            })
    void whatAPatternWritesIsReadBack(String pattern, boolean monthFirst) {
        var format = DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH);
        for (int i = 0; i < 500; i++) {
            LocalDateTime time = LocalDateTime.of(1950, 1, 1, 0, 0).plusSeconds(random.nextLong(99L * 365 * 86_400));
            assertThat(LocalDateTime.parse(TimeSpelling.read(time.format(format), monthFirst, 1950).iso()))
                    .isEqualTo(time);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "31/02/2020",
                "2020.1.3",
                "1.2.10",
                "24:00",
                "13:00 PM",
                "4 Marsh 2020",
                "1/2",
                "2020",
                "2020-01-01 10",
                "10:00 Mars"
            })
    void otherTextIsNoTime(String text) {
        assertThat(TimeSpelling.read(text, false, 1950)).isNull();
    }
}
