package dev.weft.engine.property;

import dev.weft.engine.column.Slice;
import dev.weft.engine.record.Records;

import org.agrona.collections.LongHashSet;
import org.jspecify.annotations.Nullable;

import java.util.Arrays;

/// A batch of properties, measured and converted, that has yet to be given a shape. Scratch space for one thread.
final class BatchDraft {
    private static final int BULK_ROWS = 32;

    /// A few rows that are wider are listed. Or else a node that gains keys one by one would use up the room for
    /// shapes.
    private static final int WIDEST_OF_FEW = 64;

    /// Roughly what the listed encoding spends on a row, and on each value in it.
    private static final int LISTED_OVERHEAD = 4;

    private static final int MOST_IDLE_BYTES = 2 << 20;

    private final BufferAssembler assembler = new BufferAssembler();
    private final Lister lister = new Lister();
    private final LongHashSet scratch = new LongHashSet();
    private FieldDraft[] fields = {new FieldDraft()};
    private int count;
    private int rows;

    /// For each row, the total of its values of any length.
    private int[] variableBytes = {};

    private int mostVariableBytes;

    /// Leaves out the columns that are all null.
    void measure(PropertyColumns properties, int newRows, PropertyStore store, Tagger tagger) {
        rows = newRows;
        count = 0;
        for (int i = 0; i < properties.count(); i++) {
            if (properties.column(i).nullCount() < rows) {
                FieldDraft field = nextField();
                field.measure(properties.key(i), properties.column(i), isBulk(), tagger);
                if (isBulk() && field.mayGainFromDictionary()) {
                    field.tryDictionary(store.dictionary(field.key), scratch);
                }
            }
        }
        sumVariableBytes();
    }

    /// Starts again, in the listed encoding. `beneath` is as for [Lister#listEach].
    void list(PropertyColumns properties, @Nullable Records beneath, int newRows, Tagger tagger) {
        rows = newRows;
        fields[0].list(properties, beneath, rows, lister, tagger);
        count = 1;
        sumVariableBytes();
    }

    boolean isEmpty() {
        return count == 0;
    }

    boolean isBulk() {
        return rows >= BULK_ROWS;
    }

    /// Whether the room that absent fields take up is far more than listing the others would cost, or the rows are too
    /// few to be worth so wide a shape.
    boolean isBetterListed() {
        if (!isBulk() && count > WIDEST_OF_FEW) {
            return true;
        }
        long wasted = 0;
        long listed = rows;
        for (int i = 0; i < count; i++) {
            wasted += (long) fields[i].nulls * (fields[i].encoding.isVariable() ? 1 : fields[i].width);
            listed += rows - fields[i].nulls;
        }
        return wasted > 2 * LISTED_OVERHEAD * listed;
    }

    boolean fits(Shape shape) {
        boolean fits = shape.fields.length == count;
        for (int i = 0; fits && i < count; i++) {
            fits = fields[i].fits(shape.fields[i], (long) shape.fixedBytes + mostVariableBytes);
        }
        return fits;
    }

    /// The narrowest shape that this fits.
    Shape toShape(int inlineBytes) {
        int offsetWidth = offsetWidth();
        Field[] exact = new Field[count];
        Arrays.setAll(exact, i -> fields[i].toField(offsetWidth));
        return new Shape(exact, inlineBytes);
    }

    BufferAssembler assemble(Shape shape) {
        assembler.assemble(shape, fields, variableBytes, rows);
        return assembler;
    }

    /// Lets go of the caller's columns, and returns whether this is small enough to keep for another batch.
    boolean finish() {
        for (int i = 0; i < fields.length && fields[i] != null; i++) {
            fields[i].forgetContent();
        }
        return assembler.capacity() + (long) fields.length * variableBytes.length * Long.BYTES <= MOST_IDLE_BYTES;
    }

    private FieldDraft nextField() {
        if (count == fields.length) {
            fields = Arrays.copyOf(fields, 2 * count);
        }
        if (fields[count] == null) {
            fields[count] = new FieldDraft();
        }
        return fields[count++];
    }

    private void sumVariableBytes() {
        if (variableBytes.length < rows) {
            variableBytes = new int[Math.max(rows, 2 * variableBytes.length)];
        }
        Arrays.fill(variableBytes, 0, rows, 0);
        for (int i = 0; i < count; i++) {
            if (fields[i].encoding.isVariable()) {
                addLengths(fields[i].content.words());
            }
        }
        int most = 0;
        for (int row = 0; row < rows; row++) {
            most = Math.max(most, variableBytes[row]);
        }
        mostVariableBytes = most;
    }

    private void addLengths(long[] slices) {
        for (int row = 0; row < rows; row++) {
            variableBytes[row] += Slice.length(slices[row]);
        }
    }

    /// The fewest bytes that can hold any offset in the longest buffer.
    private int offsetWidth() {
        long most = mostVariableBytes + (long) Math.ceilDiv(count, Byte.SIZE);
        int offsets = 0;
        for (int i = 0; i < count; i++) {
            most += fields[i].encoding.isVariable() ? 0 : fields[i].width;
            offsets += fields[i].encoding.isVariable() ? 1 : 0;
        }
        return most + offsets < 1 << 8 ? 1 : most + 2L * offsets < 1 << 16 ? 2 : 4;
    }
}
