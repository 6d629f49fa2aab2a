package dev.weft.cypher.function.text;

import dev.weft.cypher.function.Kernel;
import dev.weft.cypher.function.Sizes;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Copying;
import dev.weft.engine.column.Slice;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.heap.WorkingMemory;

import org.agrona.collections.Int2IntHashMap;
import org.jspecify.annotations.Nullable;

/// What a `reduce` carries from step to step, for each row. An instance belongs to one thread.
///
/// A long text has room after it, so that `+` can add to it where it lies, and a step need not copy all of it. The room
/// goes to the first join that asks for it. No other slice covers those bytes, so none changes.
public final class Accumulators {
    private static final int SHORTEST_GROWN = 128;
    private static final int NO_ROOM = -1;

    /// For each place where a text ends, where its room does.
    private final Int2IntHashMap limits = new Int2IntHashMap(NO_ROOM);

    private final Column empty = new Column();
    private final Column suffixes = new Column();

    /// Those of `held`, if its texts have room.
    private byte @Nullable [] bytes;

    /// Two columns take turns, because the result of a step may be the accumulator itself, or borrow its text.
    private Column held;

    private Column spare;

    /// The texts of `held`, once they have grown.
    private final Column grown = new Column();

    private Column values;

    public Accumulators(WorkingMemory memory) {
        held = new Column(memory);
        spare = new Column(memory);
        values = held;
    }

    public Column values() {
        return values;
    }

    /// Takes the first `count` of the given rows of `results`.
    @SuppressWarnings("ReferenceEquality") // A column can't gather from itself.
    public void set(Column results, int[] rows, int count) {
        if (holds(results) && results != grown) {
            grown.gather(results, rows, count);
            values = grown;
            return;
        }
        if (results == values && count == values.size()) {
            return;
        }
        values = spare;
        spare = held;
        held = values;
        bytes = null;
        held.clear();
        long meanLength =
                results.kind() == ColumnKind.TEXT && count > 0
                        ? Slice.totalLength(results.words(), 0, results.size()) / results.size()
                        : 0;
        if (meanLength < SHORTEST_GROWN) {
            Copying.append(results, rows, count, held);
        } else {
            copyWithRoom(results, rows, count, meanLength);
        }
    }

    /// The kernel of `+` or `||`, made to use the room.
    public Kernel around(Kernel join) {
        return (arguments, rows, out) -> {
            if (!(holds(arguments[0]) && tryAppend(join, arguments, rows, out))) {
                join.apply(arguments, rows, out);
            }
        };
    }

    private void copyWithRoom(Column texts, int[] rows, int count, long meanLength) {
        limits.clear();
        for (int i = 0; i < count; i++) {
            held.appendRow(texts, rows[i]);
            if (!held.isNull(i)) {
                int length = Slice.length(held.words()[i]);
                int room = Math.clamp((length + meanLength) / 4, 0, Math.max(0, Sizes.MAX_TEXT_LENGTH - length));
                int end = held.reserveText(room + 1L); // So that no other text can end at this one's limit.
                limits.put(end, end + room);
            }
        }
        bytes = held.bytes();
    }

    @SuppressWarnings("ReferenceEquality") // The very array.
    private boolean holds(Column texts) {
        return texts.kind() == ColumnKind.TEXT && texts.bytes() == bytes;
    }

    private boolean tryAppend(Kernel join, Column[] arguments, int rows, Column out) {
        if (arguments[1].kind() == ColumnKind.OBJECT || arguments[1].kind().isEntity()) {
            return false;
        }
        Column texts = arguments[0];
        empty.fill("", rows);
        empty.setNullsOf(texts);
        try {
            join.apply(new Column[] {empty, arguments[1]}, rows, suffixes);
        } catch (WeftException _) {
            return false; // The real join fails too, and names the real operands.
        }
        long[] joined = out.startText(texts.bytes(), rows);
        for (int row = 0; row < rows; row++) {
            if (suffixes.isNull(row)) {
                out.setNull(row);
                continue;
            }
            long text = texts.words()[row];
            long suffix = suffixes.words()[row];
            int limit = limits.remove(Utf8Text.end(text));
            if (limit - Utf8Text.end(text) < Slice.length(suffix)) {
                return false;
            }
            System.arraycopy(
                    suffixes.bytes(), Slice.start(suffix), texts.bytes(), Utf8Text.end(text), Slice.length(suffix));
            joined[row] = Slice.of(Slice.start(text), Slice.length(text) + Slice.length(suffix));
            limits.put(Utf8Text.end(joined[row]), limit);
        }
        return true;
    }
}
