package dev.weft.engine.search;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/// What commits have changed of one index's entities. A commit's number is how many writers had ended with it, so a
/// snapshot sees those up to a number. Safe for any number of threads.
final class Backlog {
    private static final long NONE = Long.MAX_VALUE;
    private static final long BEFORE_ALL = -1;

    /// Behind a long reader, the commits before so many are kept as one, so that the heap holds a few bits an entity.
    private static final int MOST_RECENT = 1 << 16;

    /// The commits that some open transaction may not see.
    private final NavigableMap<Long, IdSet> recent = new TreeMap<>();

    private IdSet waiting = new IdSet();
    private long firstWaiting = BEFORE_ALL;
    private long firstTaken = NONE;

    /// Returns how many ids are waiting now.
    synchronized int add(long commit, IdSet ids) {
        recent.put(commit, ids);
        if (recent.size() > MOST_RECENT) {
            IdSet oldest = requireNonNull(recent.pollFirstEntry()).getValue();
            Map.Entry<Long, IdSet> next = requireNonNull(recent.firstEntry());
            oldest.addAll(next.getValue());
            recent.put(next.getKey(), oldest);
        }
        waiting.addAll(ids);
        firstWaiting = Math.min(firstWaiting, commit);
        return waiting.size();
    }

    /// Comes once every open transaction sees the commit.
    synchronized void forget(long commit) {
        recent.remove(commit);
    }

    /// The entities that a snapshot may see in older versions than the segments have.
    synchronized IdSet changedAfter(long snapshot) {
        IdSet changed = new IdSet();
        recent.tailMap(snapshot, false).values().forEach(changed::addAll);
        return changed;
    }

    /// Whether the segments may lack a commit that a snapshot sees.
    synchronized boolean holdsUp(long snapshot) {
        return Math.min(firstWaiting, firstTaken) <= snapshot;
    }

    /// Whether the segments have yet to be filled for the first time.
    boolean isPopulating() {
        return holdsUp(BEFORE_ALL);
    }

    /// The ids that are waiting. They hold readers up until [#finishTaken].
    synchronized IdSet take() {
        IdSet taken = waiting;
        waiting = new IdSet();
        firstTaken = Math.min(firstTaken, firstWaiting);
        firstWaiting = NONE;
        return taken;
    }

    synchronized void finishTaken() {
        firstTaken = NONE;
    }
}
