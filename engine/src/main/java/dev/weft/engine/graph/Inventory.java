package dev.weft.engine.graph;

import dev.weft.engine.column.Column;
import dev.weft.engine.mvcc.View;
import dev.weft.engine.property.PropertyDecoder;
import dev.weft.engine.record.Header;
import dev.weft.engine.record.Records;
import dev.weft.engine.token.LabelSets;
import dev.weft.engine.token.Names;

import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/// Which names a transaction sees in use, and which labels its nodes have. It belongs to one thread.
public final class Inventory {
    private final Graph graph;
    private final View view;
    private final PropertyDecoder decoder;
    private final Records records = new Records();

    Inventory(Graph graph, View view) {
        this.graph = graph;
        this.view = view;
        this.decoder = new PropertyDecoder(graph.properties);
    }

    /// Those that some node has.
    public List<String> labels() {
        return inUse(graph.tokens.labels(), view::nodes);
    }

    /// Those that some relationship has.
    public List<String> relationshipTypes() {
        return inUse(graph.tokens.types(), view::relationships);
    }

    /// Every key that has ever been written, whether or not anything still has it.
    public List<String> propertyKeys() {
        return graph.tokens.keys().all();
    }

    /// Every combination of labels that a node has ever had.
    public List<List<String>> labelSets() {
        return IntStream.range(0, graph.tokens.labelSets().size())
                .mapToObj(set -> labelsOf(LabelSets.EMPTY + set))
                .toList();
    }

    /// The labels that a number of [#readLabelSets] stands for.
    public List<String> labelsOf(int labelSet) {
        return ViewReader.labelNames(labelSet, graph.tokens);
    }

    /// Numbers the combinations of labels in a column of nodes. A deleted node has the number 0.
    public void readLabelSets(Column someNodes, int[] out) {
        graph.nodes.read(view, records.setIds(someNodes));
        for (int row = 0; row < records.size; row++) {
            out[row] = Header.labelSet(records.headers[row]);
        }
    }

    /// Numbers the keys and types of the properties in a column of nodes or relationships: see
    /// [PropertyDecoder#layoutOf].
    public void readLayouts(Column entities, long[] out) {
        ViewReader.load(graph, view, entities, records);
        for (int row = 0; row < records.size; row++) {
            out[row] = decoder.layoutOf(records.headers[row], records.values[row]);
        }
    }

    public long relationships(String type) {
        return view.relationships(graph.tokens.types().find(type));
    }

    /// The number of the labels that all nodes at one end of a type have, if that is known without reading them, or 0.
    public int soleLabelSet(String type, boolean start) {
        // A writer may have deleted a node and not yet its relationships.
        return view.isWriting() ? 0 : graph.adjacency.census.soleLabelSet(graph.tokens.types().find(type), start);
    }

    private static List<String> inUse(Names names, IntUnaryOperator count) {
        return IntStream.range(0, names.size())
                .filter(token -> count.applyAsInt(token) > 0)
                .mapToObj(names::name)
                .toList();
    }
}
