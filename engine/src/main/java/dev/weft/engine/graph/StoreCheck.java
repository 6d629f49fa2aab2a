package dev.weft.engine.graph;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.adjacency.Expansion;
import dev.weft.engine.adjacency.Heading;
import dev.weft.engine.bytes.Bytes;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.Pair;
import dev.weft.engine.index.EntityIndex;
import dev.weft.engine.index.Indexer;
import dev.weft.engine.index.Schema;
import dev.weft.engine.mvcc.View;
import dev.weft.engine.packet.Malformed;
import dev.weft.engine.property.PropertyDecoder;
import dev.weft.engine.record.Header;
import dev.weft.engine.record.Records;
import dev.weft.engine.schema.RuleKind;
import dev.weft.engine.token.LabelFilter;
import dev.weft.engine.value.Direction;
import dev.weft.engine.work.Cancellation;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Verifies that the parts of a graph agree with each other. Nothing may be open on it, or wait to be reclaimed.
final class StoreCheck {
    private final Graph graph;
    private final View view;
    private final Side outgoing;
    private final Side incoming;
    private final Indexer indexer;
    private final PropertyDecoder decoder;
    private final Map<EntityIndex, Long> entriesByIndex = new HashMap<>();
    private final Records records = new Records();
    private final Column values = new Column();
    private long nodeCount;

    StoreCheck(Graph graph) {
        this.graph = graph;
        this.view = graph.transactions.committed();
        this.outgoing = new Side(Direction.OUTGOING);
        this.incoming = new Side(Direction.INCOMING);
        this.indexer = new Indexer(graph.indexes);
        this.decoder = new PropertyDecoder(graph.properties);
    }

    CheckReport run(boolean tornTail) {
        Schema schema = graph.indexes.schema();
        RuleScan rules = new RuleScan(graph, new Cancellation());
        NodeScan.Cursor cursor = new NodeScan(graph, view, LabelFilter.ANY_LABEL, new Cancellation()).newCursor();
        Column nodes = new Column();
        while (cursor.claim() != NodeScan.END) {
            while (cursor.next(nodes)) {
                checkNodes(nodes);
                outgoing.follow(nodes);
                incoming.follow(nodes);
            }
        }
        long relationshipCount = outgoing.seen.cardinality();
        Malformed.unless(
                outgoing.seen.equals(incoming.seen) && outgoing.fingerprint == incoming.fingerprint,
                "the outgoing and the incoming relationships differ");
        Malformed.unless(nodeCount == graph.nodes.estimatedCount(), "some ids of nodes are neither used nor free");
        Malformed.unless(
                relationshipCount == graph.relationships.estimatedCount(), "some relationships belong to no node");
        schema.entries().forEach(entry -> entriesByIndex.put(entry.index(), rules.verify(entry)));
        schema.requirements().forEach(rules::enforce);
        entriesByIndex.forEach(
                (index, entries) -> Malformed.unless(index.entries() == entries, "an index has entries for nothing"));
        int defined = (int) schema.definitions().stream().filter(each -> each.kind() != RuleKind.LOOKUP).count();
        return new CheckReport(nodeCount, relationshipCount, defined, tornTail);
    }

    private void checkNodes(Column nodes) {
        nodeCount += nodes.size();
        graph.nodes.read(view, records.setIds(nodes));
        decodeProperties();
        new LabelGroups(graph.tokens.labelSets()).forEach(records, this::checkLabel);
    }

    private void checkLabel(Records labelled, int label) {
        EntityIndex index = graph.indexes.findOfLabel(label);
        Malformed.unless(index != null, "a label has no index");
        Schema.Entry entry = new Schema.Entry(requireNonNull(index), false, false);
        entriesByIndex.merge(index, (long) indexer.verify(entry, labelled, view), Long::sum);
    }

    private void decodeProperties() {
        for (int key : decoder.keys(records)) {
            Malformed.unless(key >= 0 && key < graph.tokens.keys().size(), "a property has no name");
            decoder.read(records, key, values);
        }
    }

    /// The lists of one direction.
    private final class Side {
        final BitSet seen = new BitSet();

        /// Of each relationship's id, type and ends, whatever their order.
        long fingerprint;

        private final Direction direction;
        private final Expansion expansion;

        Side(Direction direction) {
            this.direction = direction;
            this.expansion =
                    new Expansion(graph.adjacency, view, new Cancellation(), new Heading(direction, List.of()));
        }

        void follow(Column nodes) {
            expansion.open(nodes, null);
            while (expansion.next() > 0) {
                Column relationships = expansion.relationships();
                graph.nodes.read(view, records.setIds(expansion.nodes()));
                for (int row = 0; row < records.size; row++) {
                    long identity = relationships.words()[row];
                    Malformed.unless(Header.labelSet(records.headers[row]) != 0, "a relationship ends at no node");
                    Malformed.unless(
                            Pair.high(identity) < graph.tokens.types().size(), "a relationship's type has no name");
                    Malformed.unless(!seen.get(Pair.low(identity)), "a relationship is listed twice");
                    seen.set(Pair.low(identity));
                    fingerprint += Bytes.mix(identity, relationships.extraWords()[row]);
                }
                if (direction == Direction.OUTGOING) {
                    graph.relationships.read(view, records.setIds(relationships));
                    decodeProperties();
                }
            }
        }
    }
}
