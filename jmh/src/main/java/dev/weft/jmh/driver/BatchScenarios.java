package dev.weft.jmh.driver;

import org.neo4j.driver.Driver;
import org.neo4j.driver.Session;
import org.neo4j.driver.Value;
import org.neo4j.driver.Values;

import java.time.LocalTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Writes of rows that are sent as a parameter: sales of sixteen columns, three of them indexed.
final class BatchScenarios {
    private static final int SMALL = 100;
    private static final int LARGE = 10_000;
    private static final List<String> INDEXED = List.of("date_key", "region", "state");
    private static final List<String> TENDERS = List.of("Cash", "Check", "Credit", "Debit", "Other");
    private static final List<String> REGIONS = List.of("East", "MidWest", "NorthWest", "South", "SouthWest", "West");

    private BatchScenarios() {}

    static void prepare(Driver driver) {
        try (Session session = driver.session()) {
            INDEXED.forEach(key -> session.run("CREATE INDEX FOR (n:Sale) ON (n." + key + ")").consume());
            session.run("CREATE CONSTRAINT FOR (n:Sale) REQUIRE n.receipt IS UNIQUE").consume();
            session.run("CALL db.awaitIndexes()").consume();
        }
    }

    static List<Scenario> all(int users) {
        RandomGenerator random = new SplittableRandom(1);
        List<Map<String, Object>> sales = Stream.generate(() -> sale(random, users)).limit(LARGE).toList();
        List<Map<String, Object>> nested =
                IntStream.range(0, LARGE).mapToObj(i -> Map.of("number", i, "properties", sales.get(i))).toList();
        String properties =
                sales.getFirst().keySet().stream()
                        .map(key -> key + ": row." + key)
                        .collect(Collectors.joining(", ", "{", "}"));
        String create = "CREATE (:Sale " + properties + ")";
        return List.of(
                batches("create", create, sales.subList(0, SMALL), 1),
                batches("create", create, sales.subList(0, SMALL), 8),
                batches("create", create, sales, 1),
                batches("create", create, sales, 8),
                batches("set", "CREATE (n:Sale) SET n = row", sales, 1),
                batches("merge", "MERGE (n:Sale {receipt: $first + row.number}) SET n += row.properties", nested, 1),
                batches("match_create", "MATCH (u:User {id: row.pos}) " + create + "<-[:BOUGHT]-(u)", sales, 1));
    }

    /// The rows are the driver's own values already, so that the client has only to send them.
    private static Scenario batches(String name, String clauses, List<Map<String, Object>> rows, int clients) {
        Value batch = Values.value(rows);
        var sent = new AtomicLong();
        return new Scenario(
                "batch_%s_%d_by_%d".formatted(name, rows.size(), clients),
                clients,
                (session, _) ->
                        session.run(
                                        "UNWIND $rows AS row " + clauses,
                                        Values.parameters("rows", batch, "first", sent.getAndAdd(rows.size())))
                                .consume()
                                .counters()
                                .nodesCreated());
    }

    private static Map<String, Object> sale(RandomGenerator random, int users) {
        int product = random.nextInt(60_000);
        int store = random.nextInt(250);
        Map<String, Object> sale = new LinkedHashMap<>();
        sale.put("date_key", random.nextInt(1826));
        sale.put("pos", random.nextInt(users));
        sale.put("quantity", random.nextInt(10));
        sale.put("amount", random.nextInt(600));
        sale.put("cost", random.nextInt(300));
        sale.put("profit", random.nextInt(-300, 600));
        sale.put("kind", random.nextInt(20) == 0 ? "return" : "purchase");
        sale.put("clock", LocalTime.ofSecondOfDay(random.nextInt(86_400)).toString());
        sale.put("tender", TENDERS.get(random.nextInt(TENDERS.size())));
        sale.put("product", "Brand #" + product + " of the usual kind");
        sale.put("sku", "SKU-#" + product);
        sale.put("store", "Store" + store);
        sale.put("store_number", store);
        sale.put("city", "City " + store % 100);
        sale.put("state", "S" + store % 50);
        sale.put("region", REGIONS.get(store % REGIONS.size()));
        return sale;
    }
}
