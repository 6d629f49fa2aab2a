package dev.weft.cypher.batch;

import org.jspecify.annotations.Nullable;

/// Reads a source from its first morsel to its last, on one thread.
public final class AllMorsels extends Stage {
    private final MorselSource source;
    private boolean inMorsel;

    public AllMorsels(MorselSource source) {
        super(source);
        this.source = source;
    }

    @Override
    public @Nullable Batch next() {
        Batch rows = inMorsel ? source.next() : null;
        while (rows == null) {
            inMorsel = source.claim() != MorselSource.NONE;
            if (!inMorsel) {
                return null;
            }
            rows = source.next();
        }
        return rows;
    }
}
