package dev.weft.cypher.eval;

import dev.weft.cypher.batch.Evaluator;
import dev.weft.cypher.batch.Scratch;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.function.FunctionContext;
import dev.weft.cypher.load.Lineage;
import dev.weft.cypher.load.RowReports;
import dev.weft.cypher.relational.Argument;
import dev.weft.cypher.relational.SubqueryFold;
import dev.weft.cypher.relational.Unwind;
import dev.weft.engine.column.Column;
import dev.weft.engine.graph.EntityData;
import dev.weft.engine.graph.GraphReader;
import dev.weft.engine.heap.WorkingMemory;
import dev.weft.engine.memory.MemoryAccountant;
import dev.weft.engine.value.EntityRef;
import dev.weft.engine.value.NodeRef;
import dev.weft.engine.value.RelationshipRef;
import dev.weft.engine.work.Cancellation;

import org.jspecify.annotations.Nullable;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/// A statement with a few slots, one parameter, and a graph in which entity 7 has `id` 7 and is `Odd`.
public final class TestContext implements EvalContext, GraphReader {
    public static final int SLOTS = 10;

    private final Cancellation cancellation = new Cancellation();
    private final WorkingMemory memory = new WorkingMemory(new MemoryAccountant(Long.MAX_VALUE));

    public static Variable variable(int slot) {
        return new Variable(slot, "v" + slot);
    }

    public static Expr ref(int slot) {
        return new Expr.Ref(variable(slot));
    }

    public static Expr literal(Object value) {
        return new Expr.Literal(value);
    }

    public static Expr equal(Expr left, Expr right) {
        return new Expr.Call("=", List.of(left, right));
    }

    @Override
    public int slots() {
        return SLOTS;
    }

    @Override
    public Object parameter(String name) {
        return "value of " + name;
    }

    @Override
    public Scratch scratch() {
        return Scratch.NONE;
    }

    @Override
    public RowReports reports() {
        return new RowReports(new Lineage());
    }

    @Override
    public FunctionContext functions() {
        return new FunctionContext(this, Instant.EPOCH, Instant.EPOCH, cancellation, memory);
    }

    @Override
    public Cancellation cancellation() {
        return cancellation;
    }

    @Override
    public WorkingMemory memory() {
        return memory;
    }

    @Override
    public Evaluator subquery(Expr.Subquery subquery) {
        Argument argument = new Argument(this);
        return new SubqueryFold(
                subquery,
                null,
                null,
                argument,
                new Unwind(argument, (Step.Unwind) subquery.steps().getFirst(), this),
                this);
    }

    @Override
    public void readProperty(Column entities, String key, Column out) {
        readEach(entities, entity -> property(entity, key), out);
    }

    @Override
    public void hasLabel(Column entities, String label, Column out) {
        readEach(entities, entity -> parity(entity).equals(label), out);
    }

    @Override
    public void readLabels(Column nodes, Column out) {
        readEach(nodes, node -> labels((NodeRef) node), out);
    }

    @Override
    public void readTypes(Column relationships, Column out) {
        readEach(relationships, TestContext::parity, out);
    }

    @Override
    public void readKeys(Column entities, Column out) {
        readEach(entities, entity -> List.copyOf(properties(entity).keySet()), out);
    }

    @Override
    public void readProperties(Column entities, Column out) {
        readEach(entities, this::properties, out);
    }

    @Override
    public Object property(EntityRef entity, String key) {
        return properties(entity).get(key);
    }

    @Override
    public Map<String, Object> properties(EntityRef entity) {
        return Map.of("id", (long) entity.id());
    }

    @Override
    public List<String> possibleKeys(Column entities) {
        throw new UnsupportedOperationException("Only writes copy whole entities.");
    }

    @Override
    public void read(EntityRef entity, EntityData out) {
        throw new UnsupportedOperationException("Only results read whole entities.");
    }

    @Override
    public List<String> labels(NodeRef node) {
        return List.of(parity(node));
    }

    @Override
    public String type(RelationshipRef relationship) {
        return parity(relationship);
    }

    @Override
    public @Nullable Object moment() {
        return null;
    }

    @Override
    public boolean exists(EntityRef entity) {
        return true;
    }

    private static String parity(EntityRef entity) {
        return entity.id() % 2 == 0 ? "Even" : "Odd";
    }

    private static void readEach(Column entities, Function<EntityRef, Object> reader, Column out) {
        out.clear();
        for (int row = 0; row < entities.size(); row++) {
            out.append(entities.get(row) instanceof EntityRef entity ? reader.apply(entity) : null);
        }
    }
}
