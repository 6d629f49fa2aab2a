package dev.weft.cypher.function.spatial;

import dev.weft.cypher.function.Columns;
import dev.weft.cypher.function.TypedKernel;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Slice;
import dev.weft.engine.value.ComputedList;

import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.function.ToDoubleBiFunction;

/// The kernel of a function on two vectors. It boxes no stored vector, and converts a constant one only once.
final class SimilarityKernel implements TypedKernel {
    private final ToDoubleBiFunction<float[], float[]> similarity;
    private final Operand first = new Operand();
    private final Operand second = new Operand();

    SimilarityKernel(ToDoubleBiFunction<float[], float[]> similarity) {
        this.similarity = similarity;
    }

    @Override
    public boolean tryApply(Column[] arguments, int rows, Column out) {
        long[] results = out.start(ColumnKind.FLOAT, rows);
        for (int row = 0; row < rows; row++) {
            if (arguments[0].isNull(row) || arguments[1].isNull(row)) {
                out.setNull(row);
            } else if (first.tryRead(arguments[0], row) && second.tryRead(arguments[1], row)) {
                results[row] = Double.doubleToRawLongBits(similarity.applyAsDouble(first.floats, second.floats));
            } else {
                return false;
            }
        }
        return true;
    }

    private static final class Operand {
        float[] floats = {};
        private @Nullable Object source;

        /// Declines what may be no vector.
        @SuppressWarnings("ReferenceEquality") // Comparing would cost as much as converting.
        boolean tryRead(Column lists, int row) {
            Column elements = lists.elements();
            if (elements != null && Columns.isNumeric(elements) && !elements.hasNulls()) {
                source = null;
                return tryConvert(elements, lists.words()[row]);
            }
            if (!(lists.get(row) instanceof List<?> list) || list instanceof ComputedList) {
                return false;
            }
            if (list != source) {
                source = null;
                resize(list.size());
                for (int i = 0; i < floats.length; i++) {
                    floats[i] = list.get(i) instanceof Number number ? number.floatValue() : Float.NaN;
                }
                source = isVector() ? list : null;
            }
            return source != null;
        }

        private boolean tryConvert(Column elements, long list) {
            resize(Slice.length(list));
            long[] words = elements.words();
            boolean isInteger = elements.kind() == ColumnKind.INTEGER;
            for (int i = 0; i < floats.length; i++) {
                long word = words[Slice.start(list) + i];
                floats[i] = isInteger ? (float) word : (float) Double.longBitsToDouble(word);
            }
            return isVector();
        }

        private void resize(int length) {
            floats = floats.length == length ? floats : new float[length];
        }

        private boolean isVector() {
            boolean finite = floats.length > 0;
            for (float coordinate : floats) {
                finite &= Float.isFinite(coordinate);
            }
            return finite;
        }
    }
}
