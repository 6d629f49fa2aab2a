package dev.weft.cypher.planner;

import dev.weft.cypher.bound.Expr;
import dev.weft.engine.adjacency.Heading;
import dev.weft.engine.graph.Statistics;
import dev.weft.engine.schema.EntityKind;
import dev.weft.engine.schema.Subject;
import dev.weft.engine.value.Direction;

import org.jspecify.annotations.Nullable;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Guesses at sizes, from the graph's statistics. They choose between plans, and never change an answer.
final class Estimates {
    static final double ROWS_IN_A_FILE = 100_000;
    static final double ELEMENTS_IN_A_LIST = 100;

    /// What it costs to put a node in a hash table, where looking at it costs 1.
    static final double HASHING = 3;

    /// What it costs to get to a node's relationships, where each of them then costs 1.
    static final double LIST = 2;

    /// The share of rows that have a given value, where no index says.
    static final double EQUAL_SHARE = 0.05;

    /// What a row of a hash table takes, with the room to build it.
    private static final double BYTES_PER_HASHED_ROW = 100;

    /// An empty graph must not make every plan look free: the statement itself may fill it.
    private static final double FEWEST_NODES = 10;

    private static final double LEAST_SHARE = 0.01;
    private static final double USUAL_SHARE = 0.9;
    private static final int DEEPEST_HOPS = 4;

    private final List<Statistics.IndexEstimate> indexes;

    private record End(List<String> types, boolean start) {}

    private record Key(@Nullable String label, List<String> keys) {}

    private final Statistics statistics;
    private final Map<Key, Double> sampled = new HashMap<>();
    private final Map<Key, Double> sampledElements = new HashMap<>();
    private final Map<End, List<String>> usualLabels = new HashMap<>();

    Estimates(Statistics statistics) {
        this.statistics = statistics;
        this.indexes = statistics.indexes();
    }

    double nodes(@Nullable String label) {
        return FEWEST_NODES + (label == null ? statistics.nodes() : statistics.nodes(label));
    }

    /// For keys that have no index.
    double nodesPerKey(@Nullable String label, List<String> keys) {
        return sampled.computeIfAbsent(new Key(label, keys), _ -> statistics.nodesPerKey(label, keys));
    }

    /// How long a list is that is made from some properties of a node.
    double elementsPerNode(@Nullable String label, List<String> keys) {
        return sampledElements.computeIfAbsent(
                new Key(label, keys),
                _ -> Math.max(1, keys.stream().mapToDouble(key -> statistics.elementsPerNode(label, key)).sum()));
    }

    boolean hasRoomToHash(double rows) {
        return rows * BYTES_PER_HASHED_ROW < statistics.room() / 2.0;
    }

    /// The indexes of any of the labels, or types.
    List<Statistics.IndexEstimate> indexes(EntityKind entity, Collection<String> labels) {
        return indexes.stream()
                .filter(each -> each.subject().entity() == entity && labels.contains(each.subject().label()))
                .toList();
    }

    List<Subject> uniqueSubjects() {
        return indexes.stream()
                .filter(Statistics.IndexEstimate::unique)
                .map(Statistics.IndexEstimate::subject)
                .toList();
    }

    /// The most selective index of one of the labels, or types, whose keys are all among `keys`.
    Statistics.@Nullable IndexEstimate bestIndex(EntityKind entity, Collection<String> labels, Set<String> keys) {
        return indexes(entity, labels).stream()
                .filter(each -> keys.containsAll(each.subject().keys()))
                .min(
                        Comparator.comparingDouble(Statistics.IndexEstimate::entitiesPerKey)
                                .thenComparing(each -> !each.unique()))
                .orElse(null);
    }

    /// How many relationships a node with some labels has, of the types and in the direction of a hop.
    ///
    /// @param reached it is at the end of some other relationship, so if it has no label, it is taken to be of the kind
    ///   that has such relationships
    double degree(Heading heading, List<String> labels, boolean reached) {
        double degree = 0;
        for (boolean start : sides(heading.direction())) {
            String label = kindOf(heading.types(), start, labels, reached);
            degree += statistics.relationships(heading.types(), start, label) / nodes(label);
        }
        // The statement itself may be about to create them.
        return statistics.relationships(heading.types(), true, null) < FEWEST_NODES
                ? Math.max(1, degree)
                : Math.max(LEAST_SHARE, degree);
    }

    /// How many nodes there are like the one that [#degree] is asked about.
    double population(Heading heading, List<String> labels, boolean reached) {
        return nodes(kindOf(heading.types(), heading.direction() != Direction.INCOMING, labels, reached));
    }

    /// The share of a hop's relationships that lead to a node with its labels.
    double labelledShare(Heading heading) {
        double all = 1;
        double labelled = 1;
        for (boolean start : sides(heading.direction())) {
            all += statistics.relationships(heading.types(), !start, null);
            labelled += statistics.relationships(heading.types(), !start, rarest(heading.labels()));
        }
        return labelled / all;
    }

    /// How many trails of so many hops at most start at a node.
    static double trails(double degree, int mostHops) {
        return Math.pow(degree + 1, Math.min(mostHops, DEEPEST_HOPS));
    }

    private @Nullable String kindOf(List<String> types, boolean start, List<String> labels, boolean reached) {
        return rarest(labels.isEmpty() && reached ? usualLabels(types, start) : labels);
    }

    private @Nullable String rarest(List<String> labels) {
        return labels.stream().min(Comparator.comparingDouble(this::nodes)).orElse(null);
    }

    private List<String> usualLabels(List<String> types, boolean start) {
        return usualLabels.computeIfAbsent(
                new End(types, start),
                _ -> {
                    double all = statistics.relationships(types, start, null);
                    return statistics.relationshipsByLabel(types, start).entrySet().stream()
                            .filter(label -> label.getValue() > USUAL_SHARE * all)
                            .map(Map.Entry::getKey)
                            .toList();
                });
    }

    /// For each way that a hop goes, whether it leaves from a relationship's start.
    private static List<Boolean> sides(Direction direction) {
        return direction == Direction.BOTH ? List.of(true, false) : List.of(direction == Direction.OUTGOING);
    }

    /// The share of rows that pass.
    double selectivity(Expr predicate) {
        return switch (predicate) {
            case Expr.HasLabel test -> nodes(test.label()) / nodes(null);
            case Expr.Call call when call.function().equals("=") || call.function().equals("IN") -> EQUAL_SHARE;
            case Expr.Call call when call.function().equals("<>") -> 1;
            default -> 0.5;
        };
    }
}
