package dev.weft.cypher.session;

import static org.assertj.core.api.Assertions.assertThat;

import static java.util.stream.Collectors.joining;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import java.util.stream.IntStream;

class PatternsTest extends DatabaseFixture {
    private static final String TRIANGLE =
            "CREATE (a:N {id: 0, cost: 5})-[:R {w: 1}]->(b:N {id: 1, cost: 7})-[:R {w: 2}]->(c:N {id: 2, cost: 1})-[:R {w: 4}]->(a)";

    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            textBlock =
                    """
                    MATCH ((a))+ RETURN 1 # at least one relationship
                    MATCH (s) (p = (a)-->(b))+ RETURN 1 # cannot be named
                    MATCH (s) ((a)-->+(b))+ RETURN 1 # another quantifier
                    MATCH ((a)-->(b))* ((c)-->(d)){0,2} RETURN 1 # at least one node
                    MATCH (s) ((a)-->(b)) RETURN 1 # needs a quantifier
                    MATCH (a) ((a)-->(b))+ RETURN 1 # already declared
                    MATCH ((a)-->(b))+ ((b)-->(c))+ RETURN 1 # already declared
                    MATCH ((a)-->(b))+ (b) RETURN 1 # conflicting type
                    MATCH (a)-->+(b)-[*]->(c) RETURN 1 # both * and quantifiers
                    MATCH ANY (a)-->+(b), (c) RETURN 1 # the only one
                    MATCH SHORTEST 0 (a)-->+(b) RETURN 1 # greater than 0
                    MATCH SHORTEST (a)-->+(b) RETURN 1 # needs a number
                    MATCH (ANY (a)-->(b)) RETURN 1 # in front of the whole path
                    MATCH ANY shortestPath((a)-[*]->(b)) RETURN 1 # cannot be used with
                    MATCH ANY (a)-[*BFS]->(b) RETURN 1 # cannot be used with
                    MATCH (a)-[*WSHORTEST]->(b) RETURN 1 # needs a weight
                    MATCH (a)-[*WSHORTEST 2..3 (r, n | 1)]->(b) RETURN 1 # no lower bound
                    MATCH (a)-[*BFS (r, n | true) total]->(b) RETURN 1 # take a weight
                    CREATE ((a)-[:R]->(b))+ # cannot be used in CREATE
                    CREATE ((a)-[:R]->(b) WHERE a.x) # cannot be used in CREATE
                    MERGE ANY (a)-[:R]->(b) # cannot be used in MERGE
                    """)
    void refuses(String statement, String message) {
        WeftException failure = failure(() -> run(statement));
        assertThat(failure.code()).isEqualTo(ErrorCode.SYNTAX);
        assertThat(failure).hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            textBlock =
                    """
                    MATCH shortestPath(({id: 0})-[r]-({id: 2})) RETURN r.w # 4
                    MATCH p = shortestPath(({id: 0})-[r]-({id: 2})) WHERE r.w < 4 RETURN count(p) # 0
                    MATCH ()-[r {w: 2}]->() MATCH ANY (a)-[r]->()-->+(b {id: 0}) RETURN a.id # 1
                    MATCH (m {id: 2}) MATCH p = ANY SHORTEST ({id: 0})--+(m)--+({id: 1}) RETURN length(p) # 2
                    MATCH ANY ({id: 0})-[r]->+()-[s]->({id: 0}) RETURN size(r) * 10 + s.w # 24
                    MATCH p = ANY (a {id: 0})--+(a)--*(b) RETURN length(p) # 3
                    MATCH ANY (a:N) RETURN count(*) # 3
                    MATCH ({id: 0}) ((a)--(b)--(a))+ () RETURN count(*) # 0
                    MATCH ({id: 0}) ((a)-->(b))+ () ((c)-->(d) WHERE size(a) = 2)+ (e) RETURN e.id # 0
                    MATCH ({id: 0}) ((a)-->(b) WHERE EXISTS { (b)-->({id: 2}) })+ (e) RETURN e.id # 1
                    MATCH ({id: 0}) ((a)-->(b))+ (), ()-[{w: 2}]->() RETURN count(*) # 1
                    MATCH ({id: 0})-[*BFS]->(), ()-[{w: 2}]->() RETURN count(*) # 1
                    MATCH ()-[{w: 1}]->(b)-[*BFS]-(c) RETURN count(*) # 1
                    OPTIONAL MATCH ({id: 9}) ((a)-->(b))+ () RETURN count(a) # 0
                    MATCH (a:N) RETURN sum(COUNT { ALL SHORTEST (a)-->+(m)-->(b) }) # 6
                    MATCH ({id: 0})-[*WSHORTEST (r, n | n.cost) total]->({id: 2}) RETURN total # 13
                    MATCH ({id: 0})-[*WSHORTEST (r, n | r.w) (r, n | r.w > 1)]-(b) RETURN count(b) # 2
                    MATCH ({id: 0})-[*WSHORTEST (r, n | duration('PT1H') * r.w) t]-({id: 2}) RETURN t.hours # 3
                    """)
    void answers(String query, long expected) {
        run(TRIANGLE);
        assertThat(row(query)).containsExactly(expected);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            textBlock =
                    """
                    MATCH (:S)-[:A]->()-[:B*1..2]->(c)-[:A]->(d) WITH DISTINCT c, d RETURN count(*) # 0
                    MATCH (:S)-[:A]->()-[:B*1..2]->(c)-[:A]->() RETURN count(DISTINCT c) # 0
                    MATCH (:S)-[:A]->()-[:B*1..2]->(c)-[:A*1..2]->(d) RETURN count(DISTINCT d) # 0
                    MATCH (:S)-[:A]->()-[:B*1..2]->(c) MATCH (c)-[:A]->(d) RETURN count(DISTINCT d) # 20
                    """)
    void avoidsARelationshipFromBeforeAFrontier(String query, long expected) {
        run("UNWIND range(1, 20) AS i CREATE (s:S)-[:A]->()-[:B]->(s)");
        assertThat(row(query)).containsExactly(expected);
    }

    @Test
    void followsAChainThatIsTooLongForOneFrontier() {
        String hops = IntStream.range(0, 24).mapToObj("-[:T%d]->()"::formatted).collect(joining());
        run("UNWIND [1, 1, 2] AS i CREATE (:S)" + hops + "-[:R]->({i: i})");
        assertThat(number("MATCH (:S)" + hops + "-[:R]->(e) RETURN count(DISTINCT e.i)")).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            textBlock =
                    """
                    MATCH (a)-[*WSHORTEST (r, n | r.missing)]->(b) RETURN b # TYPE
                    MATCH (a)-[*ALLSHORTEST (r, n | 1 - r.w)]->(b) RETURN b # ARGUMENT
                    WITH null AS label MATCH (n:$(label)) RETURN n # TYPE
                    WITH ['R', null] AS types MATCH ()-[r:$any(types)]->() RETURN r # TYPE
                    """)
    void failsWhileRunning(String query, ErrorCode code) {
        run(TRIANGLE);
        assertThat(failure(() -> rows(query)).code()).isEqualTo(code);
    }

    /// A grid has far too many trails to list, and a node that hangs off it has no second one to its neighbour.
    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            textBlock =
                    """
                    SHORTEST 1 ({id: -1})--+() # 400
                    ANY ({id: 0})--+() # 401
                    SHORTEST 3 ({id: 0})--+({id: 399}) # 3
                    SHORTEST 5 ({id: 0})--+({id: 0}) # 5
                    SHORTEST 2 (a {id: -1})--+(a) # 0
                    ALL SHORTEST ({id: 0})--+({id: 42}) # 6
                    SHORTEST 1 ({id: 0})--+({id: 210})--+({id: 399}) # 1
                    SHORTEST 1 ({id: 399})--+({id: -1})--+({id: 20}) # 0
                    SHORTEST 2 GROUPS ({id: 0})--+({id: 1}) # 2
                    ({id: 0})-[*BFS]-() # 400
                    ({id: 0})-[*WSHORTEST (r, n | 1)]-() # 400
                    """)
    void selectsWithoutListingTrails(String pattern, long paths) {
        run("UNWIND range(-1, 399) AS id CREATE (:N {id: id})");
        run("MATCH (a:N), (b:N {id: a.id + 1}) WHERE a.id % 20 < 19 CREATE (a)-[:R]->(b)");
        run("MATCH (a:N), (b:N {id: a.id + 20}) WHERE a.id >= 0 CREATE (a)-[:R]->(b)");
        assertThat(number("MATCH " + pattern + " RETURN count(*)")).isEqualTo(paths);
    }
}
