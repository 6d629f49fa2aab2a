package dev.weft.engine.token;

import java.util.function.LongConsumer;

/// All the tokens of one database.
public record Tokens(Names labels, Names types, Names keys, LabelSets labelSets) {
    /// The heap that a name or a set takes, besides its contents.
    static final long ENTRY_BYTES = 100;

    /// `charge` is told the bytes of heap that each new one will take for good, and may refuse it by throwing.
    public Tokens(LongConsumer charge) {
        this(
                new Names("label", charge),
                new Names("relationship type", charge),
                new Names("property key", charge),
                new LabelSets(charge));
    }
}
