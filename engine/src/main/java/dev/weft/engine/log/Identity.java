package dev.weft.engine.log;

import java.time.Instant;
import java.util.SplittableRandom;

/// Tells one database from all others, for life: the second of its creation, and then 30 random bits.
public record Identity(long bits) {
    private static final int RANDOM_BITS = 30;

    public static Identity create() {
        long seconds = System.currentTimeMillis() / 1000;
        return new Identity(seconds << RANDOM_BITS | new SplittableRandom().nextInt(1 << RANDOM_BITS));
    }

    public Instant created() {
        return Instant.ofEpochSecond(bits >>> RANDOM_BITS);
    }

    @Override
    public String toString() {
        return "%016X".formatted(bits);
    }
}
