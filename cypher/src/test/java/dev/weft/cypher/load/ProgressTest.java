package dev.weft.cypher.load;

import static org.assertj.core.api.Assertions.assertThat;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.api.Result;
import dev.weft.api.Transaction;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.zip.GZIPOutputStream;

class ProgressTest extends LoadFixture {
    private static final int ROWS = 400_000;
    private static final String SHOW = "SHOW TRANSACTIONS YIELD progress WHERE progress IS NOT NULL RETURN progress";

    /// The reader stops halfway, inside a transaction that has changed the schema.
    @ParameterizedTest
    @ValueSource(strings = {"plain", "packed"})
    void anotherThreadSeesHowFarALoadHasGot(String name) throws IOException {
        String text = new Random(1).ints(ROWS).mapToObj(number -> number + "\n").collect(Collectors.joining());
        write("plain", text);
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(folder.resolve("packed")))) {
            out.write(text.getBytes(UTF_8));
        }
        try (Transaction transaction = database.begin()) {
            transaction.query("CREATE CONSTRAINT FOR (n:N) REQUIRE n.id IS UNIQUE").consume();
            Result result = transaction.query("LOAD CSV FROM $name AS row RETURN linenumber()", Map.of("name", name));
            for (int row = 0; row < ROWS / 2; row++) {
                result.next();
            }
            Map<?, ?> progress = (Map<?, ?>) CompletableFuture.supplyAsync(() -> values(SHOW)).join().getFirst();
            assertThat(progress.get("file")).isEqualTo(name);
            assertThat((Long) progress.get("rows")).isBetween(ROWS / 2L, ROWS * 6L / 10);
            assertThat((Double) progress.get("fraction")).isBetween(0.45, 0.7);
            result.consume();
            assertThat(values(SHOW)).isEmpty();
        }
    }
}
