package dev.weft.engine.graph;

import dev.weft.engine.adjacency.Buckets;
import dev.weft.engine.adjacency.NodeLog;
import dev.weft.engine.adjacency.PendingLinks;
import dev.weft.engine.adjacency.Sweeper;
import dev.weft.engine.index.EntityIndex;
import dev.weft.engine.index.Indexer;
import dev.weft.engine.index.Schema;
import dev.weft.engine.log.Frame;
import dev.weft.engine.log.FrameKind;
import dev.weft.engine.log.Replay;
import dev.weft.engine.log.StreamReader;
import dev.weft.engine.memory.MemoryUse;
import dev.weft.engine.mvcc.Intent;
import dev.weft.engine.mvcc.Restoration;
import dev.weft.engine.mvcc.Tally;
import dev.weft.engine.mvcc.TransactionState;
import dev.weft.engine.packet.Malformed;
import dev.weft.engine.record.Records;
import dev.weft.engine.redo.Catalog;
import dev.weft.engine.redo.ChangeReader;
import dev.weft.engine.redo.SchemaFrames;
import dev.weft.engine.schema.Definition;
import dev.weft.engine.schema.EntityKind;
import dev.weft.engine.token.LabelFilter;
import dev.weft.engine.work.Cancellation;

import org.agrona.collections.Long2LongHashMap;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/// Fills an empty graph from its files, by the routes that an import takes.
///
/// Records go straight to their ids, relationships wait in buckets to be linked in bulk, and the indexes are built
/// once, at the end. Creations don't depend on each other, so those of a large file are spread over the cores.
final class Recovery implements Replay {
    /// A smaller frame is not worth handing to another thread.
    private static final int PARALLEL_FRAME_BYTES = 512;

    final Catalog catalog;

    private final Graph graph;
    private final Restoration nodes;
    private final Restoration relationships;
    private final PendingLinks links;
    private final Lane[] lanes;

    /// Held shared while a creation is applied beside others, and exclusively for any other frame of a large file.
    private final ReentrantReadWriteLock order = new ReentrantReadWriteLock();

    /// The deleted relationships that are still in the lists, which must be swept before one's id is used again. It is
    /// a sparse bitmap, 64 ids to an entry, as a log may need it emptied for every commit.
    private Long2LongHashMap unswept = new Long2LongHashMap(0);

    private final NodeLog unsweptEnds;
    private final Sweeper sweeper;
    private List<Definition> schema = Definition.INITIAL;

    Recovery(Graph graph) {
        this.graph = graph;
        this.catalog = new Catalog(graph.tokens, graph.properties);
        this.nodes = new Restoration(graph.nodes);
        this.relationships = new Restoration(graph.relationships);
        // A relationship whose end has been deleted since was deleted too, and will be swept.
        this.links = new PendingLinks(graph.adjacency, graph.workers, new Cancellation(), _ -> {});
        this.unsweptEnds = new NodeLog(graph.memory.pool(MemoryUse.TRANSACTIONS));
        this.sweeper = new Sweeper(graph.adjacency);
        this.lanes = new Lane[graph.workers.threads()];
        Arrays.setAll(lanes, _ -> new Lane());
    }

    @Override
    public void apply(Frame frame) {
        lanes[0].apply(frame);
    }

    @Override
    public void applyAll(StreamReader frames) {
        sweep();
        graph.workers.share(lanes.length, lane -> lanes[lane].applyShare(frames));
    }

    /// Makes the graph ready for use, and returns its schema.
    List<Definition> finish() {
        sweep();
        link();
        links.dropBuckets();
        links.marks.release();
        nodes.finish();
        relationships.finish();
        buildIndexes();
        graph.transactions.finishReclaiming(new Cancellation());
        return schema;
    }

    private void link() {
        links.link();
        links.forgetLinkedNodes();
    }

    private void sweep() {
        if (!unswept.isEmpty()) {
            link();
            unsweptEnds.forEach(sweeper::enqueue);
            unsweptEnds.close();
            sweeper.sweep(0);
            unswept = new Long2LongHashMap(0);
        }
    }

    private void buildIndexes() {
        schema.forEach(definition -> graph.lastIndexId.accumulateAndGet(definition.id(), Math::max));
        graph.indexes.setSchema(graph.indexes.schema().redefine(schema, graph.indexes));
        List<EntityIndex> ofNodes = new ArrayList<>();
        for (Schema.Entry entry : graph.indexes.schema().entries()) {
            if (entry.index().coverage.entity == EntityKind.NODE) {
                ofNodes.add(entry.index());
            } else {
                new RuleScan(graph, new Cancellation()).fill(entry.index(), false);
            }
        }
        TransactionState counter = graph.transactions.begin(Intent.WRITE, new Cancellation());
        graph.transactions.startWriting(counter, new Cancellation());
        counter.tally.addNodes(new int[0], graph.nodes.estimatedCount());
        NodeScan scan = new NodeScan(graph, counter.latest(), LabelFilter.ANY_LABEL, new Cancellation());
        graph.workers.share(
                lanes.length,
                _ -> {
                    Indexer indexer = new Indexer(graph.indexes);
                    LabelGroups groups = new LabelGroups(graph.tokens.labelSets());
                    scan.forEachBatch(
                            batch -> {
                                groups.forEach(batch, (group, label) -> indexer.addLabel(label, group));
                                ofNodes.forEach(index -> indexer.add(index, batch));
                            });
                });
        countNames(counter.tally);
        graph.transactions.end(counter, null, false);
        for (Definition definition : schema) {
            if (definition.kind().isSearch()) {
                graph.searchIndexes.add(definition, new Cancellation());
            }
        }
    }

    /// The labels' indexes and the lists hold nothing stale yet.
    private void countNames(Tally tally) {
        for (int label = 0; label < graph.tokens.labels().size(); label++) {
            EntityIndex labelled = graph.indexes.findOfLabel(label);
            tally.addLabelled(label, labelled == null ? 0 : labelled.entries());
        }
        for (int type = 0; type < graph.adjacency.census.typeLimit(); type++) {
            tally.addRelationships(type, (int) graph.adjacency.census.entries(type));
        }
    }

    /// One thread's share.
    private final class Lane {
        private final ChangeReader changes = new ChangeReader(graph.tokens, graph.properties);
        private final Records records = changes.records;
        private final Buckets buckets = links.newBuckets();

        void applyShare(StreamReader frames) {
            try {
                for (Frame frame = new Frame(); takeCreation(frames, frame); ) {
                    try {
                        apply(frame);
                    } finally {
                        order.readLock().unlock();
                    }
                }
            } finally {
                frames.stop(); // After a failure, the other lanes need not go on.
            }
        }

        /// Applies frames in order until it comes to one that can run beside others, and returns with the shared lock.
        private boolean takeCreation(StreamReader frames, Frame frame) {
            synchronized (Recovery.this) {
                while (frames.next(frame)) {
                    if (isIndependent(frame)) {
                        order.readLock().lock();
                        return true;
                    }
                    order.writeLock().lock();
                    try {
                        apply(frame);
                    } finally {
                        order.writeLock().unlock();
                    }
                }
                return false;
            }
        }

        private static boolean isIndependent(Frame frame) {
            // A transaction never reuses an id that it has freed, and a large file begins with a sweep.
            return frame.size() >= PARALLEL_FRAME_BYTES
                    && (frame.kind() == FrameKind.CREATE_NODES || frame.kind() == FrameKind.CREATE_RELATIONSHIPS);
        }

        void apply(Frame frame) {
            switch (frame.kind()) {
                case CATALOG -> catalog.read(frame.payload());
                case SCHEMA -> schema = SchemaFrames.read(frame.payload());
                default -> {
                    changes.read(frame, (frame.kind() == FrameKind.UPDATE_NODES ? nodes : relationships)::read);
                    applyChanges(frame.kind());
                }
            }
            Malformed.unless(frame.isReadToEnd(), "its contents are not of its length");
        }

        private void applyChanges(FrameKind kind) {
            switch (kind) {
                case CREATE_NODES -> nodes.create(records);
                case CREATE_RELATIONSHIPS -> createRelationships();
                case UPDATE_NODES, DELETE_NODES -> replace(nodes);
                case UPDATE_RELATIONSHIPS -> replace(relationships);
                case DELETE_RELATIONSHIPS -> deleteRelationships();
                case RELABEL_NODES -> {
                    for (int row = 0; row < records.size; row++) {
                        int old = nodes.relabel(records.ids[row], changes.tokens[row]);
                        graph.adjacency.census.noteRelabelling(old, changes.tokens[row]);
                    }
                }
                default -> throw new IllegalStateException(kind + " is not a change");
            }
        }

        private void createRelationships() {
            for (int row = 0; row < records.size && !unswept.isEmpty(); row++) {
                if ((unswept.get(records.ids[row] / Long.SIZE) & 1L << records.ids[row]) != 0) {
                    sweep();
                }
            }
            relationships.create(records);
            buckets.add(changes.tokens, changes.starts, changes.ends, records.ids, records.size);
        }

        private void deleteRelationships() {
            for (int row = 0; row < records.size; row++) {
                int word = records.ids[row] / Long.SIZE;
                unswept.put(word, unswept.get(word) | 1L << records.ids[row]);
                unsweptEnds.add(changes.starts[row]);
                unsweptEnds.add(changes.ends[row]);
            }
            replace(relationships);
        }

        private void replace(Restoration table) {
            table.swap(records);
            for (int row = 0; row < records.size; row++) {
                graph.properties.free(records.headers[row], records.values[row]);
            }
        }
    }
}
