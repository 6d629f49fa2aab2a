package dev.weft.cypher.function.text;

import dev.weft.cypher.function.Call;
import dev.weft.cypher.function.Family;
import dev.weft.cypher.function.Kernel;
import dev.weft.cypher.function.Rule;
import dev.weft.cypher.function.TypedKernel;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.work.Cancellation;

import org.jspecify.annotations.Nullable;

import java.util.List;

/// A function on strings whose meaning is written once, as a loop over columns of UTF-8. Its rule for boxed values
/// checks them, and runs that loop on one row.
record Utf8Function(Loop loop, List<Parameter> parameters) implements Rule {
    interface Loop {
        /// Each argument is of its parameter's kind. Whatever it gives for a row with a null is replaced by null.
        void apply(Column[] arguments, int rows, Column out, Cancellation cancellation);
    }

    enum Parameter {
        TEXT,
        /// A position or a length, in a column of integers.
        COUNT
    }

    Utf8Function(Loop loop, Parameter... parameters) {
        this(loop, List.of(parameters));
    }

    /// For a loop whose time is in proportion to its input.
    static Utf8Function of(Kernel loop, Parameter... parameters) {
        return new Utf8Function((arguments, rows, out, _) -> loop.apply(arguments, rows, out), parameters);
    }

    void declare(Family family, String name, String signature, String description) {
        family.add(name, signature, description, this).typedPerThread(this::kernel);
    }

    @Override
    public @Nullable Object apply(Call call) {
        Column[] arguments = new Column[call.count()];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = Column.of(parameters.get(i) == Parameter.TEXT ? call.text(i) : (Object) count(call, i));
        }
        Column out = new Column();
        loop.apply(arguments, 1, out, call.context().cancellation());
        return out.get(0);
    }

    TypedKernel kernel(Call call) {
        Cancellation cancellation = call.context().cancellation();
        return (arguments, rows, out) -> {
            for (int i = 0; i < arguments.length; i++) {
                if (!fits(parameters.get(i), arguments[i], rows)) {
                    return false;
                }
            }
            loop.apply(arguments, rows, out, cancellation);
            for (Column argument : arguments) {
                out.setNullsOf(argument);
            }
            return true;
        };
    }

    private static boolean fits(Parameter parameter, Column argument, int rows) {
        if (parameter == Parameter.TEXT || argument.kind() != ColumnKind.INTEGER) {
            return parameter == Parameter.TEXT && argument.kind() == ColumnKind.TEXT;
        }
        long[] counts = argument.words();
        long signs = 0;
        for (int row = 0; row < rows; row++) {
            signs |= counts[row];
        }
        return signs >= 0;
    }

    private static long count(Call call, int index) {
        long count = call.wholePart(index);
        if (count < 0) {
            throw call.failure(ErrorCode.ARGUMENT, "a position or a length cannot be negative, but got " + count + ".");
        }
        return count;
    }
}
