package dev.weft.cypher.function;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;

/// Limits on what one call may build, so that a value that doubles in a loop is refused before it fills the heap.
public final class Sizes {
    public static final int MAX_LIST_ELEMENTS = 1 << 24;
    public static final int MAX_TEXT_LENGTH = 1 << 26;

    private Sizes() {}

    public static int checkList(long elements) {
        if (elements > MAX_LIST_ELEMENTS) {
            throw listTooLong(elements);
        }
        return (int) elements;
    }

    public static int checkText(long length) {
        if (length > MAX_TEXT_LENGTH) {
            throw new WeftException(
                    ErrorCode.MEMORY_LIMIT,
                    "A string of %d characters would take too much memory; the limit is %d."
                            .formatted(length, MAX_TEXT_LENGTH));
        }
        return (int) length;
    }

    public static WeftException listTooLong(long elements) {
        return new WeftException(
                ErrorCode.MEMORY_LIMIT,
                "A list of %d elements would take too much memory; the limit is %d. Use UNWIND to work on rows instead."
                        .formatted(elements, MAX_LIST_ELEMENTS));
    }
}
