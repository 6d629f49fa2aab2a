package dev.weft;

import dev.weft.api.Database;
import dev.weft.api.Settings;
import dev.weft.cypher.security.UserStore;
import dev.weft.cypher.session.Instance;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.file.LocalDisk;
import dev.weft.engine.file.PrivateFile;
import dev.weft.engine.graph.CheckReport;
import dev.weft.engine.graph.Graph;
import dev.weft.engine.log.Backup;
import dev.weft.engine.log.DatabaseFiles;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/// Opens databases.
public final class Weft {
    private Weft() {}

    /// An empty database that lasts until it is closed.
    public static Database inMemory() {
        return inMemory(Settings.defaults());
    }

    public static Database inMemory(Settings settings) {
        return new Instance(settings);
    }

    /// The database in a directory, which is created if need be. A commit is on disk when it returns. Only one database
    /// at a time, in any process, can have a directory open.
    public static Database open(Path directory) {
        return open(directory, Settings.defaults());
    }

    public static Database open(Path directory, Settings settings) {
        LocalDisk disk = LocalDisk.create(directory);
        Graph graph = Graph.open(disk, settings.memoryLimit(), settings.threads());
        try {
            return new Instance(graph, users(disk), settings, true, List.of());
        } catch (WeftException failure) {
            graph.close();
            throw failure;
        }
    }

    /// Whether a directory holds a database, so that [#open] would not create one.
    public static boolean exists(Path directory) {
        return Files.isDirectory(directory) && DatabaseFiles.exist(new LocalDisk(directory));
    }

    /// Verifies a database that is not open, without changing it, and says what it holds. It fails at the first flaw.
    public static String check(Path directory, Settings settings) {
        CheckReport report = Graph.check(new LocalDisk(directory), settings.memoryLimit(), settings.threads());
        var _ = users(new LocalDisk(directory));
        String contents =
                "The database in %s is sound. Nodes: %d. Relationships: %d. Indexes and constraints: %d."
                        .formatted(directory, report.nodes(), report.relationships(), report.indexes());
        return report.tornTail()
                ? contents + " The log ends in an unfinished commit, which start-up will drop."
                : contents;
    }

    /// Copies a database, which may be open anywhere, with every commit so far. Returns the copy's size in bytes.
    public static long backUp(Path directory, Path target) {
        return Backup.copy(new LocalDisk(directory), LocalDisk.create(target));
    }

    private static UserStore users(LocalDisk disk) {
        return new UserStore(PrivateFile.users(disk), UserStore.ITERATIONS);
    }
}
