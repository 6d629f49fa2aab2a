package dev.weft.cypher.function.number;

import dev.weft.cypher.function.Columns;
import dev.weft.cypher.function.TypedKernel;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;

import org.jspecify.annotations.Nullable;

import java.util.function.DoubleToLongFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongUnaryOperator;

/// The kernel of a function that makes one word of each number.
///
/// @param ofInteger null if an integer is taken for a float
record NumberKernel(ColumnKind result, DoubleToLongFunction ofFloat, @Nullable LongUnaryOperator ofInteger)
        implements TypedKernel {
    @Override
    public boolean tryApply(Column[] arguments, int rows, Column out) {
        Column in = arguments[0];
        if (arguments.length > 1 || !Columns.isNumeric(in)) {
            return false;
        }
        boolean isInteger = in.kind() == ColumnKind.INTEGER;
        long[] words = in.words();
        if (isInteger && ofInteger != null) {
            long[] results = out.start(ColumnKind.INTEGER, rows);
            for (int row = 0; row < rows; row++) {
                results[row] = ofInteger.applyAsLong(words[row]);
            }
        } else {
            long[] results = out.start(result, rows);
            for (int row = 0; row < rows; row++) {
                results[row] = ofFloat.applyAsLong(Columns.toDouble(words[row], isInteger));
            }
        }
        out.setNullsOf(in);
        return true;
    }

    static NumberKernel toFloats(DoubleUnaryOperator operator, @Nullable LongUnaryOperator ofInteger) {
        return new NumberKernel(
                ColumnKind.FLOAT, real -> Double.doubleToRawLongBits(operator.applyAsDouble(real)), ofInteger);
    }
}
