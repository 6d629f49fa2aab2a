package dev.weft.engine.graph;

import dev.weft.engine.adjacency.TypeScan;
import dev.weft.engine.column.Column;
import dev.weft.engine.index.Coverage;
import dev.weft.engine.index.EntityIndex;
import dev.weft.engine.index.Indexer;
import dev.weft.engine.index.Inspector;
import dev.weft.engine.index.Requirement;
import dev.weft.engine.index.Schema;
import dev.weft.engine.mvcc.RecordTable;
import dev.weft.engine.mvcc.View;
import dev.weft.engine.record.Records;
import dev.weft.engine.schema.EntityKind;
import dev.weft.engine.work.Cancellation;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;

/// Applies an index or a constraint to all that is committed, on all threads. Nothing may write or reclaim meanwhile.
final class RuleScan {
    private static final int NODES_PER_THREAD = 16 * Column.BATCH_ROWS;

    private final Graph graph;
    private final Cancellation cancellation;
    private final View committed;

    RuleScan(Graph graph, Cancellation cancellation) {
        this.graph = graph;
        this.cancellation = cancellation;
        this.committed = graph.transactions.committed();
    }

    void enforce(Requirement requirement) {
        forEachBatch(
                requirement.coverage,
                false,
                () -> {
                    Inspector inspector = new Inspector(graph.indexes);
                    return versions -> inspector.enforce(requirement, versions);
                });
    }

    /// Adds what the index lacks, and fails if it is `unique` and two entities have one key.
    void fill(EntityIndex index, boolean unique) {
        forEachBatch(index.coverage, true, () -> new Filler(index, unique));
    }

    /// How many entities belong in the index. Fails if one is not there, or breaks its uniqueness.
    long verify(Schema.Entry entry) {
        AtomicLong count = new AtomicLong();
        forEachBatch(
                entry.index().coverage,
                false,
                () -> {
                    Indexer indexer = new Indexer(graph.indexes);
                    return versions -> count.addAndGet(indexer.verify(entry, versions, committed));
                });
        return count.get();
    }

    /// Visits the committed version, which may be absent, of each entity that has the label in any version. Each thread
    /// gets a visitor of its own.
    private void forEachBatch(Coverage coverage, boolean noteEnds, Supplier<Consumer<Records>> visitors) {
        if (coverage.entity == EntityKind.NODE) {
            EntityIndex labelled = graph.indexes.findOfLabel(coverage.label);
            if (labelled != null) {
                Labelled nodes = new Labelled(labelled);
                graph.workers.share(1 + labelled.entries() / NODES_PER_THREAD, _ -> nodes.visit(visitors.get()));
            }
            return;
        }
        Consumer<Records> visitor = visitors.get();
        Records records = new Records();
        TypeScan.forEachBatch(
                graph.adjacency,
                coverage.label,
                cancellation,
                relationships -> {
                    graph.relationships.read(committed, records.setIds(relationships));
                    for (int row = 0; noteEnds && row < records.size; row++) {
                        graph.indexes.noteEnds(records.ids[row], relationships.extraWords()[row]);
                    }
                    visitor.accept(records);
                });
    }

    private static void noRival(EntityIndex index, int id) {
        throw new IllegalStateException("another transaction has written during a change to the schema");
    }

    /// The nodes that a label's index lists, which threads share out.
    private final class Labelled {
        private final EntityIndex index;
        private int after = EntityIndex.BEFORE_FIRST;
        private volatile boolean ended;

        Labelled(EntityIndex index) {
            this.index = index;
        }

        void visit(Consumer<Records> visitor) {
            int[] ids = new int[Column.BATCH_ROWS];
            Records records = new Records();
            try {
                for (int count; !ended && (count = take(ids)) > 0; ) {
                    cancellation.check();
                    System.arraycopy(ids, 0, records.resize(count).ids, 0, count);
                    graph.nodes.read(committed, records);
                    visitor.accept(records);
                }
            } finally {
                ended = true;
            }
        }

        private synchronized int take(int[] ids) {
            int count = index.readAll(after, ids);
            after = count > 0 ? ids[count - 1] : after;
            return count;
        }
    }

    private final class Filler implements Consumer<Records> {
        private final EntityIndex index;
        private final boolean unique;
        private final Indexer indexer = new Indexer(graph.indexes);
        private final Records older = new Records();

        Filler(EntityIndex index, boolean unique) {
            this.index = index;
            this.unique = unique;
        }

        @Override
        public void accept(Records versions) {
            if (unique) {
                indexer.addUnique(index, versions, committed, RuleScan::noRival);
            } else {
                indexer.add(index, versions);
            }
            // Readers with older snapshots will use the index too.
            RecordTable table = graph.indexes.table(index.coverage.entity);
            older.resize(0);
            for (int row = 0; row < versions.size; row++) {
                if (!table.isSettled(committed, versions.ids[row])) {
                    table.readAllVersions(versions.ids[row], older);
                }
            }
            indexer.add(index, older);
        }
    }
}
