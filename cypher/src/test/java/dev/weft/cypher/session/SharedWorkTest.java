package dev.weft.cypher.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.Weft;
import dev.weft.api.Settings;
import dev.weft.engine.value.Ordering;

import org.junit.jupiter.api.Test;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;

/// Groups, DISTINCT and sorts that are large enough to be shared out, against the same worked out with streams.
class SharedWorkTest extends DatabaseFixture {
    private static final int NODES = 90_000;

    /// Dense, creeping downwards, sparse, few, texts with a long common start, and several kinds in turn.
    private static final List<String> KEYS =
            List.of(
                    "n.i * 7919 % 70001",
                    "0 - n.i / 2",
                    "n.i % 50000 * 1000003",
                    "CASE WHEN n.i % 9 > 0 THEN n.i % 5 END",
                    "'a long shared prefix ' + n.i % 60000",
                    "CASE n.i / 30000 WHEN 0 THEN n.i WHEN 1 THEN 'x' + n.i % 7 ELSE n.i % 40000 END");

    @Test
    void everyLaneCountGivesTheAnswersOfAModel() {
        database.close();
        database = Weft.inMemory(Settings.defaults().withThreads(3));
        run("UNWIND range(1, %d) AS i CREATE (:N {i: i})".formatted(NODES));
        for (String key : KEYS) {
            String match = "MATCH (n:N) WITH n.i AS i, " + key + " AS k ";
            List<List<Object>> rows = rows(match + "RETURN k, i");
            Comparator<List<Object>> byKey = Comparator.comparing(List::getFirst, Ordering::compare);
            Map<List<Object>, List<Long>> groups = new TreeMap<>(byKey);
            rows.forEach(row -> groups.computeIfAbsent(row, _ -> new ArrayList<>()).add((Long) row.getLast()));

            assertThat(rows(match + "RETURN k, count(*), max(i), sum(DISTINCT i % 3) ORDER BY k"))
                    .as(key)
                    .isEqualTo(
                            groups.entrySet().stream()
                                    .map(group -> summary(group.getKey().getFirst(), group.getValue()))
                                    .toList());
            long keys = groups.size();
            assertThat(row(match + "WITH DISTINCT k RETURN count(*)")).as(key).containsExactly(keys);
            assertThat(row(match + "RETURN count(DISTINCT k), count(*)"))
                    .as(key)
                    .containsExactly(
                            groups.keySet().stream().filter(row -> row.getFirst() != null).count(), (long) NODES);
            assertThat(rows(match + "RETURN DISTINCT k"))
                    .as(key)
                    .isEqualTo(rows.stream().map(row -> row.subList(0, 1)).distinct().toList());
            assertThat(rows(match + "RETURN k, i ORDER BY k")).as(key).isEqualTo(rows.stream().sorted(byKey).toList());
            assertThat(rows(match + "RETURN k, i ORDER BY k DESC SKIP 5 LIMIT 20"))
                    .as(key)
                    .isEqualTo(rows.stream().sorted(byKey.reversed()).skip(5).limit(20).toList());
        }
    }

    @Test
    void keysThatBeginToRepeatLateAreStillOneGroupEach() {
        database.close();
        database = Weft.inMemory(Settings.defaults().withThreads(2));
        run("UNWIND range(0, 299999) AS i CREATE (:N {i: i})");
        for (long distinct : List.of(300_000L, 120_000L)) {
            assertThat(
                            row(
                                    "MATCH (n:N) WITH 'k' + n.i %% %d AS k, count(*) AS rows, sum(n.i) AS total RETURN count(*), sum(rows), sum(total)"
                                            .formatted(distinct)))
                    .containsExactly(distinct, 300_000L, 299_999L * 150_000);
        }
    }

    @Test
    void laterSortKeysAndBothLimitsOfARangeCount() {
        database.close();
        database = Weft.inMemory(Settings.defaults().withThreads(3));
        run("UNWIND range(0, 49999) AS i CREATE (:N {i: i, k: CASE i % 7 WHEN 0 THEN null ELSE i % 1000 END})");
        for (int turn = 0; turn < 6; turn++) { // Enough for the columns to be cached.
            assertThat(rows("MATCH (n:N) RETURN n.k, n.i ORDER BY n.k, n.i DESC LIMIT 2"))
                    .containsExactly(List.of(0L, 48_000L), List.of(0L, 47_000L));
            assertThat(row("MATCH (n:N) WHERE 10 <= n.k AND n.k < 12 RETURN count(*)"))
                    .containsExactly(LongStream.range(0, 50_000).filter(i -> i % 7 != 0 && i % 1000 / 2 == 5).count());
        }
        assertThat(row("MATCH (n:N) WHERE n.k > 1000 AND n.k < 1 / 0 RETURN count(*)")).containsExactly(0L);
    }

    @Test
    void aLongListIsReadOnceForTheRowsOfItsNode() {
        run("CREATE (:N {l: range(0, 19999), t: 'first'}), (:N {l: [7], t: 'second'}), (:N)");
        assertThat(row("MATCH (n:N) UNWIND range(0, 19999) AS i RETURN sum(n.l[i]), count(n.l), sum(size(n.t))"))
                .containsExactly(19_999L * 10_000 + 7, 40_000L, 220_000L);
        assertThat(
                        row(
                                "MATCH (n:N {t: 'first'}) UNWIND range(0, 99) AS i WITH CASE WHEN i < 30 THEN n END AS m RETURN count(m.t)"))
                .containsExactly(30L);
    }

    @Test
    void aSubqueryThatReadsNoVariableRunsOnce() {
        run("UNWIND range(1, 100000) AS i CREATE (:N {i: i})");
        assertThat(rows("MATCH (n:N) RETURN COUNT { MATCH (m:N) WHERE m.i % 2 = 0 } AS even, count(*)"))
                .containsExactly(List.of(50_000L, 100_000L));
        assertThat(row("MATCH (n:N) CALL () { MATCH (m:N) RETURN max(m.i) AS most } RETURN sum(most - n.i)"))
                .containsExactly(99_999L * 50_000);
        assertThat(
                        rows(
                                "UNWIND [1, 2] AS i CALL () { MATCH (m:N) RETURN m.i AS j ORDER BY j DESC LIMIT 2 } RETURN i * j"))
                .containsExactly(List.of(100_000L), List.of(99_999L), List.of(200_000L), List.of(199_998L));
        assertThat(rows("UNWIND [1, 2] AS i CALL () { MATCH (m:None) RETURN m LIMIT 1 } RETURN i")).isEmpty();
        assertThat(row("UNWIND [1, 2] AS i CALL (i) { MATCH (m:N) WHERE m.i <= i RETURN count(m) AS c } RETURN sum(c)"))
                .containsExactly(3L);
        assertThat(row("UNWIND range(1, 50) AS i RETURN count(DISTINCT COLLECT { RETURN rand() })"))
                .containsExactly(50L);
        assertThat(rows("UNWIND [1, 2] AS i RETURN [j IN [1, 2] | COUNT { MATCH (m:N) WHERE m.i <= j }]"))
                .containsOnly(List.of(List.of(1L, 2L)));
    }

    @Test
    void keysThatShareSlicesOrLackValuesAreGroupedLikeAnyOthers() {
        run(
                "UNWIND range(0, 29999) AS i CREATE (:N {a: ['', 'x', 'a longer text', null][i % 4], b: [0, -1, null][i % 3]})");
        List<List<Object>> groups = rows("MATCH (n:N) RETURN n.a, n.b, count(*)");
        assertThat(groups).hasSize(12).doesNotHaveDuplicates().allMatch(group -> group.getLast().equals(2500L));
        assertThat(rows("MATCH (n:N) RETURN DISTINCT n.a"))
                .containsExactly(List.of(""), List.of("x"), List.of("a longer text"), Collections.singletonList(null));
    }

    @Test
    void aRandomLimitStillTakesTheFirstRows() {
        database.close();
        database = Weft.inMemory(Settings.defaults().withThreads(3));
        run("UNWIND range(1, 20000) AS i CREATE (:N {i: 1 + i * 7919 % 20000})");
        for (int turn = 0; turn < 20; turn++) {
            List<Object> found =
                    row(
                            "MATCH (n:N) WITH n.i AS i ORDER BY i LIMIT 1 + toInteger(rand() * 100) RETURN count(*), max(i)");
            assertThat(found.getLast()).isEqualTo(found.getFirst());
        }
    }

    @Test
    void groupsKeepTheOrderOfRowsThatFanOut() {
        database.close();
        database = Weft.inMemory(Settings.defaults().withThreads(3));
        run("UNWIND range(0, 2999) AS i CREATE (:N {i: i})");
        run("MATCH (a:N) UNWIND range(1, 10) AS j MATCH (b:N {i: (a.i * 7 + j * j) % 3000}) CREATE (a)-[:R]->(b)");
        for (String start :
                List.of("MATCH (a:N) WITH a ORDER BY a.i DESC", "UNWIND range(2999, 0, -1) AS i MATCH (a:N {i: i})")) {
            String groups = start + " MATCH (a)-->()-->(b) WITH a, sum(b.i) AS total ";
            assertThat(row(groups + "RETURN collect(a.i) = range(2999, 0, -1)")).as(start).containsExactly(true);
            assertThat(row(groups + "RETURN a.i LIMIT 1")).as(start).containsExactly(2999L);
        }
    }

    private static List<Object> summary(Object key, List<Long> values) {
        long remainders = values.stream().mapToLong(value -> value % 3).distinct().sum();
        return Arrays.asList(key, (long) values.size(), Collections.max(values), remainders);
    }
}
