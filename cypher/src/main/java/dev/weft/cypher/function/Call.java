package dev.weft.cypher.function;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.column.Column;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.graph.GraphReader;
import dev.weft.engine.value.EntityRef;
import dev.weft.engine.value.Lists;
import dev.weft.engine.value.ValueText;

import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Map;
import java.util.function.Function;

/// One call of a function, as its rule sees it. The typed getters raise the user's error if an argument doesn't fit.
///
/// A kernel reuses one instance for all its rows.
public final class Call {
    private final ScalarFunction function;
    private final FunctionContext context;
    private @Nullable Object[] values = {};
    private @Nullable String compiledText;
    private @Nullable Object compiled;

    Call(ScalarFunction function, FunctionContext context) {
        this.function = function;
        this.context = context;
    }

    /// Applies the rule to one row.
    public @Nullable Object evaluate(Column[] arguments, int row) {
        return evaluate(arguments, row, false);
    }

    /// Applies the rule to each row. A constant is boxed only once, and a run of rows that are the same share a result.
    void evaluateAll(Column[] arguments, int rows, Column out) {
        out.clear();
        Object result = null;
        for (int row = 0; row < rows; row++) {
            boolean repeats = row > 0 && function.deterministic();
            for (int i = 0; repeats && i < arguments.length; i++) {
                repeats = arguments[i].isSame(row, row - 1);
            }
            result = repeats ? result : evaluate(arguments, row, row > 0);
            out.append(result);
        }
    }

    public FunctionContext context() {
        return context;
    }

    public GraphReader graph() {
        return context.graph();
    }

    public int count() {
        return values.length;
    }

    /// For a rule that sees nulls.
    public @Nullable Object nullable(int index) {
        return values[index];
    }

    public Object value(int index) {
        return requireNonNull(values[index]);
    }

    public String text(int index) {
        return as(index, String.class, "a STRING");
    }

    /// For a parameter that may be left out.
    public String text(int index, String absent) {
        return index < values.length ? text(index) : absent;
    }

    public long integer(int index) {
        return as(index, Long.class, "an INTEGER");
    }

    /// For a count or a position, where a float is accepted and loses its fraction.
    public long wholePart(int index) {
        return as(index, Number.class, "an INTEGER").longValue();
    }

    public double number(int index) {
        return as(index, Number.class, "an INTEGER or a FLOAT").doubleValue();
    }

    public boolean truth(int index) {
        return as(index, Boolean.class, "a BOOLEAN");
    }

    public Map<?, ?> map(int index) {
        return as(index, Map.class, "a MAP");
    }

    /// The entries of a map, or the properties of a node or a relationship.
    public Map<?, ?> entries(int index) {
        return switch (value(index)) {
            case Map<?, ?> map -> map;
            case EntityRef entity -> graph().properties(entity);
            default -> throw mismatch(index, "a MAP, a NODE or a RELATIONSHIP");
        };
    }

    public List<?> list(int index) {
        if (!Lists.isList(values[index])) {
            throw mismatch(index, "a LIST");
        }
        return Lists.elements(value(index));
    }

    /// Compiles a text argument, and keeps the result for as long as later rows bring the same text.
    public <T> T compiled(int index, Class<T> type, Function<String, T> compiler) {
        return compiled(text(index), type, compiler);
    }

    public <T> T compiled(String text, Class<T> type, Function<String, T> compiler) {
        if (!text.equals(compiledText)) {
            compiled = compiler.apply(text);
            compiledText = text;
        }
        return type.cast(requireNonNull(compiled));
    }

    public <T> T as(int index, Class<T> type, String expected) {
        if (!type.isInstance(values[index])) {
            throw mismatch(index, expected);
        }
        return type.cast(value(index));
    }

    public WeftException mismatch(int index, String expected) {
        return failure(ErrorCode.TYPE, "expected " + expected + ", but got " + ValueText.describe(values[index]) + ".");
    }

    /// For a binary operator whose operands don't go together.
    public WeftException mismatchedOperands() {
        return failure(
                ErrorCode.TYPE,
                "it is not defined for %s and %s."
                        .formatted(ValueText.describe(values[0]), ValueText.describe(values[1])));
    }

    public WeftException failure(ErrorCode code, String problem) {
        return new WeftException(code, "Invalid input for '" + function.name() + "': " + problem);
    }

    private @Nullable Object evaluate(Column[] arguments, int row, boolean followsLast) {
        context.cancellation().check(); // One row may bring a list of millions.
        if (values.length != arguments.length) {
            values = new Object[arguments.length];
        }
        boolean hasNull = false;
        for (int i = 0; i < arguments.length; i++) {
            if (!(followsLast && arguments[i].isSame(row, row - 1))) {
                values[i] = arguments[i].get(row);
            }
            hasNull |= values[i] == null;
        }
        return hasNull && !function.seesNulls() ? null : function.rule().apply(this);
    }
}
