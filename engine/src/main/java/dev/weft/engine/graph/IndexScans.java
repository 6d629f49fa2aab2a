package dev.weft.engine.graph;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Scan;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.index.EntityIndex;
import dev.weft.engine.index.IndexSeek;
import dev.weft.engine.index.Reader;
import dev.weft.engine.index.Schema;
import dev.weft.engine.order.KeyRange;
import dev.weft.engine.order.OrderedIndex;
import dev.weft.engine.order.OrderedScan;
import dev.weft.engine.schema.EntityKind;
import dev.weft.engine.schema.Subject;
import dev.weft.engine.substring.SubstringIndex;
import dev.weft.engine.substring.Trigrams;
import dev.weft.engine.value.Direction;

import org.jspecify.annotations.Nullable;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;

/// Opens passes over the candidates that an index has for some condition, each entity once. The caller tests them.
///
/// A scan of the label or type always serves as well. So it stands in where it is cheaper, where the index has just
/// been dropped, and where there is no room for the side of the index that is needed.
public final class IndexScans {
    /// A node costs about eight times as much by way of an index, which reaches its record out of turn.
    public static final double LARGEST_SHARE = 0.12;

    private final Graph graph;
    private final GraphView view;
    private final StatementIndexes statementIndexes;
    private final Reader reader;

    IndexScans(Graph graph, GraphView view, StatementIndexes statementIndexes, Reader reader) {
        this.graph = graph;
        this.view = view;
        this.statementIndexes = statementIndexes;
        this.reader = reader;
    }

    /// The entities whose keys are in a range.
    public Scan inRange(Subject subject, KeyRange range) {
        OrderedIndex index = ordered(subject);
        return index == null || (isOfNodes(subject) && !range.isBox() && index.shareOf(range) > LARGEST_SHARE)
                ? whole(subject)
                : new OrderedScan(index, range, false, () -> {}, reader);
    }

    /// Likewise, for a reader who wants the keys at one end. `narrow` runs before each morsel, and may cut the range.
    public Scan inOrder(Subject subject, KeyRange range, boolean descending, Runnable narrow) {
        OrderedIndex index = ordered(subject);
        return index == null ? whole(subject) : new OrderedScan(index, range, descending, narrow, reader);
    }

    /// About what share of a label's nodes [#inRange] would read.
    public double shareOf(Subject subject, KeyRange range) {
        OrderedIndex index = ordered(subject);
        return index == null ? 1 : range.isBox() ? 0 : index.shareOf(range);
    }

    /// For a query that a scan serves nearly as well, and which will scan if this is false.
    public boolean isWorthSorting(Subject subject) {
        EntityIndex index = graph.indexes.schema().find(subject);
        return index != null && OrderedIndex.isWorthHaving(graph.indexes, index, graph.memory);
    }

    /// The entities whose only key is one of so many distinct integers.
    public Scan withIntegers(Subject subject, long count, LongUnaryOperator integerAt) {
        EntityIndex index = graph.indexes.schema().find(subject);
        if (index == null
                || count > Math.max(Column.BATCH_ROWS, index.entries() * (isOfNodes(subject) ? LARGEST_SHARE : 1))) {
            return whole(subject);
        }
        Column[] key = {new Column()};
        return new IndexSeek(graph.indexes, index, reader.view())
                .scan(
                        Math.ceilDiv(count, Column.BATCH_ROWS),
                        morsel -> {
                            reader.cancellation().check();
                            long first = morsel * Column.BATCH_ROWS;
                            int rows = (int) Math.min(count - first, Column.BATCH_ROWS);
                            long[] words = key[0].start(ColumnKind.INTEGER, rows);
                            for (int row = 0; row < rows; row++) {
                                words[row] = integerAt.applyAsLong(first + row);
                            }
                            return key;
                        });
    }

    /// The entities whose texts have some trigrams.
    public Scan containing(Subject subject, Trigrams sought) {
        SubstringIndex index =
                sought.isEmpty()
                        ? null
                        : side(subject, known -> SubstringIndex.of(graph.indexes, known, graph.memory, reader));
        Scan scan =
                index == null
                        ? null
                        : index.newScan(
                                sought,
                                isOfNodes(subject) ? (long) (index.population() * LARGEST_SHARE) : Long.MAX_VALUE,
                                reader);
        return scan != null ? scan : whole(subject);
    }

    /// The nodes of a label whose keys equal some values, each a column of one row that lasts as long as the pass.
    ///
    /// @param repeated whether the statement, which must not write, should rather build an index than scan
    public Scan withKeys(String label, List<String> keys, Column[] values, boolean repeated) {
        Subject best = null;
        int mostKeys = -1;
        for (Map.Entry<Subject, Schema.Entry> each : graph.indexes.schema().bySubject().entrySet()) {
            Subject subject = each.getKey();
            int distinctKeys = each.getValue().index().distinctKeys();
            if (distinctKeys > mostKeys
                    && isOfNodes(subject)
                    && subject.label().equals(label)
                    && keys.containsAll(subject.keys())) {
                best = subject;
                mostKeys = distinctKeys;
            }
        }
        EntityIndex index = best == null ? null : graph.indexes.schema().find(best);
        if (best != null && index != null) {
            return seek(index, best.keys().stream().map(key -> values[keys.indexOf(key)]).toArray(Column[]::new));
        }
        index =
                keys.isEmpty()
                        ? null
                        : repeated ? statementIndexes.find(label, keys) : statementIndexes.findKept(label, keys);
        return index == null ? view.newScan(label) : seek(index, values);
    }

    /// The one of some labels that the fewest nodes have.
    public String rarest(List<String> labels) {
        return Collections.min(labels, Comparator.comparingLong(graph.statistics()::nodes));
    }

    private Scan seek(EntityIndex index, Column[] key) {
        return new IndexSeek(graph.indexes, index, reader.view()).scan(1, _ -> key);
    }

    private @Nullable OrderedIndex ordered(Subject subject) {
        return side(subject, known -> OrderedIndex.of(graph.indexes, known, graph.memory, reader));
    }

    private <T> @Nullable T side(Subject subject, Function<EntityIndex, T> opener) {
        EntityIndex index = graph.indexes.schema().find(subject);
        try {
            return index == null ? null : opener.apply(index);
        } catch (WeftException failure) {
            if (failure.code() == ErrorCode.MEMORY_LIMIT) {
                return null;
            }
            throw failure;
        }
    }

    /// All of the label or the type.
    public Scan whole(Subject subject) {
        return isOfNodes(subject)
                ? view.newScan(subject.label())
                : new RelationshipScan(
                        view.newScan(null), () -> view.newExpansion(Direction.OUTGOING, subject.labels()));
    }

    private static boolean isOfNodes(Subject subject) {
        return subject.entity() == EntityKind.NODE;
    }
}
