package dev.weft.cypher.aggregate;

import dev.weft.engine.column.Column;
import dev.weft.engine.heap.Holding;
import dev.weft.engine.heap.WorkingMemory;
import dev.weft.engine.value.SharedList;

import java.util.ArrayList;
import java.util.List;

/// `collect`. A merge puts the other accumulator's values last.
final class Collect extends Accumulator {
    private static final int EMPTY_LIST_BYTES = 64;

    private final List<List<Object>> lists = new ArrayList<>();
    private final Holding holding;

    Collect(WorkingMemory memory) {
        holding = new Holding(memory);
    }

    @Override
    int bytesPerGroup() {
        return EMPTY_LIST_BYTES;
    }

    @Override
    void add(Column[] arguments, int[] groups, int rows) {
        Column values = arguments[0];
        for (int row = 0; row < rows; row++) {
            Object value = values.get(row);
            if (value != null) {
                holding.addValue(value);
                listOf(groups[row]).add(value);
            }
        }
    }

    @Override
    void merge(Accumulator other, int[] from, int[] to, int count) {
        List<List<Object>> others = ((Collect) other).lists;
        for (int i = 0; i < count; i++) {
            if (from[i] < others.size()) {
                holding.addValue(others.get(from[i]));
                listOf(to[i]).addAll(others.get(from[i]));
            }
        }
    }

    @Override
    void appendResult(int group, Column out) {
        out.append(SharedList.of(listOf(group)));
    }

    @Override
    void clear() {
        lists.clear();
        holding.dropValues();
    }

    private List<Object> listOf(int group) {
        while (lists.size() <= group) {
            lists.add(new ArrayList<>());
        }
        return lists.get(group);
    }
}
