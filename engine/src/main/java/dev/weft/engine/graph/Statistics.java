package dev.weft.engine.graph;

import dev.weft.engine.adjacency.Census;
import dev.weft.engine.index.EntityIndex;
import dev.weft.engine.mvcc.TransactionState;
import dev.weft.engine.schema.Subject;
import dev.weft.engine.token.LabelFilter;
import dev.weft.engine.token.Tokens;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/// Cheap estimates for a planner. They follow the graph as it changes, and count uncommitted data too.
public final class Statistics {
    /// An index, and how many entities share one of its keys on average. It is `text` if a text index is on its
    /// subject.
    public record IndexEstimate(Subject subject, boolean unique, boolean text, double entitiesPerKey, long entries) {}

    private final Graph graph;

    Statistics(Graph graph) {
        this.graph = graph;
    }

    /// Every name that the graph has ever had.
    public Tokens tokens() {
        return graph.tokens;
    }

    public long nodes() {
        return graph.nodes.estimatedCount();
    }

    public long nodes(String label) {
        EntityIndex index = graph.indexes.findOfLabel(graph.tokens.labels().find(label));
        return index == null ? 0 : index.entries();
    }

    public long relationships() {
        return graph.relationships.estimatedCount();
    }

    public long relationships(String type) {
        return graph.adjacency.census.entries(graph.tokens.types().find(type));
    }

    /// Exact, unlike the estimates.
    public long committedNodes() {
        return graph.transactions.committed().nodes();
    }

    public long committedRelationships() {
        return IntStream.range(0, graph.tokens.types().size()).map(graph.transactions.committed()::relationships).sum();
    }

    /// How many relationships of some types start, or end, at a node with a label. Either may be left open.
    public double relationships(List<String> types, boolean start, @Nullable String label) {
        Census census = graph.adjacency.census;
        IntStream tokens = tokensOf(types);
        return label == null
                ? tokens.mapToDouble(census::entries).sum()
                : tokens.mapToDouble(type -> census.estimate(type, start, graph.tokens.labels().find(label))).sum();
    }

    /// The same estimate for each label that any of those ends has.
    public Map<String, Double> relationshipsByLabel(List<String> types, boolean start) {
        Map<String, Double> counts = new HashMap<>();
        tokensOf(types)
                .forEach(
                        type ->
                                graph.adjacency.census.forEachEnd(
                                        type,
                                        start,
                                        (labels, count) -> {
                                            for (int label : labels) {
                                                counts.merge(graph.tokens.labels().name(label), count, Double::sum);
                                            }
                                        }));
        return counts;
    }

    private IntStream tokensOf(List<String> types) {
        return types.isEmpty()
                ? IntStream.range(0, graph.adjacency.census.typeLimit())
                : types.stream().mapToInt(graph.tokens.types()::find);
    }

    /// How many committed nodes have the same values for some keys, on average. It takes a pass over the label's ids.
    public double nodesPerKey(@Nullable String label, List<String> keys) {
        return sampled(label, sample -> sample.nodesPerKey(keys));
    }

    /// How long a property's list is on average, or one that is split from its text. It takes the same pass.
    public double elementsPerNode(@Nullable String label, String key) {
        return sampled(label, sample -> sample.elementsPerNode(key));
    }

    /// How many bytes are left under the memory limit.
    public long room() {
        return graph.memory.room();
    }

    private double sampled(@Nullable String label, ToDoubleFunction<NodeSample> estimate) {
        TransactionState reader = graph.transactions.tryBeginReading();
        if (reader == null) {
            return 1;
        }
        try {
            int token = label == null ? LabelFilter.ANY_LABEL : graph.tokens.labels().find(label);
            return estimate.applyAsDouble(new NodeSample(graph, reader.latest(), token));
        } finally {
            graph.transactions.end(reader, null, false);
            graph.transactions.reclaimIfDue();
        }
    }

    /// How many entities an index lists; 0 if there is no index.
    public long indexed(Subject subject) {
        EntityIndex index = graph.indexes.schema().find(subject);
        return index == null ? 0 : index.entries();
    }

    /// How many distinct keys those have.
    public long indexedKeys(Subject subject) {
        EntityIndex index = graph.indexes.schema().find(subject);
        return index == null ? 0 : index.distinctKeys();
    }

    public List<IndexEstimate> indexes() {
        List<IndexEstimate> estimates = new ArrayList<>();
        graph.indexes
                .schema()
                .bySubject()
                .forEach(
                        (subject, entry) -> {
                            double perKey = entry.index().entries() / (entry.index().distinctKeys() + 1.0);
                            estimates.add(
                                    new IndexEstimate(
                                            subject,
                                            entry.unique(),
                                            entry.text(),
                                            Math.max(1, perKey),
                                            entry.index().entries()));
                        });
        return estimates;
    }

    /// Equal to an earlier result only if the schema is the same.
    public Object schemaVersion() {
        return graph.indexes.schema();
    }
}
