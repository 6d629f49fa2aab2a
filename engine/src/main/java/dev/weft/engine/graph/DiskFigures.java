package dev.weft.engine.graph;

import org.jspecify.annotations.Nullable;

import java.time.Instant;

/// The state of a durable graph's files. Snapshots are counted since it was opened.
///
/// @param fault why the last write to the log failed, or null if it succeeded
public record DiskFigures(
        long logBytes, long snapshots, long failedSnapshots, @Nullable Instant lastSnapshot, @Nullable String fault) {}
