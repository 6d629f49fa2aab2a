package dev.weft.cypher.eval;

import static java.util.Objects.requireNonNull;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Evaluator;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Exprs;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;

import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Set;
import java.util.function.Function;

/// Two comparisons of one value with constants, such as `from <= n.day AND n.day < to`. The value is computed once, and
/// both comparisons take all rows, which costs less than picking out those that pass the first.
final class Between implements Evaluator {
    private static final Set<String> ORDERINGS = Set.of("<", "<=", ">", ">=");

    private final Evaluator subject;
    private final Evaluator first;
    private final Evaluator second;
    private final Column out;
    private @Nullable Column values;

    private Between(Expr subject, Expr.Call first, Expr.Call second, EvalContext context) {
        ExpressionCompiler compiler = new ExpressionCompiler(context);
        Function<Expr, Evaluator> sides =
                side -> side.equals(subject) ? _ -> requireNonNull(values) : compiler.compile(side);
        this.subject = compiler.compile(subject);
        this.first = compiler.compileCall(first, sides);
        this.second = compiler.compileCall(second, sides);
        this.out = context.scratch().column();
    }

    /// One condition that is true just where both are. Null unless they are of this form.
    static @Nullable Between of(Expr first, Expr second, EvalContext context) {
        Expr subject = subjectOf(first);
        return subject != null && subject.equals(subjectOf(second))
                ? new Between(subject, (Expr.Call) first, (Expr.Call) second, context)
                : null;
    }

    @Override
    public Column evaluate(Batch rows) {
        values = subject.evaluate(rows);
        Column passed = Truths.of(first.evaluate(rows));
        int size = rows.size();
        long[] firstTruths = passed.words();
        int row = 0;
        while (row < size && firstTruths[row] == 0) {
            row++;
        }
        if (row == size) {
            return passed; // The second's constant may fail, and no row has got to it.
        }
        long[] secondTruths = Truths.of(second.evaluate(rows)).words();
        both(firstTruths, secondTruths, size, out.start(ColumnKind.BOOLEAN, size));
        return out;
    }

    private static void both(long[] first, long[] second, int size, long[] truths) {
        for (int row = 0; row < size; row++) {
            truths[row] = first[row] & second[row];
        }
    }

    private static @Nullable Expr subjectOf(Expr condition) {
        if (condition instanceof Expr.Call(String operator, List<Expr> sides) && ORDERINGS.contains(operator)) {
            for (int side = 0; side < 2; side++) {
                if (sides.get(side) instanceof Expr.Property(Expr.Ref _, _) && readsNoRow(sides.get(1 - side))) {
                    return sides.get(side);
                }
            }
        }
        return null;
    }

    private static boolean readsNoRow(Expr expr) {
        return switch (expr) {
            case Expr.Literal _, Expr.Parameter _ -> true;
            case Expr.Call _, Expr.MapOf _, Expr.Property _ ->
                    Exprs.children(expr).stream().allMatch(Between::readsNoRow);
            default -> false;
        };
    }
}
