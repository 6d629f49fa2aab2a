package dev.weft.engine.graph;

import dev.weft.engine.index.EntityIndex;
import dev.weft.engine.mvcc.TransactionState;
import dev.weft.engine.property.PropertyColumns;
import dev.weft.engine.schema.EntityKind;
import dev.weft.engine.schema.Subject;
import dev.weft.engine.work.Cancellation;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// Finds the index for a seek: the schema's, or else one that is built for the statement and kept up by its writers.
final class StatementIndexes implements AutoCloseable {
    private final Graph graph;
    private final TransactionState transaction;
    private final Cancellation cancellation;
    private volatile List<StatementIndex> built = List.of();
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
        for (StatementIndex each : built) {
            if (each.serves(label, keys)) {
                return each.index;
            }
        }
        StatementIndex found =
                lender == null && transaction.isWriting()
                        ? graph.keptIndexes.find(label, keys, true, transaction, cancellation)
                        : null;
        StatementIndex added = found != null ? found : new StatementIndex(graph, transaction, label, keys);
        built = Stream.concat(built.stream(), Stream.of(added)).toList();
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
        built = shared.take(transaction);
        built.stream().filter(StatementIndex::isWatched).forEach(each -> each.catchUp(transaction, cancellation));
        lender = shared;
    }

    int count() {
        return built.size();
    }

    EntityIndex get(int number) {
        return built.get(number).index;
    }

    boolean has(EntityIndex index) {
        for (int i = 0; i < count(); i++) {
            if (get(i).equals(index)) {
                return true;
            }
        }
        return false;
    }

    /// Comes before versions of nodes are replaced. `changed` is null if any key, or a label, may change.
    void noteReplacing(@Nullable PropertyColumns changed) {
        for (int i = 0; i < count(); i++) {
            if (get(i).coverage.dependsOn(changed)) {
                built.get(i).distrust();
            }
        }
    }

    @Override
    public void close() {
        if (lender != null) {
            lender.keep(built, transaction);
            lender = null;
        } else {
            for (int i = 0; i < count(); i++) {
                if (!kept.contains(built.get(i))) {
                    built.get(i).close();
                }
            }
            kept.clear();
        }
        built = List.of();
    }
}
