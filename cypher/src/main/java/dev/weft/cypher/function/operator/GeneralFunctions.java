package dev.weft.cypher.function.operator;

import dev.weft.cypher.function.Call;
import dev.weft.cypher.function.Columns;
import dev.weft.cypher.function.Family;
import dev.weft.cypher.function.TypedKernel;
import dev.weft.engine.column.Column;
import dev.weft.engine.value.Equality;
import dev.weft.engine.value.TypeSet;

import org.jspecify.annotations.Nullable;

import java.util.UUID;

/// The functions that belong to no one type.
public final class GeneralFunctions {
    private GeneralFunctions() {}

    public static void declare(Family family) {
        family.add(
                        "nullIf",
                        "(v1 :: ANY, v2 :: ANY) :: ANY",
                        "Null if the two values are equal, and otherwise the first.",
                        GeneralFunctions::nullIf)
                .seeingNulls()
                .typedPerThread(_ -> nullIfKernel());
        family.add(
                        "valueType",
                        "(input :: ANY) :: STRING",
                        "The narrowest type of a value.",
                        call -> TypeSet.of(call.nullable(0)).toString())
                .seeingNulls()
                .typedPerThread(ByType::new);
        family.add("randomUUID", "() :: STRING", "A random UUID.", _ -> UUID.randomUUID().toString()).varying();
    }

    private static TypedKernel nullIfKernel() {
        Column equal = new Column();
        return (arguments, rows, out) -> {
            if (!Comparison.EQUAL.tryApply(arguments, rows, equal)) {
                return false;
            }
            Columns.passThrough(arguments[0], rows, out);
            for (int row = 0; row < rows; row++) {
                if (equal.words()[row] != 0) {
                    out.setNull(row);
                }
            }
            return true;
        };
    }

    private static @Nullable Object nullIf(Call call) {
        return Boolean.TRUE.equals(Equality.equal(call.nullable(0), call.nullable(1))) ? null : call.nullable(0);
    }
}
