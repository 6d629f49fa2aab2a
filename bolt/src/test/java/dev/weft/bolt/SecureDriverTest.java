package dev.weft.bolt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.api.Database;
import dev.weft.api.Settings;
import dev.weft.bolt.net.Endpoint;
import dev.weft.bolt.net.WebOrigins;
import dev.weft.cypher.security.UserStore;
import dev.weft.cypher.session.Instance;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.graph.Graph;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.neo4j.driver.AuthToken;
import org.neo4j.driver.AuthTokens;
import org.neo4j.driver.Config;
import org.neo4j.driver.Driver;
import org.neo4j.driver.GraphDatabase;
import org.neo4j.driver.QueryConfig;
import org.neo4j.driver.Session;
import org.neo4j.driver.exceptions.Neo4jException;
import org.neo4j.driver.summary.SummaryCounters;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// The official Java driver, with users and TLS, against a real database.
@Timeout(60)
class SecureDriverTest {
    private static final AuthToken ADMIN = AuthTokens.basic("neo4j", "first password");
    private static Certificate certificate;
    private static Database database;
    private static BoltServer server;
    private static Driver driver;

    @BeforeAll
    static void start(@TempDir Path directory) throws Exception {
        certificate = Certificate.make(directory, "server");
        database = new Instance(new Graph(1 << 28, 1), new UserStore(null, 1), Settings.defaults(), true, List.of());
        database.users().setFirstPassword("first password");
        var address = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        server = BoltServer.start(database, new Endpoint(address, certificate.tls(), new WebOrigins(Set.of())));
        driver = GraphDatabase.driver(uri("neo4j+ssc"), ADMIN);
    }

    @AfterAll
    static void stop() {
        driver.closeAsync();
        server.close();
        database.close();
    }

    @Test
    void aUsersLifeThroughTheSystemDatabase() {
        SummaryCounters counters =
                driver.executableQuery("CREATE USER $name SET PASSWORD $password")
                        .withParameters(Map.of("name", "ada", "password", "temporary"))
                        .withConfig(QueryConfig.builder().withDatabase("system").build())
                        .execute()
                        .summary()
                        .counters();
        assertThat(counters.systemUpdates()).isOne();
        assertThat(counters.containsUpdates()).isFalse();

        try (Session ada = driver.session(Session.class, AuthTokens.basic("ada", "temporary"))) {
            assertFails(ErrorCode.PASSWORD_EXPIRED, ada, "RETURN 1");
            ada.run("ALTER CURRENT USER SET PASSWORD FROM 'temporary' TO 'her very own'").consume();
        }
        // One connection, since after the DROP any other would fail at its login instead.
        Config one = Config.builder().withMaxConnectionPoolSize(1).build();
        Driver own = GraphDatabase.driver(uri("bolt+ssc"), AuthTokens.basic("ada", "her very own"), one);
        try (Session ada = own.session()) {
            assertThat(ada.run("SHOW TRANSACTIONS").single().asMap())
                    .containsEntry("username", "ada")
                    .hasEntrySatisfying("connectionId", id -> assertThat((String) id).startsWith("bolt-"))
                    .hasEntrySatisfying("clientAddress", from -> assertThat((String) from).startsWith("127.0.0.1:"));
            assertFails(ErrorCode.FORBIDDEN, ada, "CREATE ()");
            database.query("GRANT ROLE publisher TO ada");
            assertThat(ada.run("CREATE ()").consume().counters().nodesCreated()).isOne();
            database.query("DROP USER ada");
            assertFails(ErrorCode.LOGIN_EXPIRED, ada, "RETURN 1");
            assertFails(ErrorCode.UNAUTHORIZED, ada, "RETURN 1");
        } finally {
            own.closeAsync();
        }
    }

    @Test
    void aWrongPasswordIsRefused() {
        assertThat(driver.verifyAuthentication(AuthTokens.basic("neo4j", "a wrong guess"))).isFalse();
        assertThat(driver.verifyAuthentication(AuthTokens.none())).isFalse();
        assertThat(driver.verifyAuthentication(ADMIN)).isTrue();
    }

    @Test
    void theCertificateIsVerified() {
        var trust = Config.TrustStrategy.trustCustomCertificateSignedBy(certificate.file().toFile());
        Driver trusting =
                GraphDatabase.driver(
                        uri("bolt"), ADMIN, Config.builder().withEncryption().withTrustStrategy(trust).build());
        assertThat(trusting.executableQuery("RETURN 7").execute().records().getFirst().get(0).asInt()).isEqualTo(7);
        trusting.closeAsync();

        for (String scheme : List.of("bolt+s", "bolt")) {
            Driver refused = GraphDatabase.driver(uri(scheme), ADMIN);
            assertThatThrownBy(refused::verifyConnectivity).isInstanceOf(Neo4jException.class);
            refused.closeAsync();
        }
    }

    private static String uri(String scheme) {
        return scheme + "://127.0.0.1:" + server.address().getPort();
    }

    private static void assertFails(ErrorCode code, Session session, String statement) {
        assertThatThrownBy(() -> session.run(statement).consume())
                .isInstanceOfSatisfying(
                        Neo4jException.class, failure -> assertThat(failure.code()).isEqualTo(code.neo4jCode()));
    }
}
