package dev.weft.cypher.function.operator;

import dev.weft.cypher.batch.RowNumbers;
import dev.weft.cypher.function.Call;
import dev.weft.cypher.function.Columns;
import dev.weft.cypher.function.TypedKernel;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;

/// The kernel of a function that looks only at the type of its first argument. All the values of a typed column have
/// one type, so the rule runs once for them, and once for the nulls.
final class ByType implements TypedKernel {
    private static final int UNSEEN = -1;

    private final Call call;
    private final Column answers = new Column();
    private int[] answerOfRow = RowNumbers.none();

    ByType(Call call) {
        this.call = call;
    }

    @Override
    public boolean tryApply(Column[] arguments, int rows, Column out) {
        Column values = arguments[0];
        if (values.kind() == ColumnKind.OBJECT || (arguments.length > 1 && !Columns.isOneText(arguments[1], rows))) {
            return false;
        }
        answers.clear();
        answerOfRow = RowNumbers.reserve(answerOfRow, rows);
        int[] known = {UNSEEN, UNSEEN};
        for (int row = 0; row < rows; row++) {
            int sort = values.isNull(row) ? 0 : 1;
            if (known[sort] == UNSEEN) {
                known[sort] = answers.size();
                answers.append(call.evaluate(arguments, row));
            }
            answerOfRow[row] = known[sort];
        }
        out.gather(answers, answerOfRow, rows);
        return true;
    }
}
