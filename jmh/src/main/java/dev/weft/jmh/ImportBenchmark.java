package dev.weft.jmh;

import dev.weft.Weft;
import dev.weft.api.Database;
import dev.weft.api.Result;
import dev.weft.api.Settings;
import dev.weft.api.Summary;
import dev.weft.api.Transaction;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// Whole imports through the embedded API, in memory. An operation is one row of CSV, so `-prof gc` gives the heap
/// allocated per row, on all threads.
///
/// `wide` keeps one database, so that its plan is cached as on a running server, and is rolled back outside the timing.
/// `social` commits, and so takes a new database each time.
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 2)
@Measurement(iterations = 3)
@Fork(1)
public class ImportBenchmark {
    private static final int WIDE_ROWS = 1_000_000;
    private static final int FRIENDSHIPS = 30_000_000;

    private static final String CREATE_WIDE =
            "CREATE (:Half {%s}), (:Half {%s})".formatted(fields(0, 50), fields(50, 100));

    /// Written when first needed, which is in the warm-up.
    private final Map<CsvShape, Path> files = new EnumMap<>(CsvShape.class);

    private final Database graph = open();
    private Transaction transaction = graph.begin();

    @TearDown(Level.Invocation)
    public void rollBack() {
        // The first run stays, or the graph's size would swing so far that its plans were dropped.
        if (graph.commitCount() == 0) {
            transaction.commit();
        }
        transaction.close();
        graph.query("FREE MEMORY");
        transaction = graph.begin();
    }

    @TearDown
    public void close() throws IOException {
        graph.close();
        for (Path file : files.values()) {
            Files.delete(file);
        }
    }

    /// A hundred texts a row, as two nodes.
    @Benchmark
    @OperationsPerInvocation(WIDE_ROWS)
    public Summary wide() throws IOException {
        return load(transaction, CsvShape.WIDE, WIDE_ROWS, CREATE_WIDE);
    }

    /// Nodes with a unique key, and then relationships between them.
    @Benchmark
    @OperationsPerInvocation(CsvShape.INTEGERS + FRIENDSHIPS)
    public void social() throws IOException {
        try (Database fresh = open()) {
            fresh.query("CREATE CONSTRAINT FOR (n:User) REQUIRE n.id IS UNIQUE");
            commit(
                    fresh,
                    CsvShape.NODES,
                    CsvShape.INTEGERS,
                    "CREATE (:User {id: toInteger(row[0]), score: toInteger(row[1])})");
            commit(
                    fresh,
                    CsvShape.EDGES,
                    FRIENDSHIPS,
                    "MATCH (a:User {id: toInteger(row[0])}), (b:User {id: toInteger(row[1])}) CREATE (a)-[:FRIEND]->(b)");
        }
    }

    private Summary load(Transaction into, CsvShape shape, int rows, String clauses) throws IOException {
        Path file = files.get(shape);
        if (file == null) {
            file = shape.write(rows);
            files.put(shape, file);
        }
        Result result = into.query("LOAD CSV FROM $file AS row " + clauses, Map.of("file", file.toString()));
        result.next();
        return result.consume();
    }

    private void commit(Database database, CsvShape shape, int rows, String clauses) throws IOException {
        try (Transaction own = database.begin()) {
            load(own, shape, rows, clauses);
            own.commit();
        }
    }

    private static Database open() {
        return Weft.inMemory(Settings.defaults().withImportDirectory(Path.of(System.getProperty("java.io.tmpdir"))));
    }

    private static String fields(int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(i -> "c%d: row[%d]".formatted(i, i))
                .collect(Collectors.joining(", "));
    }
}
