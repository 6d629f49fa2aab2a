package dev.weft.server.options;

import dev.weft.engine.file.Reasons;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;

/// Where a password comes from. No option takes one, because any user of the machine can list a process's arguments.
public final class Passwords {
    public static final String VARIABLE = "WEFT_PASSWORD";

    private Passwords() {}

    /// The first line of the file, as editors and `echo` end a file with a line break; without a file, the variable.
    public static @Nullable String read(@Nullable Path file, Map<String, String> variables) throws IOException {
        if (file == null) {
            return variables.get(VARIABLE);
        }
        try (var lines = Files.newBufferedReader(file)) {
            return Objects.requireNonNullElse(lines.readLine(), "");
        } catch (IOException failure) {
            throw new IOException("Cannot read the password file: " + Reasons.of(failure) + ".", failure);
        }
    }
}
