package dev.weft.api;

import dev.weft.engine.error.ErrorCode;

import org.jspecify.annotations.Nullable;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/// A database at one moment. Taking it reads counters only: it waits for no transaction, and touches no data.
///
/// @param nodes as of the last commit
/// @param relationships likewise
/// @param analytical whether the storage mode is `IN_MEMORY_ANALYTICAL`
/// @param transactions the open ones, oldest first
/// @param storage null for a database that is in memory only
public record Status(
        long nodes,
        long relationships,
        boolean analytical,
        Memory memory,
        List<RunningTransaction> transactions,
        Totals totals,
        @Nullable Storage storage) {
    /// False while the log cannot be written. Reads go on regardless.
    public boolean isHealthy() {
        return storage == null || storage.fault() == null;
    }

    /// In bytes.
    ///
    /// @param byUse `records`, `properties`, `indexes`, `queries` and so on, always in the same order
    public record Memory(long limit, Map<String, Long> byUse) {
        public long used() {
            return byUse.values().stream().mapToLong(Long::longValue).sum();
        }
    }

    /// An open transaction, or an auto-commit statement that has not ended.
    ///
    /// @param id what TERMINATE TRANSACTION takes
    /// @param user empty if there is none
    /// @param terminated whether it has been told to stop, or has timed out, and has yet to end
    /// @param statement with its passwords blanked; null between statements
    /// @param progress null unless the statement is reading a file
    public record RunningTransaction(
            String id,
            String user,
            Instant startTime,
            boolean terminated,
            @Nullable String statement,
            @Nullable ImportProgress progress) {
        public Duration elapsed() {
            return Duration.between(startTime, Instant.now());
        }
    }

    /// How far a statement has got with the file that it opened last.
    ///
    /// @param fraction from 0 to 1, or null if the file's size is not known
    public record ImportProgress(String file, long rows, @Nullable Double fraction) {}

    /// Since the database was opened.
    ///
    /// @param commits of transactions and auto-commit statements, whether they wrote or not
    /// @param conflicts write conflicts that were lost, including those after which Weft ran the work again
    /// @param rowsImported rows read from files
    /// @param failures how many transactions were rolled back with each code
    public record Totals(
            long commits,
            long rollbacks,
            long conflicts,
            long rowsImported,
            Statements statements,
            Map<ErrorCode, Long> failures) {}

    /// The statements that have ended, each timed until its last row was computed, or its auto-commit was done.
    ///
    /// @param within how many took no longer than each of several bounds
    public record Statements(long count, Duration time, SortedMap<Duration, Long> within) {}

    /// The data directory.
    ///
    /// @param logBytes what the next start would replay after the snapshot
    /// @param snapshots how many were written since the database was opened
    /// @param lastSnapshot when the last of those was finished
    /// @param fault why the last write to the log failed, or null if it succeeded. It names a file
    public record Storage(
            long logBytes,
            long snapshots,
            long failedSnapshots,
            @Nullable Instant lastSnapshot,
            @Nullable String fault) {}
}
