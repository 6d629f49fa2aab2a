package dev.weft.cypher.function.conversion;

import dev.weft.cypher.function.Call;
import dev.weft.cypher.function.Columns;
import dev.weft.cypher.function.TypedKernel;
import dev.weft.engine.bytes.Bytes;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Slice;
import dev.weft.importer.parse.FloatParser;
import dev.weft.importer.parse.IntegerParser;
import dev.weft.importer.parse.IsoDateParser;

import org.agrona.collections.IntArrayList;

import java.time.temporal.Temporal;

/// Converts a text column straight from its bytes, and leaves only the rows with an unusual spelling to the rule.
public final class ParsingKernel implements TypedKernel {
    private static final long LOWER_CASE_BITS = 0x2020202020202020L;
    private static final long TRUE = Bytes.word(NumberText.padded("true"), 0);
    private static final long FALSE = Bytes.word(NumberText.padded("false"), 0);

    private final Call call;
    private final ColumnKind target;
    private final IntArrayList notPlain = new IntArrayList();

    public ParsingKernel(Call call, ColumnKind target) {
        this.call = call;
        this.target = target;
    }

    @Override
    public boolean tryApply(Column[] arguments, int rows, Column out) {
        if (arguments.length == 0) {
            return false;
        }
        Column in = arguments[0];
        if (in.kind() == ColumnKind.TEXT) {
            return tryParse(arguments, rows, out);
        } else if (in.kind() == target) {
            Columns.passThrough(in, rows, out);
        } else if (Columns.isNumeric(in) && (target == ColumnKind.INTEGER || target == ColumnKind.FLOAT)) {
            convertNumbers(in, rows, out);
        } else {
            return false;
        }
        return true;
    }

    /// Declines if a row names its time zone, which no word can hold.
    private boolean tryParse(Column[] arguments, int rows, Column out) {
        Column text = arguments[0];
        notPlain.clear();
        switch (target) {
            case INTEGER -> IntegerParser.parse(text, out, notPlain);
            case FLOAT -> FloatParser.parse(text, out, notPlain);
            case BOOLEAN -> parseBooleans(text, out);
            default -> IsoDateParser.parse(text, target, out, notPlain);
        }
        out.truncate(rows);
        for (int i = 0; i < notPlain.size() && notPlain.getInt(i) < rows; i++) {
            int row = notPlain.getInt(i);
            if (text.isNull(row)) {
                out.setNull(row);
            } else if (!(Columns.isNumeric(out) && OddNumbers.settle(text, row, out))) {
                Object value = call.evaluate(arguments, row);
                if (value instanceof Temporal time && ColumnKind.of(time) != target) {
                    return false;
                }
                Columns.set(out, row, value);
            }
        }
        return true;
    }

    /// `true` and `false` are plain in any letter case.
    private void parseBooleans(Column text, Column out) {
        long[] slices = text.words();
        long[] truths = out.start(ColumnKind.BOOLEAN, text.size());
        for (int row = 0; row < text.size(); row++) {
            int length = Slice.length(slices[row]);
            long word = Bytes.word(text.bytes(), Slice.start(slices[row])) | LOWER_CASE_BITS;
            long letters = length < Long.BYTES ? Bytes.firstBytes(word, length) : 0;
            truths[row] = letters == TRUE ? 1 : 0;
            if (letters != TRUE && letters != FALSE) {
                notPlain.addInt(row);
            }
        }
    }

    private void convertNumbers(Column in, int rows, Column out) {
        long[] words = in.words();
        long[] results = out.start(target, rows);
        for (int row = 0; row < rows; row++) {
            results[row] =
                    target == ColumnKind.FLOAT
                            ? Double.doubleToRawLongBits((double) words[row])
                            : (long) Double.longBitsToDouble(words[row]);
        }
        out.setNullsOf(in);
    }
}
