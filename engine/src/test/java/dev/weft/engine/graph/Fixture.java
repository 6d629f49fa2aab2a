package dev.weft.engine.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.adjacency.Expansion;
import dev.weft.engine.column.Column;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.file.Disk;
import dev.weft.engine.index.IndexSeek;
import dev.weft.engine.memory.MemoryAccountant;
import dev.weft.engine.memory.MemoryUse;
import dev.weft.engine.property.PropertyColumns;
import dev.weft.engine.schema.Edit;
import dev.weft.engine.schema.EntityKind;
import dev.weft.engine.schema.Rule;
import dev.weft.engine.schema.RuleKind;
import dev.weft.engine.schema.Subject;
import dev.weft.engine.token.LabelSets;
import dev.weft.engine.value.Direction;
import dev.weft.engine.value.EntityRef;
import dev.weft.engine.value.NodeRef;
import dev.weft.engine.value.RelationshipRef;
import dev.weft.engine.work.Cancellation;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/// A graph, and ways to use it with plain lists and maps.
final class Fixture implements AutoCloseable {
    /// One result of an expansion.
    record Hop(int row, RelationshipRef relationship, NodeRef farEnd) {}

    /// One result of a seek.
    record Hit(int row, NodeRef node) {}

    final Graph graph;

    Fixture() {
        this(1L << 30);
    }

    Fixture(long memoryLimit) {
        this(new Graph(memoryLimit, 3));
    }

    /// A durable graph, in which a transaction of a few kilobytes counts as large.
    Fixture(Disk disk) {
        this(Graph.open(disk, 1L << 30, 3, new Storage.Thresholds(4096, Long.MAX_VALUE)));
    }

    Fixture(Graph graph) {
        this.graph = graph;
    }

    GraphTransaction begin() {
        return graph.begin(new Cancellation());
    }

    GraphTransaction beginWriting() {
        GraphTransaction transaction = begin();
        transaction.startWriting();
        return transaction;
    }

    /// Commits what `work` does, or rolls it back if that fails.
    <T> T get(Function<GraphTransaction, T> work) {
        GraphTransaction transaction = begin();
        try {
            T result = work.apply(transaction);
            transaction.commit();
            return result;
        } catch (RuntimeException failure) {
            transaction.rollBack();
            throw failure;
        }
    }

    void run(Consumer<GraphTransaction> work) {
        get(
                transaction -> {
                    work.accept(transaction);
                    return true;
                });
    }

    void createIndex(String label, boolean unique, String... keys) {
        define(
                new Rule(
                        unique ? RuleKind.UNIQUENESS : RuleKind.RANGE,
                        new Subject(EntityKind.NODE, label, List.of(keys))));
    }

    void define(Rule rule) {
        run(transaction -> transaction.editSchema().apply(new Edit.Create(rule, Edit.Mode.FAIL), null));
    }

    /// Creates an index, or if it is there and `mayDrop`, drops it.
    static void toggleIndex(GraphTransaction transaction, Subject subject, BooleanSupplier mayDrop) {
        Rule rule = new Rule(RuleKind.RANGE, subject);
        SchemaEditor schema = transaction.editSchema();
        if (!schema.apply(new Edit.Create(rule, Edit.Mode.IF_NOT_EXISTS), null) && mayDrop.getAsBoolean()) {
            schema.apply(new Edit.DropRule(rule), null);
        }
    }

    PropertyColumns columns(List<? extends Map<String, ?>> rows) {
        Set<String> keys = new TreeSet<>();
        rows.forEach(row -> keys.addAll(row.keySet()));
        PropertyColumns columns = new PropertyColumns();
        for (String key : keys) {
            Column column = new Column();
            rows.forEach(row -> column.append(row.get(key)));
            columns.put(graph.tokens.keys().intern(key), column);
        }
        return columns;
    }

    List<NodeRef> createNodes(GraphTransaction transaction, String label, List<? extends Map<String, ?>> rows) {
        int labels = graph.tokens.labelSets().change(LabelSets.EMPTY, graph.tokens.labels().intern(label), true);
        Column out = new Column();
        writer(transaction).createNodes(labels, columns(rows), rows.size(), out);
        return values(out, NodeRef.class);
    }

    NodeRef createNode(GraphTransaction transaction, String label, Map<String, ?> properties) {
        return createNodes(transaction, label, List.of(properties)).getFirst();
    }

    List<RelationshipRef> connect(
            GraphTransaction transaction,
            String type,
            List<NodeRef> starts,
            List<NodeRef> ends,
            List<? extends Map<String, ?>> rows) {
        Column out = new Column();
        writer(transaction)
                .createRelationships(
                        graph.tokens.types().intern(type), column(starts), column(ends), columns(rows), out);
        return values(out, RelationshipRef.class);
    }

    RelationshipRef connect(GraphTransaction transaction, NodeRef start, NodeRef end) {
        return connect(transaction, "R", List.of(start), List.of(end), blank(1)).getFirst();
    }

    void set(GraphTransaction transaction, EntityRef entity, Map<String, ?> changes) {
        writer(transaction).setProperties(Column.of(entity), columns(List.of(changes)), false);
    }

    static GraphWriter writer(GraphTransaction transaction) {
        transaction.startWriting();
        return transaction.newWriter();
    }

    static void detachAndDelete(GraphTransaction transaction, List<NodeRef> nodes) {
        GraphWriter writer = writer(transaction);
        writer.detach(column(nodes));
        writer.delete(column(nodes));
    }

    static List<NodeRef> scan(GraphView view, @Nullable String label) {
        List<NodeRef> nodes = readAll(view.newScan(label));
        assertThat(view.newScan(label).count()).isEqualTo(nodes.size());
        return nodes;
    }

    static List<NodeRef> readAll(NodeScan scan) {
        List<NodeRef> nodes = new ArrayList<>();
        NodeScan.Cursor cursor = scan.newCursor();
        Column batch = new Column();
        while (cursor.claim() != NodeScan.END) {
            while (cursor.next(batch)) {
                nodes.addAll(values(batch, NodeRef.class));
            }
        }
        return nodes;
    }

    static List<Hop> expand(GraphView view, Direction direction, List<NodeRef> sources) {
        Expansion expansion = view.newExpansion(direction, List.of());
        expansion.open(column(sources), null);
        List<Hop> hops = new ArrayList<>();
        readRest(expansion, hops);
        return hops;
    }

    static void readRest(Expansion expansion, List<Hop> hops) {
        boolean more = true;
        while (more) {
            more = readBatch(expansion, hops);
        }
    }

    static boolean readBatch(Expansion expansion, List<Hop> hops) {
        int count = expansion.next();
        for (int i = 0; i < count; i++) {
            hops.add(
                    new Hop(
                            expansion.rows()[i],
                            (RelationshipRef) requireNonNull(expansion.relationships().get(i)),
                            (NodeRef) requireNonNull(expansion.nodes().get(i))));
        }
        return count > 0;
    }

    static List<Hit> seek(IndexSeek seek, Column... key) {
        seek.open(key, key[0].size());
        List<Hit> hits = new ArrayList<>();
        for (int count = seek.next(); count > 0; count = seek.next()) {
            for (int i = 0; i < count; i++) {
                hits.add(new Hit(seek.rows()[i], (NodeRef) requireNonNull(seek.nodes().get(i))));
            }
        }
        return hits;
    }

    static Column column(List<?> values) {
        return Column.of(values.toArray());
    }

    static <T> List<T> values(Column column, Class<T> type) {
        return IntStream.range(0, column.size()).mapToObj(row -> type.cast(column.get(row))).toList();
    }

    static List<Map<String, Object>> blank(int count) {
        return Collections.nCopies(count, Map.of());
    }

    static List<Map<String, Object>> rows(int count, IntFunction<Map<String, Object>> row) {
        return IntStream.range(0, count).mapToObj(row).toList();
    }

    static void assertFails(ErrorCode code, Runnable work) {
        assertThatThrownBy(work::run)
                .isInstanceOfSatisfying(WeftException.class, failure -> assertThat(failure.code()).isEqualTo(code));
    }

    /// Checks that `work` meets another transaction's write: it fails with a conflict, or would wait, which the
    /// interrupt turns into a termination.
    static void assertContends(Runnable work) {
        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(work::run)
                    .isInstanceOfSatisfying(
                            WeftException.class,
                            failure -> assertThat(failure.code()).isIn(ErrorCode.WRITE_CONFLICT, ErrorCode.TERMINATED));
        } finally {
            var _ = Thread.interrupted();
        }
    }

    /// Deletes everything, and checks that its memory has come back.
    void assertNoLeak() {
        run(transaction -> detachAndDelete(transaction, scan(transaction.latest(), null)));
        run(
                transaction ->
                        transaction
                                .definitions()
                                .forEach(each -> transaction.editSchema().apply(new Edit.DropRule(each.rule()), null)));
        assertEmpty();
    }

    /// What stays is a chunk of page stamps for each table, one for the labels' empty indexes, and the dictionaries.
    void assertEmpty() {
        graph.freeMemory(new Cancellation());
        assertThat(graph.statistics().nodes()).isZero();
        assertThat(graph.statistics().relationships()).isZero();
        for (MemoryUse use : List.of(MemoryUse.PROPERTIES, MemoryUse.ADJACENCY, MemoryUse.TRANSACTIONS)) {
            assertThat(graph.memory.used(use)).as("%s", use).isZero();
        }
        assertThat(graph.memory.used(MemoryUse.RECORDS)).isLessThanOrEqualTo(2L * MemoryAccountant.CHUNK_BYTES);
        assertThat(graph.memory.used(MemoryUse.INDEXES)).isLessThanOrEqualTo(MemoryAccountant.CHUNK_BYTES);
    }

    @Override
    public void close() {
        graph.close();
    }
}
