package dev.weft.engine.graph;

import dev.weft.engine.adjacency.Degrees;
import dev.weft.engine.adjacency.Expansion;
import dev.weft.engine.adjacency.Heading;
import dev.weft.engine.index.EntityIndex;
import dev.weft.engine.index.IndexSeek;
import dev.weft.engine.index.Reader;
import dev.weft.engine.mvcc.View;
import dev.weft.engine.record.Header;
import dev.weft.engine.record.Records;
import dev.weft.engine.schema.Subject;
import dev.weft.engine.token.LabelFilter;
import dev.weft.engine.value.Direction;
import dev.weft.engine.value.RelationshipRef;
import dev.weft.engine.work.Cancellation;

import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.function.IntFunction;

/// The graph as one transaction sees it, and the source of the cursors that read it.
public final class GraphView {
    private final Graph graph;
    private final View view;
    private final StatementIndexes statementIndexes;
    private final Cancellation cancellation;

    GraphView(Graph graph, View view, StatementIndexes statementIndexes, Cancellation cancellation) {
        this.graph = graph;
        this.view = view;
        this.statementIndexes = statementIndexes;
        this.cancellation = cancellation;
    }

    public GraphReader newReader() {
        return new ViewReader(graph, view);
    }

    public Inventory newInventory() {
        return new Inventory(graph, view);
    }

    /// A pass over the nodes with a label, or over all of them.
    public NodeScan newScan(@Nullable String label) {
        return new NodeScan(
                graph, view, label == null ? LabelFilter.ANY_LABEL : graph.tokens.labels().find(label), cancellation);
    }

    /// `types` is empty for relationships of any type.
    public Expansion newExpansion(Direction direction, List<String> types) {
        return newExpansion(new Heading(direction, types));
    }

    public Expansion newExpansion(Heading heading) {
        return new Expansion(graph.adjacency, view, cancellation, heading);
    }

    public Degrees newDegrees(Heading heading) {
        return new Degrees(graph.adjacency, view, newExpansion(heading));
    }

    public IndexScans newIndexScans() {
        return new IndexScans(graph, this, statementIndexes, new Reader(view, graph.workers, cancellation));
    }

    /// Finds nodes by these keys, in this order. If the schema has no such index, one is built for the statement, so
    /// the first seek of its kind must be made before the statement starts to write.
    public IndexSeek newSeek(@Nullable String label, List<String> keys) {
        return new IndexSeek(graph.indexes, statementIndexes.find(label, keys), view);
    }

    /// Finds relationships through an index of the schema. Fails with a conflict if that has just been dropped.
    public IndexSeek newRelationshipSeek(Subject subject) {
        EntityIndex index = graph.indexes.schema().find(subject);
        if (index == null) {
            throw Missing.index(subject);
        }
        return new IndexSeek(graph.indexes, index, view);
    }

    /// See [dev.weft.engine.adjacency.RelationshipDirectory#open].
    public @Nullable IntFunction<@Nullable RelationshipRef> relationshipsById() {
        return graph.adjacency.directory.open(view);
    }

    /// Tells how many nodes and relationships a search has passed for want of [#relationshipsById].
    public void noteRelationshipSearch(long passed) {
        graph.adjacency.directory.noteSearch(passed, cancellation);
    }

    /// No node's id is this high, until more are created.
    public int nodeLimit() {
        return graph.nodes.idLimit();
    }

    /// Whether there is a node with this id, which may be any number.
    public boolean hasNode(long id) {
        if (id < 0 || id > Integer.MAX_VALUE) {
            return false;
        }
        Records record = new Records().add((int) id, 0, 0);
        graph.nodes.read(view, record);
        return Header.labelSet(record.headers[0]) != 0;
    }
}
