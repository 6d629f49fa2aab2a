package dev.weft.server.output;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.bulk.Activity;

import org.junit.jupiter.api.Test;

import java.time.Duration;

final class ProgressBarTest {
    @Test
    void itShowsTheRateTheTimeLeftAndTheMemory() {
        var now =
                new Activity(
                        Activity.Stage.LOADING,
                        "data/a-very-long-name-of-links.csv",
                        25_000_000,
                        0.25,
                        Duration.ofSeconds(25));
        assertThat(ProgressBar.line(now, 1234L << 20))
                .isEqualTo("…me-of-links.csv [####------------] 1,000,000 rows/s  1:15 left  1,234 MB");
    }
}
