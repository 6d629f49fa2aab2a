package dev.weft.jmh;

import dev.weft.Weft;
import dev.weft.api.Database;
import dev.weft.api.Result;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;

/// The fixed cost of a statement through the embedded API, in memory: from its text to the last value of its result.
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 6, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
public class SmallQueryBenchmark {
    private static final int FRIENDS_EACH = 19;

    @Param("1632803")
    public int users;

    private final Database graph = Weft.inMemory();
    private final SplittableRandom random = new SplittableRandom(1);

    @Setup
    public void load() {
        Map<String, Object> sizes = Map.of("users", users, "friends", FRIENDS_EACH);
        graph.query("CREATE CONSTRAINT FOR (n:User) REQUIRE n.id IS UNIQUE");
        graph.query(
                """
                UNWIND range(0, $users - 1) AS id
                CREATE (:User {id: id, completion: id % 101, gender: ['man', 'woman'][id % 2], age: id % 83})""",
                sizes);
        graph.query(
                """
                UNWIND range(0, $users * $friends - 1) AS i
                MATCH (a:User {id: i % $users}), (b:User {id: (i * 2654435761 % 4294967291) % $users})
                CREATE (a)-[:FRIEND]->(b)""",
                sizes);
    }

    @TearDown
    public void close() {
        graph.close();
    }

    @Benchmark
    public void findNode(Blackhole values) {
        read("MATCH (n:User {id: $id}) RETURN n.id, n.completion, n.gender, n.age", Map.of("id", anyUser()), values);
    }

    /// Nearly every text is new.
    @Benchmark
    public void findNodeByLiteral(Blackhole values) {
        read("MATCH (n:User {id: " + anyUser() + "}) RETURN n.id, n.completion, n.gender, n.age", Map.of(), values);
    }

    @Benchmark
    public void hop1(Blackhole values) {
        read("MATCH (s:User {id: $id})-->(n:User) RETURN n.id", Map.of("id", anyUser()), values);
    }

    @Benchmark
    public void insertNode(Blackhole values) {
        read("CREATE (n:UserTemp {id: $id}) RETURN n.id", Map.of("id", anyUser()), values);
    }

    @Benchmark
    public void insertEdge(Blackhole values) {
        read(
                "MATCH (a:User {id: $id}), (b:User {id: $other}) CREATE (a)-[:Temp]->(b) RETURN a.id",
                Map.of("id", anyUser(), "other", anyUser()),
                values);
    }

    private long anyUser() {
        return random.nextInt(users);
    }

    private void read(String statement, Map<String, Object> parameters, Blackhole values) {
        Result result = graph.query(statement, parameters);
        while (result.next()) {
            for (int column = 0; column < result.columns().size(); column++) {
                values.consume(result.get(column));
            }
        }
    }
}
