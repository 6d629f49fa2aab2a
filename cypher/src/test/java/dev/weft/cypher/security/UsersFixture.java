package dev.weft.cypher.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.weft.api.Client;
import dev.weft.api.Database;
import dev.weft.api.Settings;
import dev.weft.api.Transaction;
import dev.weft.api.TransactionOptions;
import dev.weft.cypher.session.Instance;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.file.PrivateFile;
import dev.weft.engine.graph.Graph;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/// A database whose hashes are quick, with the admin `neo4j`. Every user's password is [#PASSWORD].
@Timeout(60)
abstract class UsersFixture {
    static final String PASSWORD = "open sesame";
    static final InetSocketAddress HERE = new InetSocketAddress(InetAddress.getLoopbackAddress(), 1);

    @TempDir Path directory;
    Database database;
    Client admin;

    @BeforeEach
    void open() {
        open(null);
        database.users().setFirstPassword(PASSWORD);
        admin = logIn("neo4j");
    }

    void open(PrivateFile file) {
        if (database != null) {
            database.close();
        }
        database =
                new Instance(
                        new Graph(1 << 28, 1),
                        new UserStore(file, 1),
                        Settings.defaults().withImportDirectory(directory),
                        true,
                        List.of());
    }

    @AfterEach
    void close() {
        database.close();
    }

    Client logIn(String name) {
        return database.users().logIn(name, PASSWORD, HERE, "test");
    }

    /// With that role only.
    Client user(String name, String role) {
        run(admin, "CREATE USER " + name + " SET PASSWORD '" + PASSWORD + "' CHANGE NOT REQUIRED");
        run(admin, "REVOKE ROLE reader FROM " + name);
        if (role != null) {
            run(admin, "GRANT ROLE " + role + " TO " + name);
        }
        return logIn(name);
    }

    Transaction begin(Client client) {
        return database.begin(TransactionOptions.defaults().withClient(client));
    }

    /// The rows, as text.
    String run(Client client, String statement) {
        return database.query(statement, Map.of(), TransactionOptions.defaults().withClient(client)).rows().toString();
    }

    static WeftException assertFails(ErrorCode code, Runnable work) {
        WeftException failure = catchThrowableOfType(WeftException.class, work::run);
        assertThat(failure).isNotNull().extracting(WeftException::code).as("%s", failure).isEqualTo(code);
        return failure;
    }
}
