package dev.weft.cypher.read;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Evaluator;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.batch.RowNumbers;
import dev.weft.cypher.batch.Stage;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.cypher.eval.ExpressionCompiler;
import dev.weft.cypher.plan.Op;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.graph.GraphView;
import dev.weft.engine.value.EntityRef;
import dev.weft.engine.value.NodeRef;
import dev.weft.engine.value.ValueText;

import org.jspecify.annotations.Nullable;

import java.util.function.Function;

/// Binds a variable to one node or relationship for each row, or drops the row.
public final class EntityLookup extends Stage {
    private final Evaluator source;
    private final Function<Object, @Nullable EntityRef> lookUp;
    private final boolean passesNodes;
    private final int slot;
    private final Column found = new Column();
    private final Batch out;
    private int[] kept = RowNumbers.none();

    private EntityLookup(
            Operator input,
            Variable entity,
            Expr source,
            Function<Object, @Nullable EntityRef> lookUp,
            boolean passesNodes,
            EvalContext context) {
        super(input);
        this.source = new ExpressionCompiler(context).compile(source);
        this.lookUp = lookUp;
        this.passesNodes = passesNodes;
        this.slot = entity.slot();
        this.out = new Batch(context.slots());
    }

    /// Makes sure that a variable from an earlier clause is a column of nodes, with no nulls.
    public static EntityLookup require(Operator input, Op.RequireNode op, EvalContext context) {
        return new EntityLookup(
                input, op.node(), new Expr.Ref(op.node()), value -> asNode(op.node(), value), true, context);
    }

    public static EntityLookup byId(Operator input, Op.SeekById op, GraphView graph, EvalContext context) {
        Function<Object, @Nullable EntityRef> lookUp =
                value -> {
                    NodeRef node = op.elementId() ? NodeRef.withElementId(value) : NodeRef.withId(value);
                    return node != null && graph.hasNode(node.id()) ? node : null;
                };
        return new EntityLookup(input, op.node(), op.id(), lookUp, false, context);
    }

    public static EntityLookup byId(Operator input, Op.SeekRelationshipById op, GraphView graph, EvalContext context) {
        RelationshipFinder finder = new RelationshipFinder(graph);
        return new EntityLookup(
                input,
                op.relationship(),
                op.id(),
                op.elementId() ? finder::withElementId : finder::withId,
                false,
                context);
    }

    @Override
    public @Nullable Batch next() {
        for (Batch rows = input.next(); rows != null; rows = input.next()) {
            Column values = source.evaluate(rows);
            if (passesNodes && values.kind() == ColumnKind.NODE && !values.hasNulls()) {
                return rows;
            }
            kept = RowNumbers.reserve(kept, rows.size());
            found.clear();
            for (int row = 0; row < rows.size(); row++) {
                Object value = values.get(row);
                EntityRef entity = value == null ? null : lookUp.apply(value);
                if (entity != null) {
                    kept[found.size()] = row;
                    found.append(entity);
                }
            }
            if (found.size() > 0) {
                out.select(rows, kept, found.size()).put(slot, found);
                return out;
            }
        }
        return null;
    }

    private static NodeRef asNode(Variable variable, Object value) {
        if (value instanceof NodeRef node) {
            return node;
        }
        throw new WeftException(
                ErrorCode.TYPE,
                "Expected `%s` to be a node, but it was %s.".formatted(variable.name(), ValueText.describe(value)));
    }
}
