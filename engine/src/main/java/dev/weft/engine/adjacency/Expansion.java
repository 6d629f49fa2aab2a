package dev.weft.engine.adjacency;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.Matches;
import dev.weft.engine.mvcc.View;
import dev.weft.engine.token.Interner;
import dev.weft.engine.work.Cancellation;

import org.jspecify.annotations.Nullable;

/// Follows the relationships of a batch of nodes. Its [#nodes] are those at the far ends. It belongs to one thread.
///
/// Between batches it holds no address, only its place, so a reader that pauses keeps nothing from being freed.
public final class Expansion extends Matches {
    private static final int ANY_NODE = -1;
    private static final int ENTRIES_PER_CHECK = 1 << 20;
    private static final Column[] NONE_TAKEN = {};

    final ChosenLists lists;
    final EndLabels labels;

    private final Adjacency adjacency;
    private final View view;
    private final Cancellation cancellation;
    private final Sieve sieve;
    private final Found found = new Found();

    private Column sources = nodes;
    private @Nullable Column targets;
    private Column[] taken = NONE_TAKEN;
    private boolean testsLabels;
    private long entriesSinceCheck;
    private @Nullable DeadStarts deadStarts;

    // How many rows the sieve has picked, and how many of those have their lists in the cache.
    private int picked;
    private int fetched;

    // The place: a picked row, one of its two directions, a list of that, an entry of that.
    private int place;
    private boolean out;

    /// Whether the lists being read are the target's, because it has fewer.
    private boolean fromTarget;

    private int type;
    private int position;
    private long lastEntry;

    public Expansion(Adjacency adjacency, View view, Cancellation cancellation, Heading heading) {
        this.adjacency = adjacency;
        this.view = view;
        this.cancellation = cancellation;
        lists = new ChosenLists(adjacency, heading);
        labels = new EndLabels(adjacency, view, lists, heading.labels());
        sieve = new Sieve(lists);
    }

    /// Starts on a column of nodes, which must not change until the last batch has been read. Nulls match nothing.
    ///
    /// @param newTargets if given, each row matches only its relationships to this node
    public void open(Column newSources, @Nullable Column newTargets) {
        open(newSources, newTargets, NONE_TAKEN);
    }

    /// Like the other `open`, for a hop that follows others of its pattern.
    ///
    /// @param newTaken columns of relationships, with no nulls, that their rows must not match again
    public void open(Column newSources, @Nullable Column newTargets, Column[] newTaken) {
        sources = newSources;
        targets = newTargets;
        taken = newTaken;
        lists.resolve();
        testsLabels = !labels.areCertain();
        picked = lists.noneExists() ? 0 : targets == null ? sieve.pick(sources, null) : pickPairs();
        fetched = 0;
        startRow(0);
    }

    /// The column that it was opened on.
    public Column sources() {
        return sources;
    }

    /// The id of each match's relationship.
    public int[] relationshipIds() {
        return found.ids;
    }

    /// The relationship of each match. The column is made only when it is asked for.
    public Column relationships() {
        return found.relationships(sources);
    }

    @Override
    public int next() {
        while (place < picked) {
            cancellation.check();
            startBatch(picked);
            found.start(rows, nodes);
            readLists();
            finishBatch(found.count);
            for (Column relationships : taken) {
                found.dropTaken(relationships.words());
            }
            if (testsLabels) {
                found.dropUnlabelled(labels);
            }
            if (found.count > 0) {
                return found.count;
            }
        }
        return 0;
    }

    private int pickPairs() {
        int ticket = adjacency.epochs.enter();
        try {
            return sieve.pick(sources, targets);
        } finally {
            adjacency.epochs.exit(ticket);
        }
    }

    private void readLists() {
        int ticket = adjacency.epochs.enter();
        try {
            while (place < picked && readSide()) {
                if (out && lists.incoming) {
                    startSide(false);
                } else {
                    startRow(place + 1);
                }
            }
        } finally {
            adjacency.epochs.exit(ticket);
        }
    }

    private void startRow(int next) {
        place = next;
        startSide(lists.outgoing);
    }

    private void startSide(boolean outgoing) {
        out = outgoing;
        type = Interner.ABSENT;
    }

    /// Reads on in the current row and direction. Returns false if the batch filled up first.
    private boolean readSide() {
        if (place == fetched) {
            fetchAhead();
        }
        int row = sieve.rows()[place];
        int source = (int) sources.words()[row];
        int target = targets == null ? ANY_NODE : (int) targets.words()[row];
        if (type == Interner.ABSENT) {
            fromTarget = target != ANY_NODE && lists.prefersTarget(source, target, out);
        }
        long list = fromTarget ? lists.first(target, !out) : lists.first(source, out);
        for (; list != 0; list = lists.after(list)) {
            int listType = AdjacencyList.type(list);
            if (listType >= type) {
                int start = listType == type ? resume(list) : 0;
                type = listType;
                position = readList(list, start, row, source, target);
                if (found.isFull()) {
                    lastEntry = AdjacencyList.entry(list, position - 1);
                    return false;
                }
            }
        }
        return true;
    }

    private void fetchAhead() {
        fetched = Math.min(picked, place + ChosenLists.NODES_PER_FETCH);
        if (targets == null) {
            lists.fetch(sources.words(), sieve.rows(), place, fetched, false, true);
        } else {
            lists.fetchPairs(sources.words(), targets.words(), sieve.rows(), place, fetched);
        }
    }

    /// Reads until the list ends or the batch is full, and returns how far it got.
    private int readList(long list, int start, int row, int source, int target) {
        int length = AdjacencyList.length(list);
        boolean settled = !adjacency.unsettled.covers(fromTarget ? target : source);
        // A loop is in both of its node's lists, and counts once.
        boolean skipsLoops = !out && lists.outgoing && adjacency.census.mayHaveLoop(source);
        if (settled && !skipsLoops && target == ANY_NODE) {
            return found.addAll(list, start, length, row, Found.side(type, out));
        }
        int wanted = fromTarget ? source : target;
        int unwanted = skipsLoops ? source : ANY_NODE;
        boolean mayStartDead = !settled && start == 0 && length > DeadStarts.FEWEST_ENTRIES && view.isWriting();
        for (int i = mayStartDead ? firstToRead(list, length, source, target) : start; i < length; i++) {
            long entry = AdjacencyList.entry(list, i);
            int neighbour = AdjacencyList.neighbour(entry);
            if (neighbour == wanted || wanted == ANY_NODE) {
                int farEnd = fromTarget ? target : neighbour;
                int id = AdjacencyList.relationship(entry);
                if (farEnd != unwanted && (settled || adjacency.relationships.isVisible(view, id))) {
                    found.add(row, farEnd, id, Found.side(type, out));
                    if (found.isFull()) {
                        return i + 1;
                    }
                }
            }
        }
        entriesSinceCheck += length - start;
        if (entriesSinceCheck > ENTRIES_PER_CHECK) {
            entriesSinceCheck = 0;
            cancellation.check();
        }
        return length;
    }

    private int firstToRead(long list, int length, int source, int target) {
        if (deadStarts == null) {
            deadStarts = new DeadStarts(adjacency.relationships, view);
        }
        return deadStarts.firstToRead(fromTarget ? target : source, out != fromTarget, list, length);
    }

    /// A sweep may have moved the entries up since the last batch, but not taken one that this reader could see.
    private int resume(long list) {
        int at = Math.min(position, AdjacencyList.length(list));
        while (AdjacencyList.entry(list, at - 1) != lastEntry) {
            at--;
        }
        return at;
    }
}
