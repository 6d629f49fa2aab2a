package dev.weft.cypher.function.apoc;

import dev.weft.cypher.function.Sizes;
import dev.weft.engine.value.Lists;
import dev.weft.engine.value.ValueType;

import org.jspecify.annotations.Nullable;

import java.util.List;

/// APOC's names for the types of values.
public final class ApocTypes {
    private ApocTypes() {}

    public static String of(@Nullable Object value) {
        ValueType type = ValueType.of(value);
        return switch (type) {
            case ZONED_DATE_TIME -> "DATE_TIME";
            case ZONED_TIME -> "TIME";
            default -> type.name();
        };
    }

    /// Names a list's elements too, as in `LIST OF STRING`.
    static String inFull(@Nullable Object value) {
        if (value == null || !Lists.isList(value)) {
            return of(value);
        }
        List<String> types =
                Lists.elements(value).stream()
                        .limit(Sizes.MAX_LIST_ELEMENTS)
                        .map(ApocTypes::of)
                        .distinct()
                        .limit(2)
                        .toList();
        return "LIST OF " + (types.size() == 1 ? types.getFirst() : "ANY");
    }
}
