package dev.weft.server.options;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import picocli.CommandLine.TypeConversionException;

import java.time.Duration;

class ConvertersTest {
    @ParameterizedTest
    @CsvSource({
        "2000000, 2000000",
        "2GB, 2147483648",
        "1Mi, 1048576",
        "3k, 3072",
        "1.5g, 1610612736",
        "512M, 536870912",
        "8g, 8589934592",
        "2t, 2199023255552"
    })
    void sizesHaveBinaryUnits(String text, long bytes) {
        assertThat(new Converters.Size().convert(text)).isEqualTo(bytes);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "g", "0", "512", "-1g", "1,5g", "8x", "9000000t"})
    void otherSizesAreRefused(String text) {
        assertThatThrownBy(() -> new Converters.Size().convert(text))
                .isInstanceOf(TypeConversionException.class)
                .hasMessageContaining("such as 512m");
    }

    @ParameterizedTest
    @CsvSource({"0ms, PT0S", "250ms, PT0.25S", "5s, PT5S", "2m, PT2M"})
    void timesHaveAUnit(String text, Duration time) {
        assertThat(new Converters.Time().convert(text)).isEqualTo(time);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "5", "ms", "-1s", "1.5s", "1h", "99999999999s"})
    void otherTimesAreRefused(String text) {
        assertThatThrownBy(() -> new Converters.Time().convert(text)).hasMessageContaining("such as 200ms");
    }

    @ParameterizedTest
    @CsvSource({"127.0.0.1:7000, 7000", "[::1]:0, 0"})
    void addressesHaveAHostAndAPort(String text, int port) {
        var address = new Converters.Address().convert(text);
        assertThat(address.getAddress().isLoopbackAddress()).isTrue();
        assertThat(address.getPort()).isEqualTo(port);
    }

    @ParameterizedTest
    @ValueSource(strings = {"7687", ":7687", "127.0.0.1", "127.0.0.1:", "127.0.0.1:65536"})
    void otherAddressesAreRefused(String text) {
        assertThatThrownBy(() -> new Converters.Address().convert(text)).isInstanceOf(TypeConversionException.class);
    }
}
