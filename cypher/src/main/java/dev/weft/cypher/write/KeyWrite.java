package dev.weft.cypher.write;

import dev.weft.api.Counter;
import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Evaluator;
import dev.weft.cypher.batch.RowNumbers;
import dev.weft.cypher.bound.Change;
import dev.weft.cypher.eval.ExpressionCompiler;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.Pair;
import dev.weft.engine.property.PropertyColumns;

import org.agrona.collections.Int2ObjectHashMap;
import org.jspecify.annotations.Nullable;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// `n[key] = value`, once or several times. It gathers all that a run of rows gives one entity into a map, so that an
/// entity that gains its keys in a loop is written once and not for each of them.
final class KeyWrite extends Write {
    private final Evaluator[] keys;
    private final Evaluator[] values;
    private final Column[] names;
    private final Column[] given;
    private final MapColumns columns;

    // For each entity that has something pending, the same row of both.
    private final Column entities = new Column();
    private final Column maps = new Column();

    private final Int2ObjectHashMap<Map<String, @Nullable Object>> byId = new Int2ObjectHashMap<>();
    private final PropertyColumns taken = new PropertyColumns();
    private final Column some = new Column();
    private int[] pieceRows = RowNumbers.none();

    KeyWrite(List<Change> changes, boolean blind, Writing writing) {
        super(changes.getFirst(), blind, writing);
        ExpressionCompiler compiler = new ExpressionCompiler(writing.context());
        List<Change.SetProperty> sets = changes.stream().map(Change.SetProperty.class::cast).toList();
        this.keys = compiler.compileAll(sets.stream().map(Change.SetProperty::key).toList());
        this.values = compiler.compileAll(sets.stream().map(Change.SetProperty::value).toList());
        this.names = new Column[keys.length];
        this.given = new Column[keys.length];
        this.columns = new MapColumns(writing);
    }

    @Override
    void write(Batch rows, Column targets) {
        for (int i = 0; i < keys.length; i++) {
            names[i] = keys[i].evaluate(rows);
            given[i] = values[i].evaluate(rows);
        }
        for (int row = 0; row < rows.size(); row++) {
            for (int i = 0; i < keys.length; i++) {
                String key = TokenNames.one(names[i].get(row), "property key");
                if (pending(targets, row).containsKey(key)) {
                    flush(); // Each of the two counts, or fails, by itself.
                }
                pending(targets, row).put(key, given[i].get(row));
            }
        }
        flush();
    }

    private Map<String, @Nullable Object> pending(Column targets, int row) {
        int id = Pair.low(targets.words()[row]);
        Map<String, @Nullable Object> map = byId.get(id);
        if (map == null) {
            map = new LinkedHashMap<>();
            byId.put(id, map);
            entities.appendRow(targets, row);
            maps.append(map);
        }
        return map;
    }

    private void flush() {
        for (int from = 0, to; from < maps.size(); from = to) {
            to = columns.take(maps, from, taken);
            pieceRows = RowNumbers.consecutive(pieceRows, from, to - from);
            some.gather(entities, pieceRows, to - from);
            writing.counters().add(Counter.PROPERTIES_SET, writing.writer().setProperties(some, taken, false));
        }
        for (int row = 0; row < entities.size(); row++) {
            byId.remove(Pair.low(entities.words()[row]));
        }
        entities.clear();
        maps.clear();
    }
}
