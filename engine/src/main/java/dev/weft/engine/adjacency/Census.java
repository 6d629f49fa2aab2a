package dev.weft.engine.adjacency;

import dev.weft.engine.token.LabelSets;

import org.agrona.collections.IntArrayList;
import org.agrona.collections.Long2LongCounterMap;
import org.jspecify.annotations.Nullable;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.BiConsumer;

/// What is known of the relationships of each type without reading them: about how many there are, and where their ends
/// are and which labels those have. It is kept up as lists are linked and swept, and is never stored.
public final class Census {
    private static final int LOOP_WORDS = 1 << 10;

    /// The nodes at one end of a type.
    private static final class Ends {
        /// How many relationships have ever been linked to a node with each label set.
        final Long2LongCounterMap byLabelSet = new Long2LongCounterMap(0);

        final IntArrayList labelSets = new IntArrayList();

        /// The pages of ids that they have ever been in.
        final BitSet pages = new BitSet();

        /// The labels that all of those sets have, ascending. Null while there are none.
        volatile int @Nullable [] shared;
    }

    private record Type(AtomicLong entries, Ends starts, Ends ends) {
        Ends side(boolean start) {
            return start ? starts : ends;
        }
    }

    private final LabelSets labelSets;
    private volatile Type[] types = {};
    private final Set<Integer> removedLabels = ConcurrentHashMap.newKeySet();

    /// The label sets that some node has left or joined.
    private final Set<Integer> changedSets = ConcurrentHashMap.newKeySet();

    /// A bit for the low bits of each node that has ever had a relationship to itself.
    private final AtomicLongArray loops = new AtomicLongArray(LOOP_WORDS);

    Census(LabelSets labelSets) {
        this.labelSets = labelSets;
    }

    /// Comes before a node's label set is replaced. A label that any node has lost is no longer vouched for.
    public void noteRelabelling(int oldSet, int newSet) {
        if (oldSet != newSet) {
            changedSets.add(oldSet);
            changedSets.add(newSet);
        }
        for (int label : labelSets.labels(oldSet)) {
            if (!labelSets.contains(newSet, label)) {
                removedLabels.add(label);
            }
        }
    }

    /// No type that has been linked is this high.
    public int typeLimit() {
        return types.length;
    }

    /// The entries of a type in the lists of their start nodes, whoever sees them.
    public long entries(int type) {
        Type[] known = types;
        return type >= 0 && type < known.length ? known[type].entries.get() : 0;
    }

    /// Roughly how many of a type's [#entries] start, or end, at a node with a label.
    public double estimate(int type, boolean start, int label) {
        if (entries(type) == 0) {
            return 0;
        }
        Ends ends = types[type].side(start);
        double all = 0;
        double labelled = 0;
        synchronized (ends) {
            for (int set : ends.labelSets) {
                all += ends.byLabelSet.get(set);
                labelled += labelSets.contains(set, label) ? ends.byLabelSet.get(set) : 0;
            }
        }
        return entries(type) * (labelled / Math.max(all, 1));
    }

    /// Gives `visitor` each label set at one end of a type, with roughly how many of its [#entries] have it there.
    public void forEachEnd(int type, boolean start, BiConsumer<int[], Double> visitor) {
        if (entries(type) == 0) {
            return;
        }
        Ends ends = types[type].side(start);
        synchronized (ends) {
            double all = ends.labelSets.intStream().mapToLong(ends.byLabelSet::get).sum();
            for (int set : ends.labelSets) {
                visitor.accept(labelSets.labels(set), entries(type) * ends.byLabelSet.get(set) / all);
            }
        }
    }

    /// Whether every relationship of a type starts, or ends, at a node that has a label in each of its versions.
    boolean vouchesFor(int type, boolean start, int label) {
        Type[] known = types;
        int[] shared = type >= 0 && type < known.length ? known[type].side(start).shared : null;
        return shared == null
                || (Arrays.binarySearch(shared, label) >= 0
                        && (removedLabels.isEmpty() || !removedLabels.contains(label)));
    }

    /// The label set of every version of every node at one end of a type, or 0 if they may differ.
    public int soleLabelSet(int type, boolean start) {
        if (entries(type) == 0) {
            return 0;
        }
        Ends ends = types[type].side(start);
        synchronized (ends) {
            return ends.labelSets.size() == 1 && !changedSets.contains(ends.labelSets.getInt(0))
                    ? ends.labelSets.getInt(0)
                    : 0;
        }
    }

    boolean mayHaveLoop(int node) {
        return (loops.get(node >>> 6 & (LOOP_WORDS - 1)) & 1L << node) != 0;
    }

    /// Comes before the entry is published.
    void noteLoop(int node) {
        loops.accumulateAndGet(node >>> 6 & (LOOP_WORDS - 1), 1L << node, (bits, bit) -> bits | bit);
    }

    /// Comes before the entries are published.
    void noteEnds(int type, boolean start, int labelSet, long entries) {
        Ends ends = typeOf(type).side(start);
        synchronized (ends) {
            if (ends.byLabelSet.getAndAdd(labelSet, entries) == 0) {
                ends.labelSets.addInt(labelSet);
                int[] shared = ends.shared;
                ends.shared =
                        shared == null
                                ? labelSets.labels(labelSet)
                                : Arrays.stream(shared).filter(label -> labelSets.contains(labelSet, label)).toArray();
            }
        }
    }

    /// Comes before the entries are published. Each of the `bits` stands for a page, from `firstPage` on.
    void notePages(int type, boolean start, int firstPage, int bits) {
        Ends ends = typeOf(type).side(start);
        synchronized (ends) {
            for (int left = bits; left != 0; left &= left - 1) {
                ends.pages.set(firstPage + Integer.numberOfTrailingZeros(left));
            }
        }
    }

    void addPagesTo(BitSet pages, int type, boolean start) {
        if (type >= 0 && type < typeLimit()) {
            Ends ends = types[type].side(start);
            synchronized (ends) {
                pages.or(ends.pages);
            }
        }
    }

    void addEntries(int type, long change) {
        typeOf(type).entries.addAndGet(change);
    }

    private Type typeOf(int type) {
        Type[] known = types;
        return type < known.length ? known[type] : addTypesUpTo(type);
    }

    private synchronized Type addTypesUpTo(int type) {
        Type[] known = types;
        Type[] more = Arrays.copyOf(known, Math.max(known.length, type + 1));
        for (int added = known.length; added < more.length; added++) {
            more[added] = new Type(new AtomicLong(), new Ends(), new Ends());
        }
        types = more;
        return more[type];
    }
}
