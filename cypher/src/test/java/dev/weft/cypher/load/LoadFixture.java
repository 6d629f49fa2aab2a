package dev.weft.cypher.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.weft.Weft;
import dev.weft.api.Database;
import dev.weft.api.Notification;
import dev.weft.api.Result;
import dev.weft.api.Settings;
import dev.weft.engine.error.WeftException;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/// A database for each test, with an import directory and three threads.
abstract class LoadFixture {
    @TempDir Path folder;
    Database database;

    @BeforeEach
    void open() {
        database = Weft.inMemory(Settings.defaults().withImportDirectory(folder).withThreads(3));
    }

    @AfterEach
    void close() {
        database.close();
    }

    void write(String name, String text) throws IOException {
        Files.writeString(folder.resolve(name), text);
    }

    List<List<Object>> rows(String statement) {
        return database.query(statement).rows();
    }

    /// The first column.
    List<Object> values(String statement) {
        return rows(statement).stream().map(List::getFirst).toList();
    }

    List<String> notices(String statement) {
        Result result = database.query(statement);
        result.rows();
        return result.consume().notifications().stream().map(Notification::description).toList();
    }

    String failure(String statement) {
        WeftException failure = catchThrowableOfType(WeftException.class, () -> rows(statement));
        assertThat(failure).as(statement).isNotNull();
        return failure.getMessage();
    }
}
