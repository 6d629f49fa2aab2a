package dev.weft.server.options;

import dev.weft.api.Settings;

import org.jspecify.annotations.Nullable;

import picocli.CommandLine.Option;

import java.util.Objects;

/// How much of the machine a command may use.
public final class ResourceOptions {
    @Option(
            names = "--memory-limit",
            paramLabel = "SIZE",
            converter = Converters.Size.class,
            description =
                    "The most memory for the graph and its statements, such as 8g. Default: 3/4 of the machine's.")
    private @Nullable Long memoryLimit;

    @Option(
            names = "--threads",
            paramLabel = "COUNT",
            converter = Converters.Threads.class,
            description = "How many cores a statement may use. Default: all.")
    private @Nullable Integer threads;

    public Settings settings() {
        Settings defaults = Settings.defaults();
        return defaults.withMemoryLimit(Objects.requireNonNullElse(memoryLimit, defaults.memoryLimit()))
                .withThreads(Objects.requireNonNullElse(threads, defaults.threads()));
    }
}
