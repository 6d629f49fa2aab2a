package dev.weft.cypher.write;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Evaluator;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.eval.ExpressionCompiler;
import dev.weft.engine.column.Column;
import dev.weft.engine.property.PropertyColumns;
import dev.weft.engine.token.Names;

import org.jspecify.annotations.Nullable;

import java.util.List;

/// Turns the expression that gives an entity's properties into a column for each key.
abstract class PropertySource {
    final PropertyColumns columns = new PropertyColumns();

    static PropertySource of(Expr map, Writing writing) {
        return switch (map) {
            case Expr.MapOf literal -> new FixedKeys(literal, writing);
            // An entity's properties are copied as columns, with no map in between.
            case Expr.Call call when call.function().equals("properties") ->
                    new VaryingKeys(call.arguments().getFirst(), writing);
            default -> new VaryingKeys(map, writing);
        };
    }

    /// Starts on a batch.
    abstract void open(Batch rows);

    /// Fills [#columns] with the rows from `from` on, as many as go well together, and returns the row after them.
    abstract int take(int from);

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
        int take(int from) {
            return size;
        }
    }

    private static final class VaryingKeys extends PropertySource {
        private final Evaluator source;
        private final MapColumns mapColumns;
        private Column maps = new Column();

        VaryingKeys(Expr map, Writing writing) {
            this.source = new ExpressionCompiler(writing.context()).compile(map);
            this.mapColumns = new MapColumns(writing);
        }

        @Override
        void open(Batch rows) {
            maps = source.evaluate(rows);
        }

        @Override
        int take(int from) {
            return mapColumns.take(maps, from, columns);
        }
    }
}
