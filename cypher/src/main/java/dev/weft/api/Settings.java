package dev.weft.api;

import com.sun.management.OperatingSystemMXBean;

import org.jspecify.annotations.Nullable;

import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;

/// How a database is set up.
///
/// @param importDirectory the only folder whose files LOAD CSV may read
/// @param memoryLimit in bytes, for the graph, its indexes and the working memory of statements
/// @param threads how many cores one statement may use
/// @param allowedHosts the only hosts whose URLs LOAD CSV may read, such as `data.example.org` or `[::1]`
/// @param slowQueryThreshold statements that take this long are logged to `dev.weft.slow`; with null, none are
/// @param secretFiles what LOAD CSV may not read even in its folder, besides the files of databases
public record Settings(
        Path importDirectory,
        long memoryLimit,
        int threads,
        Set<String> allowedHosts,
        @Nullable Duration slowQueryThreshold,
        Set<Path> secretFiles) {
    public Settings {
        if (memoryLimit <= 0 || threads <= 0) {
            throw new IllegalArgumentException(
                    "The memory limit and the threads must be positive, but are %d and %d."
                            .formatted(memoryLimit, threads));
        }
        allowedHosts = Set.copyOf(allowedHosts);
        secretFiles = Set.copyOf(secretFiles);
    }

    /// With no host allowed, and no statement logged.
    public Settings(Path importDirectory, long memoryLimit, int threads) {
        this(importDirectory, memoryLimit, threads, Set.of(), null, Set.of());
    }

    /// The current directory, three quarters of the machine's memory, every core, and no host.
    public static Settings defaults() {
        var system = (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        return new Settings(
                Path.of(""), system.getTotalMemorySize() / 4 * 3, Runtime.getRuntime().availableProcessors());
    }

    public Settings withImportDirectory(Path directory) {
        return new Settings(directory, memoryLimit, threads, allowedHosts, slowQueryThreshold, secretFiles);
    }

    public Settings withMemoryLimit(long bytes) {
        return new Settings(importDirectory, bytes, threads, allowedHosts, slowQueryThreshold, secretFiles);
    }

    public Settings withThreads(int count) {
        return new Settings(importDirectory, memoryLimit, count, allowedHosts, slowQueryThreshold, secretFiles);
    }

    public Settings withAllowedHosts(Set<String> hosts) {
        return new Settings(importDirectory, memoryLimit, threads, hosts, slowQueryThreshold, secretFiles);
    }

    public Settings withSecretFiles(Set<Path> files) {
        return new Settings(importDirectory, memoryLimit, threads, allowedHosts, slowQueryThreshold, files);
    }

    public Settings withSlowQueryThreshold(@Nullable Duration threshold) {
        return new Settings(importDirectory, memoryLimit, threads, allowedHosts, threshold, secretFiles);
    }
}
