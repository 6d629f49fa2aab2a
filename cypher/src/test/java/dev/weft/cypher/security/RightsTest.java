package dev.weft.cypher.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.api.Client;
import dev.weft.api.Result;
import dev.weft.api.Transaction;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

class RightsTest extends UsersFixture {
    private static final List<String> WEAKEST_FIRST = Arrays.asList(null, "reader", "publisher", "architect", "admin");

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
                  | SHOW CURRENT USER
        reader    | SHOW CURRENT USER YIELD user RETURN COUNT { MATCH () }
        reader    | MATCH (n) RETURN n
        reader    | EXPLAIN CREATE ()
        reader    | CALL db.labels()
        reader    | SHOW INDEXES
        reader    | CALL apoc.when(true, 'MATCH (n) RETURN n')
        reader    | CALL tx.setMetaData({job: 1})
        publisher | CALL apoc.do.when(false, 'CREATE ()', '')
        publisher | CALL apoc.case([true, 'LOAD CSV FROM $url AS row RETURN row'], '', {url: 'file:///a.csv'})
        admin     | CALL apoc.when(true, 'CALL db.clearQueryCaches()')
        publisher | PROFILE CREATE ()
        publisher | UNWIND [1] AS i CALL { MERGE (:A) } IN TRANSACTIONS
        publisher | LOAD CSV FROM 'file:///a.csv' AS row RETURN row
        publisher | RETURN EXISTS { LOAD CSV FROM 'file:///a.csv' AS row RETURN row }
        publisher | CALL apoc.create.node(['A'], {})
        publisher | CALL apoc.periodic.iterate('RETURN 1 AS i', 'CREATE ()', {})
        publisher | CALL { MATCH (a:A) WITH collect(a) AS all WHERE all <> [] CALL apoc.refactor.mergeNodes(all) YIELD node RETURN node } RETURN 1
        architect | CALL db.index.vector.createNodeIndex('v' + randomUUID(), randomUUID(), 'p', 2, 'cosine')
        architect | CALL apoc.schema.assert({}, {})
        architect | CREATE INDEX IF NOT EXISTS FOR (n:A) ON (n.a)
        admin     | STORAGE MODE IN_MEMORY_TRANSACTIONAL
        admin     | FREE MEMORY
        admin     | SHOW USERS
        admin     | SHOW ROLES
        admin     | GRANT ROLE admin TO u1
        """)
    void eachStatementNeedsItsRole(String weakest, String statement) throws IOException {
        Files.writeString(directory.resolve("a.csv"), "1\n");
        for (int rank = 0; rank < WEAKEST_FIRST.size(); rank++) {
            Client client = user("u" + rank, WEAKEST_FIRST.get(rank));
            if (rank < WEAKEST_FIRST.indexOf(weakest)) {
                assertFails(ErrorCode.FORBIDDEN, () -> run(client, statement));
            } else {
                run(client, statement);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "DROP USER ada, LOGIN_EXPIRED",
        "ALTER USER ada SET STATUS SUSPENDED, LOGIN_EXPIRED",
        "CREATE OR REPLACE USER ada SET PASSWORD \"open sesame\" CHANGE NOT REQUIRED, LOGIN_EXPIRED",
        "ALTER USER ada SET PASSWORD \"a new password\", LOGIN_EXPIRED",
        "ALTER USER ada SET PASSWORD CHANGE REQUIRED, PASSWORD_EXPIRED",
        "REVOKE ROLE publisher FROM ada, FORBIDDEN"
    })
    void aLostRightEndsWhatIsUnderWay(String command, ErrorCode code) {
        Client ada = user("ada", "publisher");
        Transaction writing = begin(ada);
        writing.query("CREATE ()");
        Result endless = begin(ada).query("UNWIND range(1, 1000000000000) AS i RETURN i");

        run(admin, command);
        assertThatThrownBy(writing::commit).isInstanceOf(WeftException.class);
        assertFails(code, () -> run(ada, "RETURN 1"));
        assertFails(
                ErrorCode.TERMINATED,
                () -> {
                    while (endless.next()) {
                        Thread.onSpinWait();
                    }
                });
        assertThat(run(admin, "MATCH (n) RETURN count(n)")).isEqualTo("[[0]]");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "GRANT ROLE admin TO ada",
                "CREATE INDEX FOR (n:A) ON (n.a)",
                "CALL db.index.vector.createNodeIndex('v', 'A', 'p', 2, 'cosine')",
                "SHOW USERS"
            })
    void aProcedureLendsNoRightToTheStatementsThatItRuns(String statement) {
        Client ada = user("ada", "publisher");
        String call = "CALL apoc.periodic.iterate(\"%s\", \"%s\", {})";
        assertThatThrownBy(() -> run(ada, call.formatted(statement, "RETURN 1"))).isInstanceOf(WeftException.class);
        assertThatThrownBy(() -> run(ada, call.formatted("RETURN 1 AS i", statement)))
                .isInstanceOf(WeftException.class);
    }

    @Test
    void aLoginFollowsARenameButDoesNotOutliveASuspension() {
        Client ada = user("ada", "reader");
        run(admin, "RENAME USER ada TO eve");
        user("ada", "admin");
        assertThat(run(ada, "SHOW CURRENT USER YIELD user, roles")).isEqualTo("[[eve, [reader, PUBLIC]]]");

        run(admin, "ALTER USER eve SET STATUS SUSPENDED");
        assertFails(ErrorCode.UNAUTHORIZED, () -> logIn("eve"));
        run(admin, "ALTER USER eve SET STATUS ACTIVE");
        assertFails(ErrorCode.LOGIN_EXPIRED, ada::requireLoggedIn);
        assertThat(logIn("eve").userName()).isEqualTo("eve");
    }

    @Test
    void aPendingPasswordDoesNotUndoAnAdminsReset() {
        Transaction pending = begin(user("ada", "reader"));
        pending.query("ALTER CURRENT USER SET PASSWORD FROM 'open sesame' TO 'from a thief'");
        run(admin, "ALTER USER ada SET PASSWORD 'from the admin'");
        assertThatThrownBy(pending::commit).isInstanceOf(WeftException.class);
        assertFails(ErrorCode.UNAUTHORIZED, () -> logIn("ada"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"CURRENT USER SET PASSWORD FROM 'open sesame' TO", "USER neo4j SET PASSWORD"})
    void aNewPasswordEndsEveryLoginButTheOneThatSetIt(String command) {
        Client thief = logIn("neo4j");
        run(admin, "ALTER " + command + " 'a new password'");
        assertThat(run(admin, "RETURN 1")).isEqualTo("[[1]]");
        assertFails(ErrorCode.LOGIN_EXPIRED, () -> run(thief, "RETURN 1"));
    }

    @Test
    void onlyAnAdminSeesAndStopsOthersTransactions() {
        Client ada = user("ada", "architect");
        Client bob = user("bob", "reader");
        Transaction open = begin(bob);
        String bobs = "SHOW TRANSACTIONS YIELD username, transactionId WHERE username = 'bob' RETURN transactionId";
        String terminate =
                "TERMINATE TRANSACTION '"
                        + database.query(bobs).rows().getFirst().getFirst()
                        + "' YIELD username, message";

        assertThat(run(ada, bobs)).isEqualTo("[]");
        assertThat(run(ada, terminate)).isEqualTo("[[null, Transaction not found.]]");
        assertThat(run(logIn("bob"), "SHOW TRANSACTIONS YIELD username")).isEqualTo("[[bob], [bob]]");
        assertThat(run(admin, terminate)).isEqualTo("[[bob, Transaction terminated.]]");
        assertFails(ErrorCode.TERMINATED, () -> open.query("RETURN 1"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"ALTER USER neo4j SET PASSWORD 'a secret one'", "ALTER USER neo4j SET PASSWORD $p"})
    void theListOfTransactionsShowsNoPassword(String command) {
        try (Transaction transaction = begin(admin)) {
            var _ = transaction.query(command, Map.of("p", "a secret one"));
            assertThat(run(admin, "SHOW TRANSACTIONS YIELD *"))
                    .contains("ALTER USER neo4j SET PASSWORD")
                    .doesNotContain("secret");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE USER ada SET PASSWORD 'a secret one'",
                "LOAD CSV FROM 'https://me:secret@example.org/a?key=secret' AS row RETURN row"
            })
    void aPlanShowsNoSecret(String statement) {
        assertThat(database.query("EXPLAIN " + statement).consume().plan()).asString().doesNotContain("secret");
    }

    @Test
    void onlyAnAdministratorSeesTheServersPaths() {
        for (String statement :
                List.of("SHOW SETTINGS 'server.directories.import'", "CALL dbms.listConfig('directories')")) {
            assertThat(run(user("u" + statement.length(), "architect"), statement)).isEqualTo("[]");
            assertThat(run(admin, statement)).contains("server.directories.import");
        }
    }
}
