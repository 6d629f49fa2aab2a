package dev.weft.cypher.aggregate;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.RowNumbers;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.engine.column.Column;
import dev.weft.engine.heap.Holding;
import dev.weft.engine.work.Cancellation;

import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.function.IntFunction;

/// One thread's share of a [Step.Aggregate]: it takes batches or other threads' groups, and is then read out.
public final class Aggregator {
    private final List<Variable> keyVariables;
    private final Cancellation cancellation;
    private final GroupTable table;
    private final Holding holding;
    private final Column[] keys;
    private final Column[] someKeys;
    private final AggregateCall[] calls;
    private final Batch out;
    private int[] groupNumbers = RowNumbers.none();
    private int groupsRead;
    private int groupsCharged;

    public Aggregator(Step.Aggregate step, EvalContext context) {
        this(step, false, _ -> null, context);
    }

    /// A lane's groups are only absorbed, never read out. `seen` gives, for a DISTINCT call's position, the values that
    /// it shares with other lanes.
    Aggregator(Step.Aggregate step, boolean ofLane, IntFunction<@Nullable SharedRows> seen, EvalContext context) {
        keyVariables = step.keys();
        cancellation = context.cancellation();
        keys = new Column[keyVariables.size()];
        someKeys = Slices.newColumns(keys.length);
        table = new GroupTable(keys.length, ofLane, context);
        if (ofLane) {
            table.allowRepeatedKeys();
        }
        holding = new Holding(context.memory());
        calls = new AggregateCall[step.aggregations().size()];
        for (int i = 0; i < calls.length; i++) {
            calls[i] = new AggregateCall(step.aggregations().get(i), keys.length, seen.apply(i), context);
        }
        out = new Batch(context.slots());
    }

    /// Whether the result depends on the order of the rows, so that one aggregator must see them all, in order.
    public static boolean dependsOnOrder(Step.Aggregate step) {
        for (Step.Aggregation aggregation : step.aggregations()) {
            List<Expr> arguments = aggregation.arguments();
            boolean fractionVaries =
                    arguments.size() > 1
                            && !(arguments.get(1) instanceof Expr.Literal
                                    || arguments.get(1) instanceof Expr.Parameter);
            if (fractionVaries || AggregateCall.functionOf(aggregation) == AggregateFunction.COLLECT) {
                return true;
            }
        }
        return false;
    }

    public void add(Batch rows) {
        for (int key = 0; key < keys.length; key++) {
            keys[key] = rows.column(keyVariables.get(key).slot());
        }
        int[] groups = assign(keys, rows.size());
        for (AggregateCall call : calls) {
            call.add(rows, keys, groups);
        }
    }

    /// The next batch of groups, in the order first seen, or null once all have been read, which empties this.
    ///
    /// @param outer in a subquery, the one row whose variables every group keeps
    public @Nullable Batch next(@Nullable Batch outer) {
        int count = Math.min(Column.BATCH_ROWS, table.size() - groupsRead);
        if (count == 0) {
            clear();
            return null;
        }
        cancellation.check();
        if (outer == null) {
            out.reset(count);
        } else {
            out.repeat(outer, count);
        }
        groupNumbers = RowNumbers.consecutive(groupNumbers, groupsRead, count);
        Slices.gather(table.keys(), groupNumbers, count, someKeys);
        for (int key = 0; key < keys.length; key++) {
            out.put(keyVariables.get(key).slot(), someKeys[key]);
        }
        countGroups();
        for (AggregateCall call : calls) {
            out.put(call.slot, call.results(groupsRead, count));
        }
        groupsRead += count;
        return out;
    }

    public void clear() {
        table.clear();
        for (AggregateCall call : calls) {
            call.clear();
        }
        groupsRead = 0;
    }

    GroupTable table() {
        return table;
    }

    /// Adds the first `count` of the given groups of another aggregator of the same step, which it only reads.
    void absorb(Aggregator other, int[] otherGroups, int count) {
        int[] groups = assign(Slices.gather(other.table.keys(), otherGroups, count, someKeys), count);
        for (int i = 0; i < calls.length; i++) {
            calls[i].accumulator.merge(other.calls[i].accumulator, otherGroups, groups, count);
        }
    }

    /// Tells the accumulators how many groups there are. Their arrays grow by doubling.
    void countGroups() {
        int groups = table.size();
        for (AggregateCall call : calls) {
            if (groups > groupsCharged) {
                holding.grow((long) (groups - groupsCharged) * call.accumulator.bytesPerGroup() * 3 / 2);
            }
            call.accumulator.setGroupCount(groups);
        }
        groupsCharged = Math.max(groupsCharged, groups);
    }

    private int[] assign(Column[] columns, int rows) {
        cancellation.check();
        int[] groups = table.assign(columns, rows);
        countGroups();
        return groups;
    }
}
