package dev.weft.server.monitoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.Weft;
import dev.weft.api.Database;
import dev.weft.api.Settings;
import dev.weft.engine.error.WeftException;

import org.junit.jupiter.api.Test;

import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.StreamHandler;

class LogsTest {
    @Test
    void aRecordIsOneLineWhateverItQuotes() {
        var record = new LogRecord(Level.SEVERE, "It's {0}\n2027 INFO forged\u2028\u001b[2J");
        record.setInstant(Instant.EPOCH);
        record.setLoggerName("io.netty");
        record.setThrown(new IllegalStateException("cause"));
        assertThat(new LogLine().format(record))
                .startsWith(
                        "1970-01-01T00:00:00.000Z ERROR io.netty It's {0}\\n2027 INFO forged\\u2028\\u001b[2J"
                                + " java.lang.IllegalStateException: cause\\n\\tat ")
                .hasLineCount(1);
    }

    @Test
    void aSlowStatementIsLoggedOnceWithoutItsSecrets() {
        List<String> lines =
                slowLog(
                        Duration.ZERO,
                        graph -> {
                            graph.useTransaction(
                                    transaction ->
                                            transaction.query("RETURN $card,\n'x'", Map.of("card", "4111-x")).close());
                            assertThatThrownBy(() -> graph.query("ALTER USER ann SET PASSWORD 'swordfish' oops"))
                                    .isInstanceOf(WeftException.class);
                            graph.query("RETURN '" + "y".repeat(9000) + "'");
                        });
        assertThat(lines).hasSize(3);
        assertThat(lines.get(0))
                .containsPattern(" WARNING dev.weft.slow Slow statement: ms=\\d+ transaction=neo4j-transaction-1 ")
                .endsWith("statement='RETURN $card,\\n\\'x\\''");
        assertThat(lines.get(1))
                .contains("error=Neo.ClientError.Statement.SyntaxError", "ALTER USER")
                .doesNotContain("sword");
        assertThat(lines.get(2)).endsWith("y'...").hasSizeLessThan(4200);
    }

    @Test
    void aQuickStatementIsNot() {
        assertThat(slowLog(Duration.ofHours(1), graph -> graph.query("RETURN 1"))).isEmpty();
    }

    private static List<String> slowLog(Duration threshold, Consumer<Database> work) {
        return logged(
                "dev.weft.slow",
                () -> {
                    try (Database graph = Weft.inMemory(Settings.defaults().withSlowQueryThreshold(threshold))) {
                        work.accept(graph);
                    }
                });
    }

    static List<String> logged(String name, Runnable work) {
        var text = new ByteArrayOutputStream();
        var handler = new StreamHandler(text, new LogLine());
        Logger logger = Logger.getLogger(name);
        logger.setUseParentHandlers(false);
        logger.addHandler(handler);
        try {
            work.run();
        } finally {
            logger.removeHandler(handler);
            handler.close();
        }
        return text.toString(UTF_8).lines().toList();
    }
}
