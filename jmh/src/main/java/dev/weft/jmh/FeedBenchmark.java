package dev.weft.jmh;

import dev.weft.Weft;
import dev.weft.api.Database;
import dev.weft.api.Result;
import dev.weft.api.Settings;
import dev.weft.api.Summary;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/// Ten million rows that are filtered and summed, and not stored. An operation is the whole statement, so under `-prof
/// gc`, `gc.alloc.rate.norm` is all the heap that it allocates, on all threads. It has no tear-down, which the profiler
/// would count in.
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 2)
@Fork(1)
public class FeedBenchmark {
    private static final int ROWS = 10_000_000;
    private static final String STATEMENT =
            """
            LOAD CSV FROM $file AS row
            WITH row WHERE row[0] >= 'b'
            RETURN count(*), sum(toInteger(row[1])), sum(toInteger(row[2])), sum(toInteger(row[3])),
                   sum(toInteger(row[4])), max(toFloat(row[5]))""";

    private final Map<String, Object> parameters = Map.of("file", writeFeed().toString());
    private final Database graph =
            Weft.inMemory(Settings.defaults().withImportDirectory(Path.of(System.getProperty("java.io.tmpdir"))));

    @Benchmark
    public Summary feed() {
        Result result = graph.query(STATEMENT, parameters);
        result.next();
        return result.consume();
    }

    private static Path writeFeed() {
        try {
            Path file = CsvShape.NUMBERS.write(ROWS);
            file.toFile().deleteOnExit();
            return file;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
