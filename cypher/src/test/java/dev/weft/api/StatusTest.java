package dev.weft.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.Weft;
import dev.weft.engine.error.WeftException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

class StatusTest {
    @TempDir Path directory;

    @Test
    void countsWhatHasHappened() throws IOException {
        Files.writeString(directory.resolve("moons.csv"), "name\nIo\nEuropa\nTitan\n");
        try (Database graph =
                Weft.inMemory(Settings.defaults().withImportDirectory(directory).withMemoryLimit(1 << 26))) {
            graph.query("LOAD CSV WITH HEADERS FROM 'moons.csv' AS row CREATE (:Moon {name: row.name})-[:AT]->()");
            assertThatThrownBy(() -> graph.query("RETURN nothing")).isInstanceOf(WeftException.class);

            Status status = graph.status();
            assertThat(status.nodes()).isEqualTo(6);
            assertThat(status.relationships()).isEqualTo(3);
            assertThat(status.totals().commits()).isEqualTo(1);
            assertThat(status.totals().rollbacks()).isEqualTo(1);
            assertThat(status.totals().rowsImported()).isEqualTo(3);
            assertThat(status.memory().limit()).isEqualTo(1 << 26);
            assertThat(status.memory().byUse().get("records")).isPositive();
            assertThat(status.transactions()).isEmpty();
            assertThat(status.storage()).isNull();
        }
    }

    @Test
    void showsARunningImport() throws IOException {
        Files.writeString(directory.resolve("moons.csv"), "Io\nEuropa\n");
        String statement = "LOAD CSV FROM 'moons.csv' AS row RETURN row";
        try (Database graph = Weft.inMemory(Settings.defaults().withImportDirectory(directory));
                Transaction transaction = graph.begin()) {
            transaction.query(statement).next();

            Status.RunningTransaction running = graph.status().transactions().getFirst();
            assertThat(running.statement()).isEqualTo(statement);
            assertThat(running.progress().rows()).isEqualTo(2);
            assertThat(
                            graph.query("TERMINATE TRANSACTION $id", Map.of("id", running.id()))
                                    .single()
                                    .getString("message"))
                    .isEqualTo("Transaction terminated.");
        }
    }

    @Test
    void countsAConflict() {
        try (Database graph = Weft.inMemory();
                Transaction late = graph.begin()) {
            graph.query("CREATE ({n: 0})");
            late.query("MATCH (x) RETURN x").consume();
            graph.query("MATCH (x) SET x.n = 1");
            assertThatThrownBy(() -> late.query("MATCH (x) SET x.n = 2")).isInstanceOf(WeftException.class);
            assertThat(graph.status().totals().conflicts()).isEqualTo(1);
        }
    }

    @Test
    void followsTheLogAndItsSnapshots() {
        try (Database graph = Weft.open(directory)) {
            graph.query("UNWIND range(1, 1000) AS n CREATE ({n: n})");
            long logged = graph.status().storage().logBytes();
            graph.query("CREATE SNAPSHOT");

            Status status = graph.status();
            assertThat(status.storage().logBytes()).isLessThan(logged);
            assertThat(status.storage().snapshots()).isEqualTo(1);
            assertThat(status.storage().lastSnapshot()).isNotNull();
            assertThat(status.isHealthy()).isTrue();
        }
    }
}
