package dev.weft.server;

import dev.weft.Weft;
import dev.weft.api.Database;
import dev.weft.api.Settings;
import dev.weft.server.monitoring.LogOptions;
import dev.weft.server.options.Converters;
import dev.weft.server.options.ResourceOptions;

import org.jspecify.annotations.Nullable;

import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;

/// The options of every command that opens a database.
final class DatabaseOptions {
    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "Where the graph is kept; it is created if need be. Default: in memory only.")
    private @Nullable Path data;

    @Option(
            names = "--import-dir",
            paramLabel = "DIR",
            converter = Converters.Directory.class,
            description =
                    "The only folder that LOAD CSV may read. By default serve reads the folder 'import', and the other commands the current one.")
    private @Nullable Path importDirectory;

    @Option(
            names = "--allow-url",
            paramLabel = "HOST",
            split = ",",
            converter = Converters.Host.class,
            description = "A host whose http and https URLs LOAD CSV may read. Repeat it for more. Default: none.")
    private Set<String> allowedHosts = new HashSet<>();

    @Mixin private ResourceOptions resources = new ResourceOptions();

    @Mixin private LogOptions logs = new LogOptions();

    private boolean created;

    Database open(Path defaultImportDirectory, Set<Path> secretFiles) {
        Settings settings =
                logs.apply(resources.settings())
                        .withAllowedHosts(allowedHosts)
                        .withSecretFiles(secretFiles)
                        .withImportDirectory(Objects.requireNonNullElse(importDirectory, defaultImportDirectory));
        created = data != null && !Weft.exists(data);
        return data == null ? Weft.inMemory(settings) : Weft.open(data, settings);
    }

    /// Whether [#open] found no graph, which the user is told: a slip in the path would look like a loss of data.
    boolean hasCreated() {
        return created;
    }

    /// The settings, but for what LOAD CSV may read.
    Settings resources() {
        return resources.settings();
    }

    /// A sentence for the operator.
    String describeStorage() {
        if (data == null) {
            return "The graph is in memory only.";
        }
        return created
                ? "There was no graph in " + data + ", so an empty one was created."
                : "The graph is kept in " + data + ".";
    }
}
