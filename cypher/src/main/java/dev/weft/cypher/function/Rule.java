package dev.weft.cypher.function;

import org.jspecify.annotations.Nullable;

/// What a function means, for one row of boxed values.
public interface Rule {
    @Nullable Object apply(Call call);
}
