package dev.weft.server.options;

import picocli.CommandLine.Option;

import java.nio.file.Path;

/// The `--data` of the commands that work on a database that is there already.
@SuppressWarnings("NullAway.Init") // picocli fills the field.
public final class ExistingData {
    @Option(
            names = "--data",
            paramLabel = "DIR",
            required = true,
            converter = Converters.Directory.class,
            description = "Where the graph is kept.")
    private Path directory;

    public Path directory() {
        return directory;
    }
}
