package dev.weft.engine.log;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.file.Disk;
import dev.weft.engine.packet.Malformed;

import java.util.Set;
import java.util.function.Function;

/// Blames the files for a failure to make a graph of frames whose checksums are right.
public final class Damage {
    /// The failures that are explained already.
    private static final Set<ErrorCode> CLEAR =
            Set.of(ErrorCode.STORAGE_DAMAGED, ErrorCode.STORAGE_FAILED, ErrorCode.CANNOT_OPEN, ErrorCode.MEMORY_LIMIT);

    private Damage() {}

    /// For a flaw that shows only once all the files have been read.
    public static WeftException inGraph(Disk disk, RuntimeException failure) {
        return explain(
                failure,
                problem ->
                        new WeftException(
                                ErrorCode.STORAGE_DAMAGED,
                                "The files in %s are sound, but the graph that they hold is not: %s. Restore a backup, and report this as a bug."
                                        .formatted(disk.describe(""), problem)));
    }

    static WeftException explain(RuntimeException failure, Function<String, WeftException> report) {
        if (failure instanceof WeftException known && CLEAR.contains(known.code())) {
            return known;
        }
        WeftException damage = report.apply(describe(failure));
        damage.addSuppressed(failure);
        return damage;
    }

    /// Most flaws just lead a decoder off the end of an array, and need no check of their own.
    private static String describe(RuntimeException failure) {
        return failure instanceof Malformed || failure instanceof WeftException
                ? String.valueOf(failure.getMessage()).replaceFirst("\\.$", "")
                : "a value makes no sense (" + failure + ")";
    }
}
