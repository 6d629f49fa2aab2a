package dev.weft.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.Weft;
import dev.weft.api.Database;
import dev.weft.api.Settings;
import dev.weft.bolt.BoltServer;
import dev.weft.bolt.net.Endpoint;
import dev.weft.bolt.net.Tls;
import dev.weft.bolt.net.WebOrigins;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import java.util.Map;
import java.util.Set;

/// `query` and `shell` with `--uri`.
@Timeout(25)
class RemoteTest {
    private static final String EVERY_KIND =
            """
            CREATE CONSTRAINT FOR (n:A) REQUIRE n.zeta IS UNIQUE;
            CREATE p = (a:B:A {zeta: 1, alpha: [1.5, 2.0], mid: 'é😀'})<-[r:`R 1` {y: date('2020-02-29'), b: true}]-(:C)
            RETURN p, a, r, [a, {z: r, a: null, q: 1, bb: 2}] AS nested;
            :param v => [duration('P1M2DT-3.5S'), point({x: 1, y: 2}), point({longitude: 1, latitude: 2, height: 3}), {k: null}]
            RETURN $v AS v, time('10:00+02:00') AS t, localtime('10:00') AS l, localdatetime('2020-01-01T00:00') AS d,
                   datetime('2020-01-01T00:00+01:00') AS o, datetime('2020-06-01T00:00[Europe/Paris]') AS z, 0.0 / 0 AS nan;
            MATCH (n:Nope) RETURN n;
            EXPLAIN MATCH (a:A)-->(b) RETURN b;
            UNWIND range(1, 2500) AS i RETURN i;
            :begin
            MATCH (n) DETACH DELETE n;
            :rollback
            :begin
            MATCH (n:A) REMOVE n:B;
            :commit
            MATCH (n:A) RETURN labels(n);
            RETURN 1 +
            """;

    @TempDir Path scratch;
    private Database database;
    private BoltServer server;

    @BeforeEach
    void serve() throws IOException {
        database = Weft.inMemory(Settings.defaults().withImportDirectory(scratch));
        server = BoltServer.start(database, new Endpoint(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0)));
    }

    @AfterEach
    void stop() {
        server.close();
        database.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"--format=table", "--format=csv", "--format=json"})
    void itPrintsWhatTheEmbeddedFormPrints(String format) {
        Run embedded = Run.piped(EVERY_KIND, "query", format);
        assertThat(embedded.messages()).contains("warning: ", "Committed.", "(line 17) failed");
        assertThat(Run.piped(EVERY_KIND, "query", format, uri("neo4j"))).isEqualTo(embedded);
    }

    @Test
    void aLoadShowsItsProgressAndCanBeCancelled() throws IOException {
        Files.writeString(scratch.resolve("slow.csv"), "1000000\n".repeat(2000));
        var shell = new Typist(80, Map.of(), "shell", "--history=off", uri("bolt"));
        assertThat(shell.enter("PROFILE UNWIND range(1, 77) AS i RETURN count(i);"))
                .containsPattern("Unwind.*│ +77 │ +\\d+\\.\\d\\d │");
        assertThat(shell.enter(ShellTest.ENDLESS.replace("max(a + b)", "b"))).contains("Only the first 100 rows");
        shell.start("LOAD CSV FROM 'slow.csv' AS row CREATE () WITH row " + ShellTest.ENDLESS);
        shell.await("rows/s");
        assertThat(shell.interrupt()).contains("Terminated");
        assertThat(shell.enter("MATCH (n) RETURN count(n) AS n;")).contains("│ 0 │");
        shell.leave();
    }

    @Test
    void aLostConnectionIsExplainedAndMadeAgain() throws IOException {
        var options = new Endpoint(server.address());
        var shell = new Typist(200, Map.of(), "shell", "--history=off", uri("bolt"));
        shell.enter(":begin");
        shell.enter("CREATE ();");
        server.close();
        assertThat(shell.enter("CREATE ();")).contains("was lost", "The transaction was rolled back");
        shell.enter(":rollback");
        assertThat(shell.enter("RETURN 1;")).contains("Cannot connect");
        assertThat(shell.enter(":begin")).contains("Cannot connect");
        server = BoltServer.start(database, options);
        assertThat(shell.enter("CREATE ();")).contains("Not run");
        shell.enter(":rollback");
        assertThat(shell.enter("MATCH (n) RETURN count(n) AS n;")).contains("│ 0 │");
        shell.leave();
    }

    @Test
    void thePasswordComesFromAVariableAFileOrAPrompt() throws IOException {
        String password = "open \\sesame!";
        database.users().setFirstPassword(password);
        Path file = Files.writeString(scratch.resolve("password"), password + "\n");
        assertThat(Run.piped("RETURN 1", "query", uri("bolt")).messages()).contains("wants a password");
        assertThat(Run.of(Map.of("WEFT_PASSWORD", password), "RETURN 1", "query", uri("bolt")).exit()).isZero();
        assertThat(Run.piped("RETURN 1", "query", uri("bolt"), "--password-file=" + file).exit()).isZero();

        assertThat(Run.of(Map.of("WEFT_PASSWORD", "wrong"), "RETURN 1", "query", uri("bolt")).messages())
                .contains("refused the login of neo4j");

        var shell = new Typist("Password of neo4j: ", 80, Map.of(), "shell", "--history=off", uri("bolt"));
        shell.type(password + "\r");
        assertThat(shell.await("weft>")).contains(" as neo4j").doesNotContain("sesame");
        shell.leave();

        var unwilling = new Typist("Password of neo4j: ", 80, Map.of(), "shell", "--history=off", uri("bolt"));
        unwilling.type("open" + Typist.CTRL_C);
        assertThat(unwilling.await("wants a password")).doesNotContain("open");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aDumbTerminalShowsNoPassword() throws IOException {
        database.users().setFirstPassword("open sesame");
        Typist.inRealTerminal(
                "dumb",
                "query " + uri("bolt") + " 'RETURN 6 * 7'",
                query -> {
                    query.await("Password of neo4j: ");
                    query.type("open sesamx\u007Fe\r");
                    assertThat(query.await("| 42")).doesNotContain("sesam", "Password");
                });
    }

    @Test
    void laterConnectionsUseAChangedPassword() {
        database.users().setFirstPassword("the first");
        String script =
                """
                ALTER CURRENT USER SET PASSWORD FROM 'the first' TO 'the second';
                :begin
                :param needsAnotherConnection => 1
                :commit
                """;
        Run run = Run.of(Map.of("WEFT_PASSWORD", "the first"), script, "query", uri("bolt"));
        assertThat(run.messages()).contains("system updates: 1", "Committed.");
    }

    @Test
    void theServerShowsNoTextOfAParameter() {
        String script =
                """
                :param pw => 'hunter' + "\\u0032"
                :param seen => $pw = 'hunter2'
                SHOW TRANSACTIONS YIELD parameters RETURN parameters.pw AS pw, $seen AS seen
                """;
        assertThat(Run.piped(script, "query", "--format=csv", uri("bolt")).out()).isEqualTo("pw,seen\n******,true\n");
    }

    @Test
    void tlsChecksTheCertificateUnlessToldNotTo() throws IOException, InterruptedException, GeneralSecurityException {
        assertThat(Run.piped("RETURN 1", "query", uri("bolt+ssc")).messages()).contains("use bolt://");
        Path store = scratch.resolve("keys.p12");
        String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        String options =
                " -J-XX:TieredStopAtLevel=1 -genkeypair -keyalg EC -alias a -dname CN=a -ext san=ip:127.0.0.1 -storepass secret -keystore ";
        assertThat(new ProcessBuilder((keytool + options + store).split(" ")).start().waitFor()).isZero();
        KeyStore keys = KeyStore.getInstance(store.toFile(), "secret".toCharArray());
        Path certificate = pem("CERTIFICATE", keys.getCertificate("a").getEncoded());
        Tls tls = Tls.fromPem(certificate, pem("PRIVATE KEY", keys.getKey("a", "secret".toCharArray()).getEncoded()));
        server.close();
        server = BoltServer.start(database, new Endpoint(server.address(), tls, new WebOrigins(Set.of())));

        assertThat(Run.piped("RETURN 1", "query", uri("bolt")).messages())
                .contains("use bolt+s://")
                .doesNotContain("Neo4j");
        assertThat(Run.piped("RETURN 1", "query", uri("bolt+s")).messages()).contains("not trusted");
        assertThat(Run.piped("RETURN 1", "query", uri("bolt+s"), "--tls-ca=" + certificate).exit()).isZero();
        assertThat(Run.piped("RETURN 1", "query", uri("neo4j+ssc")).exit()).isZero();
        assertThat(Run.piped("RETURN 1", "query", uri("bolt+s"), "--tls-ca=" + scratch.resolve("none")).messages())
                .contains("Cannot use the certificates");
    }

    @Test
    void theCommandLineGoesBeforeTheEnvironment() {
        database.query("CREATE ()");
        Map<String, String> both =
                Map.of(
                        "WEFT_URI",
                        uri("bolt").substring("--uri=".length()),
                        "WEFT_DATA",
                        scratch.toString(),
                        "WEFT_FORMAT",
                        "csv");
        String count = "MATCH (n) RETURN count(n) AS n";
        assertThat(Run.of(both, count, "query").out()).isEqualTo("n\n1\n");
        assertThat(Run.of(both, count, "query", "--data=" + scratch).out()).isEqualTo("n\n0\n");
    }

    @ParameterizedTest
    @CsvSource({
        "URI --data graph, --data is for a database in this process",
        "URI --tls-ca ca.pem, needs bolt+s://",
        "--data=, it is empty",
        "--user ann, --user is for a server",
        "--uri localhost:7687, such as bolt://localhost:7687",
        "--uri bolt://ann:hunter2@localhost, --user",
        "URI --password=hunter2, WEFT_PASSWORD",
        "URI --password hunter2, WEFT_PASSWORD"
    })
    void wrongUsageIsExplained(String options, String words) {
        Run run = Run.piped("RETURN 1", ("query " + options.replace("URI", uri("bolt"))).split(" "));
        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.messages()).contains(words).doesNotContain("hunter2");
    }

    private String uri(String scheme) {
        return "--uri=" + scheme + "://127.0.0.1:" + server.address().getPort();
    }

    private Path pem(String kind, byte[] bytes) throws IOException {
        return Files.writeString(
                scratch.resolve(kind),
                "-----BEGIN %s-----\n%s\n-----END %1$s-----\n"
                        .formatted(kind, Base64.getMimeEncoder().encodeToString(bytes)));
    }
}
