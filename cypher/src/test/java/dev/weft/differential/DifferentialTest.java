package dev.weft.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.differential.Engine.Setup;
import dev.weft.tck.SmallBatches;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

class DifferentialTest {
    private static final int GRAPHS = 5;

    @TempDir Path directory;

    @Test
    void rewritesIndexesThreadsAndBatchSizesChangeNoAnswer() throws IOException, InterruptedException {
        List<String> report = Comparison.onSmallGraphs(directory, 0, GRAPHS);
        assertThat(Comparison.differences(report)).isEmpty();
        for (int rows : new int[] {1, 3}) {
            List<String> small =
                    SmallBatches.run(rows, Comparison.class, directory.toString(), "0", String.valueOf(GRAPHS));
            assertThat(small).hasSameSizeAs(report);
            for (int line = 0; line < report.size(); line++) {
                assertThat(small.get(line)).as("batches of %d", rows).isEqualTo(report.get(line));
            }
        }
    }

    @Test
    void threadsChangeNoAnswerOnAGraphAndAFileOfManyMorsels() throws IOException {
        List<String> report =
                Comparison.run(directory, 1, 17_000, 16, new Setup(true, false, 1), List.of(new Setup(true, true, 4)));
        assertThat(Comparison.differences(report)).isEmpty();
    }
}
