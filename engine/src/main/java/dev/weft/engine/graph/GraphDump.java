package dev.weft.engine.graph;

import dev.weft.engine.adjacency.Expansion;
import dev.weft.engine.adjacency.Heading;
import dev.weft.engine.column.Column;
import dev.weft.engine.log.FrameSink;
import dev.weft.engine.mvcc.View;
import dev.weft.engine.record.Records;
import dev.weft.engine.redo.Catalog;
import dev.weft.engine.redo.ChangeWriter;
import dev.weft.engine.redo.SchemaFrames;
import dev.weft.engine.schema.Definition;
import dev.weft.engine.token.LabelFilter;
import dev.weft.engine.value.Direction;
import dev.weft.engine.work.Cancellation;

import java.util.List;

/// Writes a graph, as one view sees it, in the frames that would create it.
final class GraphDump {
    private GraphDump() {}

    static void write(Graph graph, View view, List<Definition> schema, FrameSink sink, Cancellation cancellation) {
        new Catalog(graph.tokens, graph.properties).writeNew(sink);
        SchemaFrames.write(schema, sink);

        ChangeWriter changes = new ChangeWriter(graph.properties, sink);
        Expansion outgoing =
                new Expansion(graph.adjacency, view, cancellation, new Heading(Direction.OUTGOING, List.of()));
        NodeScan.Cursor cursor = new NodeScan(graph, view, LabelFilter.ANY_LABEL, cancellation).newCursor();
        Column nodes = new Column();
        Records versions = new Records();
        while (cursor.claim() != NodeScan.END) {
            while (cursor.next(nodes)) {
                graph.nodes.read(view, versions.setIds(nodes));
                changes.nodesCreated(versions);
                outgoing.open(nodes, null);
                while (outgoing.next() > 0) {
                    graph.relationships.read(view, versions.setIds(outgoing.relationships()));
                    changes.relationshipsCreated(outgoing.relationships(), versions);
                }
            }
        }
    }
}
