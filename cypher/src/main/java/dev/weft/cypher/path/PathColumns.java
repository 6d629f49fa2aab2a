package dev.weft.cypher.path;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.bound.Variable;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.value.RelationshipRef;

import org.jspecify.annotations.Nullable;

import java.util.List;

/// Gathers the values that paths give the variables of their edge.
final class PathColumns {
    private final Walk walk;
    private final boolean wantsRelationships;
    private final @Nullable Variable measure;
    private final Column ends = new Column();
    private final Column lists = new Column();
    private final Column measures = new Column();

    PathColumns(Walk walk, boolean wantsRelationships) {
        this.walk = walk;
        this.wantsRelationships = wantsRelationships;
        measure = walk.hops().measure();
    }

    void clear() {
        ends.clear();
        lists.clear();
        measures.clear();
    }

    /// Adds the path that `search` is at, and returns how many relationships that has listed.
    int add(PathSearch search) {
        ends.appendWord(ColumnKind.NODE, search.end());
        if (measure != null) {
            measures.append(search.measure());
        }
        if (!wantsRelationships) {
            return 0;
        }
        List<RelationshipRef> relationships = search.relationships();
        lists.append(walk.backwards() ? relationships.reversed() : relationships);
        return relationships.size();
    }

    Batch putIn(Batch rows) {
        rows.put(walk.end().slot(), ends);
        if (wantsRelationships) {
            rows.put(walk.edge().variable().slot(), lists);
        }
        if (measure != null) {
            rows.put(measure.slot(), measures);
        }
        return rows;
    }
}
