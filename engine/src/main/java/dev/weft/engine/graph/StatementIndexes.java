package dev.weft.engine.graph;

import dev.weft.engine.index.EntityIndex;
import dev.weft.engine.mvcc.TransactionState;
import dev.weft.engine.property.PropertyColumns;
import dev.weft.engine.record.Header;
import dev.weft.engine.record.Records;
import dev.weft.engine.schema.EntityKind;
import dev.weft.engine.schema.Subject;
import dev.weft.engine.token.LabelFilter;
import dev.weft.engine.work.Cancellation;

import org.agrona.collections.IntHashSet;
import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/// Finds the index for a seek: the schema's, or else one that is built for the statement and kept up by its writers.
final class StatementIndexes implements AutoCloseable {
    private final Graph graph;
    private final TransactionState transaction;
    private final Cancellation cancellation;
    private final Map<StatementIndex.Key, StatementIndex> built = new HashMap<>();

    // There may be one for each of thousands of labels, so a write does not look through them all.
    private final Map<Integer, List<EntityIndex>> byLabel = new ConcurrentHashMap<>();
    private final Map<List<String>, Queue<StatementIndex>> trustedByKeys = new ConcurrentHashMap<>();

    private @Nullable SharedIndexes lender;

    /// Those of `built` that belong to the graph.
    private final List<StatementIndex> kept = new ArrayList<>();

    StatementIndexes(Graph graph, TransactionState transaction, Cancellation cancellation) {
        this.graph = graph;
        this.transaction = transaction;
        this.cancellation = cancellation;
    }

    synchronized EntityIndex find(@Nullable String label, List<String> keys) {
        EntityIndex defined =
                label == null ? null : graph.indexes.schema().find(new Subject(EntityKind.NODE, label, keys));
        if (defined != null) {
            return defined;
        }
        StatementIndex known = built.get(new StatementIndex.Key(label, keys));
        if (known != null) {
            return known.index;
        }
        StatementIndex found =
                lender == null && transaction.isWriting()
                        ? graph.keptIndexes.find(label, keys, true, transaction, cancellation)
                        : null;
        StatementIndex added = found != null ? found : new StatementIndex(graph, transaction, label, keys);
        add(added);
        if (found != null) {
            kept.add(found);
            return found.index;
        }
        if (lender != null && transaction.isWriting()) {
            added.watch();
        }
        // An index that fails half built must not be handed on.
        SharedIndexes shared = lender;
        lender = null;
        added.fill(transaction, cancellation);
        lender = shared;
        return added.index;
    }

    /// For one lookup, made at once. Null unless writers have often wanted it, and its keys tell the nodes well apart.
    @Nullable EntityIndex findKept(String label, List<String> keys) {
        StatementIndex found =
                transaction.isWriting() ? graph.keptIndexes.find(label, keys, false, transaction, cancellation) : null;
        return found != null && found.index.distinctKeys() * IndexScans.LARGEST_SHARE > 1 ? found.index : null;
    }

    void borrow(SharedIndexes shared) {
        List<StatementIndex> taken = shared.take(transaction);
        taken.forEach(this::add);
        taken.stream().filter(StatementIndex::isWatched).forEach(each -> each.catchUp(transaction, cancellation));
        lender = shared;
    }

    /// Gives `action` those whose label one of some versions has.
    void forEachOver(Records versions, Consumer<EntityIndex> action) {
        if (byLabel.isEmpty()) {
            return;
        }
        IntHashSet labels = new IntHashSet();
        labels.add(LabelFilter.ANY_LABEL);
        for (int row = 0, last = 0; row < versions.size; row++) {
            int set = Header.labelSet(versions.headers[row]);
            if (set != last && set != 0) {
                Arrays.stream(graph.tokens.labelSets().labels(set)).forEach(labels::add);
                last = set;
            }
        }
        labels.forEachInt(label -> byLabel.getOrDefault(label, List.of()).forEach(action));
    }

    boolean has(EntityIndex index) {
        return byLabel.getOrDefault(index.coverage.label, List.of()).contains(index);
    }

    /// Comes before versions of nodes are replaced. `changed` is null if any key, or a label, may change.
    void noteReplacing(@Nullable PropertyColumns changed) {
        for (Queue<StatementIndex> alike : trustedByKeys.values()) {
            // It leaves the queue last, so that no other thread goes ahead while it is still trusted.
            for (var each = alike.peek(); each != null && each.index.coverage.dependsOn(changed); each = alike.peek()) {
                each.distrust();
                alike.remove(each);
            }
        }
    }

    @Override
    public void close() {
        if (lender != null) {
            lender.keep(List.copyOf(built.values()), transaction);
            lender = null;
        } else {
            for (StatementIndex each : built.values()) {
                if (!kept.contains(each)) {
                    each.close();
                }
            }
            kept.clear();
        }
        built.clear();
        byLabel.clear();
        trustedByKeys.clear();
    }

    private void add(StatementIndex added) {
        built.put(added.key, added);
        byLabel.computeIfAbsent(added.index.coverage.label, _ -> new CopyOnWriteArrayList<>()).add(added.index);
        trustedByKeys.computeIfAbsent(added.key.keys(), _ -> new ConcurrentLinkedQueue<>()).add(added);
    }
}
