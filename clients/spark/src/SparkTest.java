import static org.assertj.core.api.Assertions.assertThat;

import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

import java.util.List;
import java.util.Map;

/// The Spark connector, writing from eight partitions at once. `SPARK_ROWS` sets the size of each write.
class SparkTest {
    private static final String SOURCE = "org.neo4j.spark.DataSource";
    private static final long ROWS = Long.parseLong(System.getenv().getOrDefault("SPARK_ROWS", "100000"));
    private static final int PARTITIONS = 8;

    /// With no retries in the connector, and none in local mode, a single conflict fails the test.
    private static final Map<String, String> CONNECTION =
            Map.of(
                    "url", System.getenv("NEO4J_URI"),
                    "authentication.basic.username", System.getenv("NEO4J_USERNAME"),
                    "authentication.basic.password", System.getenv("NEO4J_PASSWORD"),
                    "transaction.retries", "0");

    private static final SparkSession SPARK =
            SparkSession.builder()
                    .master("local[" + PARTITIONS + "]")
                    .config("spark.ui.enabled", false)
                    .config("spark.sql.shuffle.partitions", PARTITIONS)
                    .getOrCreate();

    @AfterAll
    static void stop() {
        SPARK.stop();
    }

    @Test
    void nodesAreAppendedAndReadBack() {
        Dataset<Row> readings = rows("id", "concat('sensor ', id % 100) AS sensor", "id / 4 AS value");
        write("CREATE nodes", readings, SaveMode.Append, Map.of("labels", ":Reading"));

        Dataset<Row> stored = read().option("labels", ":Reading").option("partitions", 4).load();
        assertSameRows(stored.select("id", "sensor", "value"), readings);
        assertThat(stored.where("sensor = 'sensor 7' AND id < 1000").count()).isEqualTo(10);
        assertThat(read().option("labels", ":Reading").load().orderBy("id").select("id").limit(2).collectAsList())
                .containsExactly(RowFactory.create(0L), RowFactory.create(1L));
    }

    @Test
    void everyPartitionMergesTheSameKeys() {
        long keys = ROWS / PARTITIONS;
        Dataset<Row> users = rows("id % " + keys + " AS key", "id AS version");
        write(
                "MERGE nodes, with a constraint",
                users,
                SaveMode.Overwrite,
                Map.of("labels", ":User", "node.keys", "key", "schema.optimization.node.keys", "UNIQUE"));
        write("MERGE nodes, with no index", users, SaveMode.Overwrite, Map.of("labels", ":Guest", "node.keys", "key"));

        for (String label : List.of(":User", ":Guest")) {
            Dataset<Row> stored = read().option("labels", label).load();
            assertSameRows(stored.select("key"), users.select("key").distinct());
            assertThat(stored.where("version % " + keys + " <> key").count()).isZero();
        }
    }

    @Test
    void relationshipsAreAppendedBetweenNodesThatExist() {
        long accounts = ROWS / 10;
        write(
                "MERGE their ends",
                SPARK.range(accounts).toDF("id"),
                SaveMode.Overwrite,
                Map.of("labels", ":Account", "node.keys", "id", "schema.optimization.node.keys", "KEY"));
        Dataset<Row> payments = edges(accounts);
        write("CREATE relationships", payments, SaveMode.Append, relationship("PAID", ":Account", "Match"));
        assertSameRows(readRelationships("PAID", ":Account"), payments);
    }

    @Test
    void relationshipsAreMergedTogetherWithTheirEnds() {
        long pages = ROWS / 10;
        Dataset<Row> links = edges(pages);
        write("MERGE relationships and ends", links, SaveMode.Overwrite, relationship("LINKS", ":Page", "Overwrite"));
        assertSameRows(readRelationships("LINKS", ":Page"), links.distinct());
        assertThat(read().option("labels", ":Page").load().count())
                .isEqualTo(links.select("source").union(links.select("target")).distinct().count());
    }

    @Test
    void aStatementOfOnesOwnWritesAndReads() {
        String tally = "MERGE (t:Tally {digit: event.digit}) SET t.rows = coalesce(t.rows, 0) + 1";
        write("Add to ten counters", rows("id % 10 AS digit"), SaveMode.Append, Map.of("query", tally));

        Dataset<Row> tallies =
                read().option(
                                "query",
                                "MATCH (t:Tally) WITH t ORDER BY t.digit RETURN t.digit AS digit, t.rows AS rows")
                        .option("query.count", "MATCH (t:Tally) RETURN count(t) AS count")
                        .option("partitions", 2)
                        .load();
        assertSameRows(tallies, SPARK.range(10).selectExpr("id AS digit", ROWS / 10 + "L AS rows"));
    }

    @Test
    void columnsKeepTheirTypes() {
        Dataset<Row> sample =
                SPARK.sql(
                        "SELECT true AS flag, 1.5D AS ratio, array(1L, 2L) AS numbers, array('a') AS words,"
                                + " date'1815-06-18' AS day, timestamp'2024-03-10 01:02:03Z' AS moment");
        write("One row", sample, SaveMode.Append, Map.of("labels", ":Sample"));
        assertSameRows(read().option("labels", ":Sample").load().selectExpr(sample.columns()), sample);
    }

    private static Dataset<Row> rows(String... columns) {
        return SPARK.range(0, ROWS, 1, PARTITIONS).selectExpr(columns);
    }

    /// Ends that are scattered over all the nodes, and each edge twice, in partitions that run at the same time.
    private static Dataset<Row> edges(long nodes) {
        return rows("id % " + ROWS / 2 + " AS edge")
                .selectExpr(
                        "pmod(xxhash64(edge, 1), " + nodes + ") AS source",
                        "pmod(xxhash64(edge, 2), " + nodes + ") AS target")
                .selectExpr("source", "target", "source + target AS weight");
    }

    private static Map<String, String> relationship(String type, String label, String endMode) {
        return Map.of(
                "relationship", type,
                "relationship.save.strategy", "keys",
                "relationship.properties", "weight",
                "relationship.source.labels", label,
                "relationship.source.save.mode", endMode,
                "relationship.source.node.keys", "source:id",
                "relationship.target.labels", label,
                "relationship.target.save.mode", endMode,
                "relationship.target.node.keys", "target:id");
    }

    private static void write(String what, Dataset<Row> rows, SaveMode mode, Map<String, String> options) {
        long began = System.nanoTime();
        rows.write().format(SOURCE).options(CONNECTION).options(options).mode(mode).save();
        System.out.printf("%-32s %5.1f s%n", what, (System.nanoTime() - began) / 1e9);
    }

    private static DataFrameReader read() {
        return SPARK.read().format(SOURCE).options(CONNECTION);
    }

    private static Dataset<Row> readRelationships(String type, String label) {
        return read().option("relationship", type)
                .option("relationship.source.labels", label)
                .option("relationship.target.labels", label)
                .option("partitions", 4)
                .load()
                .select("`source.id`", "`target.id`", "`rel.weight`");
    }

    /// Compares the number of rows and a sum of their hashes, which needs no shuffle.
    private static void assertSameRows(Dataset<Row> actual, Dataset<Row> expected) {
        assertThat(fingerprint(actual)).isEqualTo(fingerprint(expected));
    }

    private static Row fingerprint(Dataset<Row> rows) {
        return rows.selectExpr("count(*)", "sum(hash(*))").first();
    }
}
