package dev.weft.cypher.function.operator;

import dev.weft.cypher.function.Columns;
import dev.weft.cypher.function.Sizes;
import dev.weft.cypher.function.TypedKernel;
import dev.weft.cypher.function.conversion.Spelling;
import dev.weft.cypher.function.list.ListKernels;
import dev.weft.cypher.function.number.NumberOperator;
import dev.weft.cypher.function.text.Utf8Text;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Slice;

/// The kernel of `+`, which adds numbers, joins short lists, and joins a string to the spelling of a simple value.
final class Addition implements TypedKernel {
    private final Spelling spelling = new Spelling();
    private final Column spelled = new Column();

    @Override
    public boolean tryApply(Column[] arguments, int rows, Column out) {
        Column left = arguments[0];
        Column right = arguments[1];
        if (left.kind() == ColumnKind.OBJECT || right.kind() == ColumnKind.OBJECT) {
            return ListKernels.joins(arguments, rows, out);
        }
        if (left.kind() == ColumnKind.TEXT) {
            return spelling.trySpell(right, rows, spelled) && tryJoin(left, spelled, rows, out);
        }
        if (right.kind() == ColumnKind.TEXT) {
            return spelling.trySpell(left, rows, spelled) && tryJoin(spelled, right, rows, out);
        }
        return NumberOperator.ADD.tryApply(arguments, rows, out);
    }

    /// The kernel of `||`.
    static boolean joinTexts(Column[] arguments, int rows, Column out) {
        return Columns.bothAre(ColumnKind.TEXT, arguments) && tryJoin(arguments[0], arguments[1], rows, out);
    }

    private static boolean tryJoin(Column left, Column right, int rows, Column out) {
        long[] slices = out.start(ColumnKind.TEXT, rows);
        for (int row = 0; row < rows; row++) {
            long a = left.words()[row];
            long b = right.words()[row];
            if ((long) Slice.length(a) + Slice.length(b) > Sizes.MAX_TEXT_LENGTH) {
                return false;
            }
            int start = Columns.addText(left.bytes(), a, out) - Slice.length(a);
            slices[row] = Utf8Text.between(start, Columns.addText(right.bytes(), b, out));
        }
        out.setNullsOf(left);
        out.setNullsOf(right);
        return true;
    }
}
