package dev.weft.cypher.write;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Evaluator;
import dev.weft.cypher.bound.Change;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.eval.ExpressionCompiler;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.MapRows;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.property.PropertyColumns;
import dev.weft.engine.token.Names;
import dev.weft.engine.value.EntityRef;
import dev.weft.engine.value.ValueText;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// Turns the expression that gives an entity's properties into a column for each key.
abstract class PropertySource {
    final PropertyColumns columns = new PropertyColumns();

    static PropertySource of(Expr map, Writing writing) {
        return map instanceof Expr.MapOf literal
                ? new FixedKeys(literal, writing)
                : new VaryingKeys(new ExpressionCompiler(writing.context()).compile(map), writing);
    }

    /// For `SET n[key] = value`.
    static PropertySource of(Change.SetProperty change, Writing writing) {
        ExpressionCompiler compiler = new ExpressionCompiler(writing.context());
        Evaluator keys = compiler.compile(change.key());
        Evaluator values = compiler.compile(change.value());
        Column maps = new Column();
        Evaluator entries =
                rows -> {
                    Column names = keys.evaluate(rows);
                    Column given = values.evaluate(rows);
                    maps.clear();
                    for (int row = 0; row < rows.size(); row++) {
                        maps.append(
                                Collections.singletonMap(
                                        TokenNames.one(names.get(row), "property key"), given.get(row)));
                    }
                    return maps;
                };
        return new VaryingKeys(entries, writing);
    }

    /// Starts on a batch.
    abstract void open(Batch rows);

    /// Fills [#columns] with the rows from `from` on, as many as go well together, and returns the row after them.
    ///
    /// @param nullsRemove whether a null means to remove the property, so that it differs from a key that is left out
    abstract int take(int from, boolean nullsRemove);

    /// A map written out in the query: each value is a column already.
    private static final class FixedKeys extends PropertySource {
        private final Evaluator[] values;
        private final List<String> names;
        private final Names tokens;
        private int @Nullable [] keys;
        private int size;

        FixedKeys(Expr.MapOf map, Writing writing) {
            values = new ExpressionCompiler(writing.context()).compileAll(map.values());
            names = map.keys();
            tokens = writing.writer().tokens().keys();
        }

        @Override
        void open(Batch rows) {
            if (keys == null) {
                keys = new int[names.size()];
                for (int i = 0; i < keys.length; i++) {
                    keys[i] = tokens.intern(names.get(i));
                }
            }
            size = rows.size();
            columns.clear();
            for (int i = 0; i < keys.length; i++) {
                columns.put(keys[i], values[i].evaluate(rows));
            }
        }

        @Override
        int take(int from, boolean nullsRemove) {
            return size;
        }
    }

    /// Maps that are only known at run time, which are taken apart into columns.
    private static final class VaryingKeys extends PropertySource {
        /// Rows with keys of their own would otherwise make a column for each, nearly all null.
        private static final int MOST_NEW_KEYS = 128;

        private final Evaluator source;
        private final Writing writing;
        private final Map<String, Column> byName = new LinkedHashMap<>();
        private final List<Column> spare = new ArrayList<>();
        private final MapRows tableRows = new MapRows();
        private Column maps = new Column();

        VaryingKeys(Evaluator source, Writing writing) {
            this.source = source;
            this.writing = writing;
        }

        @Override
        void open(Batch rows) {
            maps = source.evaluate(rows);
        }

        @Override
        int take(int from, boolean nullsRemove) {
            byName.clear();
            int row = from + tableRows.open(maps, from, nullsRemove);
            if (row > from) {
                tableRows.forEachKey(name -> tableRows.read(name, columnFor(name)));
            } else {
                row = takeApart(from, nullsRemove);
            }
            columns.clear();
            for (Map.Entry<String, Column> entry : byName.entrySet()) {
                columns.put(writing.writer().tokens().keys().intern(entry.getKey()), pad(entry.getValue(), row - from));
            }
            return row;
        }

        private int takeApart(int from, boolean nullsRemove) {
            int row = from;
            int mostKeys = 0;
            for (; row < maps.size() && byName.size() <= mostKeys + MOST_NEW_KEYS; row++) {
                Map<?, ?> map = entries(maps.get(row));
                if (nullsRemove && row > from && !map.keySet().equals(byName.keySet())) {
                    break;
                }
                mostKeys = Math.max(mostKeys, map.size());
                for (Map.Entry<?, ?> entry : map.entrySet()) {
                    pad(columnFor((String) entry.getKey()), row - from).append(entry.getValue());
                }
            }
            return row;
        }

        private Map<?, ?> entries(@Nullable Object value) {
            return switch (value) {
                case Map<?, ?> map -> map;
                case EntityRef entity -> writing.context().functions().graph().properties(entity);
                case null, default ->
                        throw new WeftException(
                                ErrorCode.TYPE,
                                "Expected a map of properties, but got %s.".formatted(ValueText.describe(value)));
            };
        }

        private Column columnFor(String name) {
            Column column = byName.get(name);
            if (column == null) {
                if (spare.size() == byName.size()) {
                    spare.add(new Column());
                }
                column = spare.get(byName.size());
                column.clear();
                byName.put(name, column);
            }
            return column;
        }

        private static Column pad(Column column, int rows) {
            while (column.size() < rows) {
                column.appendNull();
            }
            return column;
        }
    }
}
