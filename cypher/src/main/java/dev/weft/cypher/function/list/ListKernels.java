package dev.weft.cypher.function.list;

import dev.weft.cypher.batch.RowNumbers;
import dev.weft.cypher.function.TypedKernel;
import dev.weft.cypher.function.text.Substrings;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Copying;
import dev.weft.engine.column.Slice;
import dev.weft.engine.value.SharedList;

import java.util.List;

/// Kernels for lists that are not boxed: see [Column#elements].
public final class ListKernels {
    private ListKernels() {}

    /// The place that an index means in a list of `size`, which may lie outside it.
    static long position(long index, long size) {
        return index < 0 ? size + index : index;
    }

    static boolean sizes(Column[] arguments, int rows, Column out) {
        Column in = arguments[0];
        if (in.kind() == ColumnKind.TEXT) {
            Substrings.length(arguments, rows, out);
        } else if (in.elements() != null) {
            long[] sizes = out.start(ColumnKind.INTEGER, rows);
            for (int row = 0; row < rows; row++) {
                sizes[row] = Slice.length(in.words()[row]);
            }
        } else {
            return false;
        }
        out.setNullsOf(in);
        return true;
    }

    static boolean emptiness(Column[] arguments, int rows, Column out) {
        Column in = arguments[0];
        if (in.kind() != ColumnKind.TEXT && in.elements() == null) {
            return false;
        }
        long[] truths = out.start(ColumnKind.BOOLEAN, rows);
        for (int row = 0; row < rows; row++) {
            truths[row] = Slice.length(in.words()[row]) == 0 ? 1 : 0;
        }
        out.setNullsOf(in);
        return true;
    }

    /// The part of each list between two indexes or, if the arguments have none, its tail. Nothing is copied.
    static boolean slices(Column[] arguments, int rows, Column out) {
        Column lists = arguments[0];
        boolean given = arguments.length > 1;
        if (lists.elements() == null
                || (given
                        && (arguments[1].kind() != ColumnKind.INTEGER || arguments[2].kind() != ColumnKind.INTEGER))) {
            return false;
        }
        long[] parts = out.startLists(lists, rows);
        for (int row = 0; row < rows; row++) {
            long list = lists.words()[row];
            int size = Slice.length(list);
            int from = Math.clamp(position(given ? arguments[1].words()[row] : 1, size), 0, size);
            int to = given ? Math.clamp(position(arguments[2].words()[row], size), from, size) : size;
            parts[row] = Slice.of(Slice.start(list) + from, to - from);
        }
        for (Column argument : arguments) {
            out.setNullsOf(argument);
        }
        return true;
    }

    /// `+` with a list on either side. It declines long results, which are better shared than copied.
    public static boolean joins(Column[] arguments, int rows, Column out) {
        if (arguments[0].elements() == null && arguments[1].elements() == null) {
            return false;
        }
        out.clear();
        Column joined = out.ownElements();
        for (int row = 0; row < rows; row++) {
            int start = joined.size();
            if (arguments[0].isNull(row) || arguments[1].isNull(row)) {
                out.appendNull();
            } else if (tryAppend(arguments[0], row, joined) && tryAppend(arguments[1], row, joined)) {
                out.appendList(start, joined.size() - start);
            } else {
                return false;
            }
        }
        return true;
    }

    static boolean reversals(Column[] arguments, int rows, Column out) {
        Column in = arguments[0];
        Column elements = in.elements();
        if (in.kind() == ColumnKind.TEXT) {
            Substrings.reverse(in, rows, out);
        } else if (elements != null) {
            out.clear();
            Column reversed = out.ownElements();
            for (int row = 0; row < rows; row++) {
                long list = in.words()[row];
                if (Slice.length(list) > Column.LONGEST_COPIED_LIST) {
                    return false; // Rows may share it, and then share the rule's result.
                }
                for (int i = Slice.length(list) - 1; i >= 0; i--) {
                    reversed.appendRow(elements, Slice.start(list) + i);
                }
                out.appendList(reversed.size() - Slice.length(list), Slice.length(list));
            }
        } else {
            return false;
        }
        out.setNullsOf(in);
        return true;
    }

    /// Appends the elements of a short list, or a value that is no list.
    private static boolean tryAppend(Column operand, int row, Column to) {
        Column elements = operand.elements();
        if (elements != null) {
            long list = operand.words()[row];
            if (Slice.length(list) > SharedList.LONGEST_COPIED) {
                return false;
            }
            Copying.appendRange(elements, Slice.start(list), Slice.length(list), to);
        } else if (operand.kind() != ColumnKind.OBJECT) {
            to.appendRow(operand, row);
        } else if (operand.get(row) instanceof List<?> list && list.size() <= SharedList.LONGEST_COPIED) {
            list.forEach(to::append);
        } else {
            return false;
        }
        return true;
    }

    /// Takes one element of each list: the one that a second argument names, or else always the same.
    static final class Subscript implements TypedKernel {
        private final long fixedIndex;
        private int[] chosen = RowNumbers.none();

        Subscript(long fixedIndex) {
            this.fixedIndex = fixedIndex;
        }

        @Override
        public boolean tryApply(Column[] arguments, int rows, Column out) {
            Column elements = arguments[0].elements();
            if (elements == null
                    || elements.size() == 0
                    || (arguments.length > 1 && arguments[1].kind() != ColumnKind.INTEGER)) {
                return false;
            }
            chosen = RowNumbers.reserve(chosen, rows);
            for (int row = 0; row < rows; row++) {
                chosen[row] = Math.max(0, choose(arguments, row));
            }
            out.gather(elements, chosen, rows);
            for (int row = 0; row < rows; row++) {
                if (choose(arguments, row) < 0) {
                    out.setNull(row);
                }
            }
            out.setNullsOf(arguments[arguments.length - 1]);
            return true;
        }

        /// A row of the elements, or -1.
        private int choose(Column[] arguments, int row) {
            long list = arguments[0].words()[row];
            long position = position(arguments.length > 1 ? arguments[1].words()[row] : fixedIndex, Slice.length(list));
            return position >= 0 && position < Slice.length(list) ? Slice.start(list) + (int) position : -1;
        }
    }
}
