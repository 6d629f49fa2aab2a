package dev.weft.engine.packet;

/// Bytes that Weft cannot have written. Whoever knows which file they came from reports that file as damaged.
public final class Malformed extends RuntimeException {
    public Malformed(String problem) {
        super(problem);
    }

    public static void unless(boolean sound, String problem) {
        if (!sound) {
            throw new Malformed(problem);
        }
    }
}
