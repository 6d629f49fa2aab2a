package dev.weft.server.output;

import dev.weft.api.Counter;

import java.util.Locale;

/// Amounts, for people to read.
public final class Counts {
    private Counts() {}

    /// As in `1 node` and `1,200 nodes`.
    public static String of(long count, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
    }

    /// As in `nodes created`.
    public static String nameOf(Counter counter) {
        return counter.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
