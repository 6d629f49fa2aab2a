package dev.weft.server.monitoring;

import dev.weft.api.Settings;
import dev.weft.server.options.Converters;

import org.jspecify.annotations.Nullable;

import picocli.CommandLine.Option;

import java.time.Duration;

/// What a command that runs statements logs.
public final class LogOptions {
    @Option(
            names = "--log-level",
            paramLabel = "LEVEL",
            description = "The least that is logged: off, error, warning, info or debug. Default: info.")
    private Logs.@Nullable Threshold threshold;

    @Option(
            names = "--slow-query",
            paramLabel = "TIME",
            converter = Converters.Time.class,
            description = "Log each statement that takes this long, such as 200ms or 5s. Default: none is.")
    private @Nullable Duration slowQuery;

    /// Sets the level, and adds the rest to a database's settings.
    public Settings apply(Settings settings) {
        if (threshold != null) {
            Logs.setThreshold(threshold);
        }
        return settings.withSlowQueryThreshold(slowQuery);
    }
}
