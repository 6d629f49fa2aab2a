package dev.weft.cypher.pipeline;

import dev.weft.cypher.aggregate.JoinTable;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.plan.Op;
import dev.weft.cypher.relational.SingleRow;

import org.jspecify.annotations.Nullable;

import java.util.IdentityHashMap;

/// The tables of one run's hash joins, which all its lanes share. The first to need a table builds it.
final class JoinTables {
    private @Nullable IdentityHashMap<Op, JoinTable> built;

    synchronized JoinTable of(Op.HashJoin join, LaneContext context) {
        built = built != null ? built : new IdentityHashMap<>();
        JoinTable table = built.get(join);
        if (table == null) {
            try (Operator rows = new Assembler(context, null).build(new SingleRow(context), join.build().ops())) {
                table = new JoinTable(rows, Assembler.slots(join.keys()), Assembler.slots(join.returned()), context);
            }
            built.put(join, table);
        }
        return table;
    }
}
