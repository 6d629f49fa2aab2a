package dev.weft.cypher.write;

import dev.weft.cypher.aggregate.GroupTable;
import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Evaluator;
import dev.weft.cypher.batch.RowNumbers;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.cypher.eval.ExpressionCompiler;
import dev.weft.engine.column.Column;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.value.ValueText;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/// The labels, or the type, that a clause names for each row. It splits a batch into groups that name the same.
final class TokenNames {
    private static final int MOST_REMEMBERED = 1 << 10;

    private final String kind;
    private final List<String> fixed = new ArrayList<>();
    private final Evaluator[] dynamic;
    private final Column[] values;
    private final Batch group;

    /// Numbers the values of the dynamic names, from batch to batch. Null if there are none.
    private final @Nullable GroupTable table;

    private final List<List<String>> namesByNumber = new ArrayList<>();

    // The rows of each group are a chain: for each number its first row plus one, and for each row the next.
    private int[] heads = RowNumbers.none();
    private int[] links = RowNumbers.none();
    private int[] numbers = RowNumbers.none();
    private int position;

    private List<String> names = fixed;
    private int[] rowNumbers = RowNumbers.none();
    private @Nullable Batch rows;

    /// `kind` is for messages.
    TokenNames(List<Expr> written, String kind, EvalContext context) {
        this.kind = kind;
        List<Expr> computed = new ArrayList<>();
        for (Expr name : written) {
            if (name instanceof Expr.Literal(String text)) {
                fixed.add(text);
            } else {
                computed.add(name);
            }
        }
        this.dynamic = new ExpressionCompiler(context).compileAll(computed);
        this.values = new Column[dynamic.length];
        this.table = dynamic.length == 0 ? null : new GroupTable(dynamic.length, context);
        this.group = new Batch(context.slots());
    }

    static String one(@Nullable Object value, String kind) {
        if (value instanceof String name) {
            return name;
        }
        throw new WeftException(
                ErrorCode.TYPE, "Expected a string for the %s, but got %s.".formatted(kind, ValueText.describe(value)));
    }

    void open(Batch batch) {
        rows = batch;
        if (table == null) {
            return;
        }
        if (namesByNumber.size() > MOST_REMEMBERED) {
            table.clear();
            namesByNumber.clear();
        }
        for (int i = 0; i < dynamic.length; i++) {
            values[i] = dynamic[i].evaluate(batch);
        }
        numbers = table.assign(values, batch.size());
        for (int i = 0; i < table.newCount(); i++) {
            namesByNumber.add(namesOf(table.newRows()[i]));
        }
        heads = RowNumbers.reserve(heads, namesByNumber.size());
        Arrays.fill(heads, 0);
        links = RowNumbers.reserve(links, batch.size());
        rowNumbers = RowNumbers.reserve(rowNumbers, batch.size());
        for (int row = batch.size() - 1; row >= 0; row--) {
            links[row] = heads[numbers[row]];
            heads[numbers[row]] = row + 1;
        }
        position = 0;
    }

    /// The rows of the next group, or null.
    @Nullable Batch nextGroup() {
        Batch batch = rows;
        if (table == null || batch == null) {
            rows = null;
            return batch;
        }
        while (position < batch.size() && heads[numbers[position]] != position + 1) {
            position++;
        }
        if (position == batch.size()) {
            return null;
        }
        names = namesByNumber.get(numbers[position]);
        int count = 0;
        for (int link = ++position; link != 0; link = links[link - 1]) {
            rowNumbers[count++] = link - 1;
        }
        return group.select(batch, rowNumbers, count);
    }

    List<String> names() {
        return names;
    }

    /// The number in the whole batch of one of the group's rows.
    int rowNumber(int groupRow) {
        return table == null ? groupRow : rowNumbers[groupRow];
    }

    private List<String> namesOf(int row) {
        List<String> named = new ArrayList<>(fixed);
        for (Column column : values) {
            Object value = column.get(row);
            for (Object name : value instanceof List<?> several ? several : Collections.singletonList(value)) {
                named.add(one(name, kind));
            }
        }
        return named;
    }
}
