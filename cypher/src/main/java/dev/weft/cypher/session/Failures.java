package dev.weft.cypher.session;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;

/// What a client is told of a failure that rolled its transaction back.
final class Failures {
    private Failures() {}

    static WeftException explain(Throwable failure) {
        return switch (failure) {
            case WeftException known -> known;
            case OutOfMemoryError _ ->
                    new WeftException(
                            ErrorCode.MEMORY_LIMIT,
                            "The statement ran out of memory and was rolled back. Collect, sort or group fewer rows at a time.",
                            null,
                            failure);
            case StackOverflowError _ ->
                    new WeftException(
                            ErrorCode.ARGUMENT,
                            "The statement, or a value that it built, is nested too deeply. Make it flatter.",
                            null,
                            failure);
            default ->
                    new WeftException(
                            ErrorCode.INTERNAL, "Weft failed unexpectedly, and rolled back: " + failure, null, failure);
        };
    }
}
