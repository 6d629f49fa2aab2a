package dev.weft.cypher.eval;

import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.function.Kernel;
import dev.weft.cypher.function.temporal.TemporalColumns;
import dev.weft.engine.column.Column;

import org.jspecify.annotations.Nullable;

import java.util.List;

/// `datetime({epochMillis: …})` and `datetime({epochSeconds: …})`, as a kernel of the count, which builds the maps only
/// if it has to.
final class EpochFields implements Kernel {
    private static final List<String> MILLIS = List.of("epochMillis");
    private static final List<String> SECONDS = List.of("epochSeconds");

    private final List<String> keys;
    private final Kernel ofMaps;
    private final Column[] maps = {new Column()};

    EpochFields(Expr.MapOf fields, Kernel ofMaps) {
        keys = fields.keys();
        this.ofMaps = ofMaps;
    }

    /// The call's map, if it is one of the two.
    static Expr.@Nullable MapOf of(Expr.Call call) {
        return call.function().equalsIgnoreCase("datetime")
                        && call.arguments().size() == 1
                        && call.arguments().getFirst() instanceof Expr.MapOf fields
                        && (fields.keys().equals(MILLIS) || fields.keys().equals(SECONDS))
                ? fields
                : null;
    }

    @Override
    public void apply(Column[] counts, int rows, Column out) {
        if (!TemporalColumns.tryFromEpoch(counts[0], keys.equals(MILLIS), rows, out)) {
            Constructors.maps(keys).apply(counts, rows, maps[0]);
            ofMaps.apply(maps, rows, out);
        }
    }
}
