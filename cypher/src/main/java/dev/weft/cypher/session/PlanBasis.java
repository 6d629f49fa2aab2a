package dev.weft.cypher.session;

import dev.weft.engine.column.Column;
import dev.weft.engine.graph.Statistics;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.LongSupplier;

/// What a plan was chosen for: the schema, and the sizes of the graph and of the labels and types that its query names.
final class PlanBasis {
    private final Statistics statistics;
    private final Object schema;
    private final LongSupplier[] measures;
    private final long[] sizes;

    /// Comes before the planning, so that a change meanwhile is noticed.
    PlanBasis(Statistics statistics, Set<NameUses.Use> names) {
        List<LongSupplier> all = new ArrayList<>(List.of(statistics::nodes, statistics::relationships));
        for (NameUses.Use use : names) {
            if (use.kind() == NameUses.Kind.LABEL) {
                all.add(() -> statistics.nodes(use.name()));
            } else if (use.kind() == NameUses.Kind.TYPE) {
                all.add(() -> statistics.relationships(use.name()));
            }
        }
        this.statistics = statistics;
        this.schema = statistics.schemaVersion();
        this.measures = all.toArray(LongSupplier[]::new);
        this.sizes = all.stream().mapToLong(LongSupplier::getAsLong).toArray();
    }

    /// False once the schema has changed, or a size has doubled or halved.
    boolean holds() {
        for (int i = 0; i < sizes.length; i++) {
            long size = measures[i].getAsLong();
            if (Math.max(size, sizes[i]) > 2 * Math.min(size, sizes[i]) + Column.BATCH_ROWS) {
                return false;
            }
        }
        return schema.equals(statistics.schemaVersion());
    }
}
