package dev.weft.engine.value;

import java.util.stream.IntStream;

/// How many insertions, deletions and replacements of UTF-16 units turn one text into another.
public final class EditDistance {
    private EditDistance() {}

    /// It takes time by the product of the lengths.
    ///
    /// @param swaps whether a swap of neighbours is one edit too
    /// @param check runs for each character of `a`, and may throw to stop the work
    public static int between(String a, String b, boolean swaps, Runnable check) {
        int[] twoBack = new int[b.length() + 1];
        int[] previous = IntStream.rangeClosed(0, b.length()).toArray();
        int[] row = new int[b.length() + 1];
        for (int i = 1; i <= a.length(); i++) {
            check.run();
            row[0] = i;
            for (int j = 1; j <= b.length(); j++) {
                int replace = previous[j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                row[j] = Math.min(replace, Math.min(previous[j], row[j - 1]) + 1);
                if (swaps
                        && i > 1
                        && j > 1
                        && a.charAt(i - 1) == b.charAt(j - 2)
                        && a.charAt(i - 2) == b.charAt(j - 1)) {
                    row[j] = Math.min(row[j], twoBack[j - 2] + 1);
                }
            }
            int[] spare = twoBack;
            twoBack = previous;
            previous = row;
            row = spare;
        }
        return previous[b.length()];
    }
}
