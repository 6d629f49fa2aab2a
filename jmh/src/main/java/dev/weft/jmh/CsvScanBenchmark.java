package dev.weft.jmh;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.Slice;
import dev.weft.importer.csv.CsvFile;
import dev.weft.importer.csv.CsvOptions;
import dev.weft.importer.csv.CsvScanner;
import dev.weft.importer.parse.FloatParser;
import dev.weft.importer.parse.IntegerParser;
import dev.weft.importer.source.ImportDirectory;
import dev.weft.importer.source.TextFile;

import org.agrona.collections.IntArrayList;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/// Reads every field of a file on one thread and parses its numbers: Weft's scanner against Commons CSV.
///
/// Each sums the integers, the floats' bits and the texts' lengths, so that no work can be optimised away.
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(CsvScanBenchmark.ROWS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
@SuppressWarnings("NullAway.Init") // JMH sets the parameter, and then calls the set-up.
public class CsvScanBenchmark {
    static final int ROWS = 500_000;

    @Param({"NUMBERS", "EDGES", "WIDE", "QUOTED"})
    public CsvShape shape;

    private final Column text = new Column();
    private final Column numbers = new Column();
    private final IntArrayList notPlain = new IntArrayList();
    private Path path;

    @Setup
    public void writeFile() throws IOException {
        path = shape.write(ROWS);
    }

    @TearDown
    public void deleteFile() throws IOException {
        Files.delete(path);
    }

    @Benchmark
    public long weft() {
        TextFile source = new ImportDirectory(requireNonNull(path.getParent())).find(path.toString(), null);
        long sum = 0;
        try (CsvFile file = new CsvFile(source, CsvOptions.standard(false), List.of())) {
            CsvScanner scanner = file.newScanner();
            while (scanner.claim() != CsvScanner.NONE) {
                while (scanner.nextBatch() > 0) {
                    sum += sumBatch(scanner);
                }
            }
        }
        return sum;
    }

    @Benchmark
    public long commonsCsv() throws IOException {
        long sum = 0;
        try (CSVParser parser = CSVParser.parse(path, UTF_8, CSVFormat.DEFAULT)) {
            for (CSVRecord record : parser) {
                for (int field = 0; field < record.size(); field++) {
                    sum +=
                            switch (shape.fields.charAt(field)) {
                                case 'i' -> Long.parseLong(record.get(field));
                                case 'f' -> Double.doubleToRawLongBits(Double.parseDouble(record.get(field)));
                                default -> record.get(field).length();
                            };
                }
            }
        }
        return sum;
    }

    private long sumBatch(CsvScanner scanner) {
        long sum = 0;
        for (int field = 0; field < shape.fields.length(); field++) {
            scanner.read(field, text);
            sum +=
                    switch (shape.fields.charAt(field)) {
                        case 'i' -> {
                            IntegerParser.parse(text, numbers, notPlain);
                            yield sumWords(numbers);
                        }
                        case 'f' -> {
                            FloatParser.parse(text, numbers, notPlain);
                            yield sumWords(numbers);
                        }
                        default -> Slice.length(sumWords(text));
                    };
        }
        return sum;
    }

    private static long sumWords(Column column) {
        long[] words = column.words();
        long sum = 0;
        for (int row = 0; row < column.size(); row++) {
            sum += words[row];
        }
        return sum;
    }
}
