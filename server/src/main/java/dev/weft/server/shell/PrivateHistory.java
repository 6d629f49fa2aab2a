package dev.weft.server.shell;

import dev.weft.cypher.syntax.Secrets;
import dev.weft.engine.file.Reasons;

import org.jline.reader.LineReader;
import org.jline.reader.impl.history.DefaultHistory;
import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.Set;
import java.util.function.Consumer;

/// Recalls this session's input as it was typed, and keeps it without its secrets in a file that only the user can
/// read.
final class PrivateHistory extends DefaultHistory {
    static final int ENTRIES = 1000;

    /// A pasted script is not worth recalling.
    private static final int LONGEST_KEPT = 20_000;

    private final Consumer<String> warnings;
    private @Nullable LineReader reader;
    private @Nullable Path file;

    PrivateHistory(Consumer<String> warnings) {
        this.warnings = warnings;
    }

    /// JLine is not told of the file, or it would write every entry there itself.
    void keepIn(Path path, LineReader lineReader) {
        attach(lineReader);
        reader = lineReader;
        file = path;
        try {
            var ownerOnly = PosixFilePermissions.fromString("rw-------");
            Files.newByteChannel(
                            path,
                            Set.of(StandardOpenOption.CREATE, StandardOpenOption.APPEND),
                            PosixFilePermissions.asFileAttribute(ownerOnly))
                    .close();
            if (Files.isRegularFile(path)) {
                read(path, false);
                Files.setPosixFilePermissions(path, ownerOnly);
                if (size() >= ENTRIES) {
                    trimHistory(path, ENTRIES);
                }
            }
        } catch (IOException | IllegalArgumentException | UnsupportedOperationException failure) {
            giveUp(failure);
        }
    }

    @Override
    public void add(Instant time, String line) {
        int last = last();
        super.add(time, line);
        String kept = line.length() <= LONGEST_KEPT ? Secrets.forHistory(line) : "";
        if (file != null && last() != last && !kept.isEmpty()) {
            try {
                var one = new DefaultHistory(reader);
                one.add(time, kept);
                one.append(file, false);
            } catch (IOException failure) {
                giveUp(failure);
            }
        }
    }

    private void giveUp(Exception failure) {
        warnings.accept("History is not kept in " + file + ": " + Reasons.of(failure) + ".");
        file = null;
    }
}
