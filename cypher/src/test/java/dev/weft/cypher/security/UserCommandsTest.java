package dev.weft.cypher.security;

import static org.assertj.core.api.Assertions.assertThat;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.Weft;
import dev.weft.api.Client;
import dev.weft.api.Counter;
import dev.weft.api.Settings;
import dev.weft.api.Summary;
import dev.weft.api.Transaction;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.file.LocalDisk;
import dev.weft.engine.file.PrivateFile;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;

class UserCommandsTest extends UsersFixture {
    private static final String OTHERS = "SHOW USERS WHERE user <> 'neo4j'";

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
        CREATE USER ada IF NOT EXISTS SET PASSWORD $p                             | 0 | [[ada, [reader, PUBLIC], false, false, null]]
        CREATE OR REPLACE USER ada SET PLAINTEXT PASSWORD $p SET STATUS SUSPENDED | 2 | [[ada, [reader, PUBLIC], true, true, null]]
        USE system ALTER USER $name SET PASSWORD CHANGE REQUIRED;                 | 1 | [[ada, [reader, PUBLIC], true, false, null]]
        alter user `ada` if exists set status suspended set password $p           | 1 | [[ada, [reader, PUBLIC], false, true, null]]
        ALTER USER bob IF EXISTS SET STATUS ACTIVE                                | 0 | [[ada, [reader, PUBLIC], false, false, null]]
        RENAME USER ada TO `a.b@example.org`                                      | 1 | [[a.b@example.org, [reader, PUBLIC], false, false, null]]
        GRANT ROLES reader, architect, editor TO $name                            | 2 | [[ada, [architect, editor, reader, PUBLIC], false, false, null]]
        REVOKE ROLE reader FROM ada, neo4j                                        | 1 | [[ada, [PUBLIC], false, false, null]]
        DROP USER ada                                                             | 1 | []
        DROP USER bob IF EXISTS                                                   | 0 | [[ada, [reader, PUBLIC], false, false, null]]
        EXPLAIN DROP USER ada                                                     | 0 | [[ada, [reader, PUBLIC], false, false, null]]
        """)
    void commandsChangeAndCount(String command, long updates, String users) {
        user("ada", "reader");
        Summary summary = database.query(command, Map.of("name", "ada", "p", "another one")).consume();
        assertThat(summary.count(Counter.SYSTEM_UPDATES)).isEqualTo(updates);
        assertThat(run(admin, OTHERS)).isEqualTo(users);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
        CREATE USER neo4j SET PASSWORD 'long enough'                         | ARGUMENT    | User already exists
        CREATE USER bob SET PASSWORD 'short'                                 | ARGUMENT    | at least 8 characters
        CREATE USER `a b` SET PASSWORD 'long enough'                         | ARGUMENT    | A user's name is
        CREATE USER bob SET PASSWORD $p                                      | PARAMETER_MISSING | p
        CREATE USER bob SET STATUS ACTIVE                                    | SYNTAX      | expected SET PASSWORD and a password
        CREATE USER bob SET PASSWORD 12345678                                | SYNTAX      | a password in quotes
        CREATE OR REPLACE USER bob IF NOT EXISTS SET PASSWORD 'long enough'  | SYNTAX      | not both
        ALTER USER neo4j SET STATUS ACTIVE SET STATUS ACTIVE                 | SYNTAX      | at most once
        DROP USER bob NOW                                                    | SYNTAX      | the end of the statement
        ALTER USER neo4j SET HOME DATABASE neo4j                             | UNSUPPORTED | not supported
        CREATE ROLE auditor                                                  | UNSUPPORTED | built-in roles
        DROP USER bob                                                        | ARGUMENT    | User does not exist
        DROP USER neo4j                                                      | ARGUMENT    | Deleting yourself
        ALTER USER neo4j SET STATUS SUSPENDED                                | ARGUMENT    | your own activation status
        RENAME USER neo4j TO neo4j                                           | ARGUMENT    | already exists
        GRANT ROLE root TO neo4j                                             | ARGUMENT    | Only these roles
        ALTER CURRENT USER SET PASSWORD FROM 'a guess' TO 'long enough'      | ARGUMENT    | Invalid principal or credentials
        ALTER CURRENT USER SET PASSWORD FROM 'open sesame' TO 'open sesame'  | ARGUMENT    | cannot be the same
        """)
    void mistakesAreNamed(String command, ErrorCode code, String message) {
        assertThat(assertFails(code, () -> run(admin, command))).hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "DROP USER neo4j",
                "REVOKE ROLE admin FROM neo4j",
                "ALTER USER neo4j SET STATUS SUSPENDED",
                "CREATE OR REPLACE USER neo4j SET PASSWORD 'long enough'"
            })
    void notEvenTheOwnerRemovesTheLastAdmin(String command) {
        assertThat(assertFails(ErrorCode.ARGUMENT, () -> database.query(command)))
                .hasMessageContaining("no active user with the role admin");
    }

    @Test
    void twoAdminsCannotEachStepDown() {
        Transaction first = begin(user("ada", "admin"));
        Transaction second = begin(admin);
        first.query("REVOKE ROLE admin FROM ada");
        second.query("REVOKE ROLE admin FROM neo4j");
        first.commit();
        assertFails(ErrorCode.ARGUMENT, second::commit);
        assertThat(run(admin, "SHOW POPULATED ROLES WITH USERS"))
                .isEqualTo("[[PUBLIC, ada], [PUBLIC, neo4j], [admin, neo4j]]");
        assertThat(run(admin, "SHOW ROLES"))
                .isEqualTo("[[PUBLIC], [admin], [architect], [editor], [publisher], [reader]]");
    }

    @Test
    void changesWaitForTheCommitAndStayApartFromTheGraphs() {
        try (Transaction transaction = begin(admin)) {
            transaction.query("CREATE USER ada SET PASSWORD 'long enough'");
            assertThat(transaction.query(OTHERS).rows()).hasSize(1);
            assertThat(run(admin, OTHERS)).isEqualTo("[]");
            assertFails(ErrorCode.MIXED_TRANSACTION, () -> transaction.query("CREATE ()"));
        }
        try (Transaction transaction = begin(admin)) {
            transaction.query("CREATE ()");
            assertFails(ErrorCode.MIXED_TRANSACTION, () -> transaction.query("DROP USER ada IF EXISTS"));
        }
        assertThat(run(admin, OTHERS)).isEqualTo("[]");
    }

    @Test
    void theFirstUserIsAnAdminAndEndsOpenAccess() {
        open(null);
        Client anyone = database.users().logIn("whoever", null, HERE, "test");
        assertThat(run(anyone, "SHOW CURRENT USER")).isEqualTo("[]");
        run(anyone, "CREATE USER ada SET PASSWORD '" + PASSWORD + "' CHANGE NOT REQUIRED");
        assertFails(ErrorCode.LOGIN_EXPIRED, () -> run(anyone, "RETURN 1"));
        assertThat(run(logIn("ada"), "CALL dbms.showCurrentUser()")).isEqualTo("[[ada, [admin, PUBLIC], []]]");
        assertThat(database.users().setFirstPassword("comes too late")).isFalse();
    }

    @Test
    void usersAreKeptPrivatelyBackedUpAndChecked() throws IOException {
        Path data = directory.resolve("data");
        Path copy = directory.resolve("copy");
        Weft.open(data).close();
        open(PrivateFile.users(new LocalDisk(data)));
        database.users().setFirstPassword(PASSWORD);
        admin = logIn("neo4j");
        user("ada", null);
        run(admin, "CREATE USER bob SET PASSWORD '" + PASSWORD + "' SET STATUS SUSPENDED");
        String users = run(admin, "SHOW USERS");

        Weft.backUp(data, copy);
        database.close();
        database = Weft.open(copy);
        assertThat(run(logIn("neo4j"), "SHOW USERS")).isEqualTo(users);
        Path file = copy.resolve("weft.users");
        for (Path secret : List.of(file, data.resolve("log-000001.weft"), data.resolve("snapshot-000001.weft"))) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(secret))).isEqualTo("rw-------");
        }
        for (Path made : List.of(data, copy)) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(made))).isEqualTo("rwx------");
        }
        assertThat(new String(Files.readAllBytes(file), UTF_8)).doesNotContain(PASSWORD);

        // An empty file must not pass for a database without users.
        Files.write(data.resolve("weft.users"), new byte[0]);
        assertFails(ErrorCode.STORAGE_DAMAGED, () -> Weft.open(data));
        assertFails(ErrorCode.STORAGE_DAMAGED, () -> Weft.check(data, Settings.defaults()));
    }
}
