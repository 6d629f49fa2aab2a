package dev.weft.cypher.syntax;

import dev.weft.engine.value.EditDistance;

import java.util.Collection;
import java.util.Locale;

/// Guesses what a misspelled name was meant to be.
public final class NearNames {
    private NearNames() {}

    /// A sentence to append to an error, or nothing if no candidate is near.
    public static String suggest(String written, Collection<String> candidates) {
        String nearest = null;
        int limit = Math.min(written.length() / 3, 3);
        for (String candidate : candidates) {
            if (Math.abs(candidate.length() - written.length()) <= limit) {
                int distance =
                        EditDistance.between(
                                written.toLowerCase(Locale.ROOT), candidate.toLowerCase(Locale.ROOT), true, () -> {});
                if (distance <= limit) {
                    nearest = candidate;
                    limit = distance - 1;
                }
            }
        }
        return nearest == null ? "" : ". Did you mean `" + nearest + "`?";
    }
}
