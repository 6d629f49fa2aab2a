package dev.weft.cypher.path;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.column.Column;
import dev.weft.engine.work.Workers;

import org.agrona.collections.IntArrayList;
import org.agrona.collections.IntHashSet;
import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;

/// Finds the ends of a [Course]'s trails a length at a time, visiting a node once for each length however many trails
/// lead there.
///
/// Each node keeps one of its trails as a witness, and a hop that extends the witness proves that the next node has a
/// trail too. A hop that the witness has taken already proves nothing, and if its node is reached in no other way, a
/// [Backtrack] settles the matter. So the set for each length is exact. Where the course [Course#prunes], one set
/// serves all lengths, and this is a plain breadth-first search.
final class Flood {
    private static final int EXPECTED_DEGREE = 16;

    /// A rim is shared among threads from a batch of nodes on, if they are enough to pay for a bitmap each.
    private static final int GRAPH_NODES_PER_RIM_NODE = 1024;

    private static final int NOT_DRAINING = -1;

    private final Course course;
    private final HopFilter filter;
    private final int nodeLimit;
    private final int min;
    private final int max;
    private final boolean prunes;

    // For each segment.
    private final Wave[] waves;
    private final Spread[] spreads;

    /// For each length.
    private final List<NodeSet> reached = new ArrayList<>();

    /// The ends so far, if trails of several lengths count.
    private final @Nullable NodeSet given;

    private @Nullable Backtrack backtrack;
    private @Nullable CycleTest cycles;

    private int start;
    private int length;
    private Frontier rim;
    private Frontier next;
    private boolean growing;
    private boolean finished;

    // The ends still to give: those of `next` from here on, and those of the last set from this node on.
    private int position;
    private int draining;

    Flood(Course course, HopFilter filter, Workers workers) {
        this.course = course;
        this.filter = filter;
        nodeLimit = filter.graph.nodeLimit();
        min = course.min();
        max = course.max();
        prunes = course.prunes();
        rim = new Frontier(filter.context.memory());
        next = new Frontier(filter.context.memory());
        waves = new Wave[course.segments().size()];
        spreads = new Spread[waves.length];
        for (int i = 0; i < waves.length; i++) {
            waves[i] = new Wave(course.segments().get(i), filter, rim);
            spreads[i] = new Spread(course.segments().get(i), filter, workers, nodeLimit);
        }
        given = min < max ? newSet() : null;
        reached.add(newSet());
    }

    /// Drops any search in hand. Its starts come next.
    void restart() {
        length = 0;
        growing = false;
        finished = false;
        position = 0;
        draining = NOT_DRAINING;
        next.clear(0);
        reached.getFirst().clear(1);
        if (given != null) {
            given.clear(EXPECTED_DEGREE);
        }
    }

    void addStart(int node) {
        start = node;
        // A start that takes a hop to count as an end must still be found.
        if ((prunes && min > 0) || reached.getFirst().add(node)) {
            next.add(node);
        }
    }

    /// Puts more ends in `out`, from `at` up to `end` at most, and returns where they stop. That is short of `end` only
    /// when there are no more.
    int fill(long[] out, int at, int end) {
        int count = at;
        while (count < end) {
            int first = count;
            if (length >= min && position < next.size()) {
                for (int last = Math.min(next.size(), position + end - count); position < last; position++) {
                    out[count++] = next.node(position);
                }
            } else if (draining != NOT_DRAINING) {
                count = seen().drain(draining, out, count, end);
                draining = count == end ? (int) out[end - 1] : NOT_DRAINING;
            } else if (finished) {
                break;
            } else {
                advance();
            }
            count = given == null ? count : dropGiven(given, out, first, count);
        }
        return count;
    }

    private static int dropGiven(NodeSet given, long[] out, int from, int to) {
        given.expect(to - from);
        int kept = from;
        for (int i = from; i < to; i++) {
            out[kept] = out[i];
            kept += given.add((int) out[i]) ? 1 : 0;
        }
        return kept;
    }

    private void advance() {
        if (growing) {
            grow(waves[course.segmentAt(length)]);
        } else if (length < max && next.size() > 0) {
            startLength();
        } else {
            finish();
        }
    }

    private void startLength() {
        Frontier old = rim;
        rim = next;
        next = old;
        length++;
        position = 0;
        // A search that prunes can only take a relationship twice by turning back to its start.
        next.clear(length == max ? 0 : !prunes ? length : length == 1 ? 1 : 0);
        if (prunes) {
            seen().expect((long) rim.size() * EXPECTED_DEGREE);
        } else {
            if (reached.size() == length) {
                reached.add(newSet());
            }
            seen().clear((long) rim.size() * EXPECTED_DEGREE);
        }
        Wave wave = waves[course.segmentAt(length)];
        wave.blocked.clear();
        boolean shared = rim.size() >= Math.max(Column.BATCH_ROWS, nodeLimit / GRAPH_NODES_PER_RIM_NODE);
        growing = course.stopsEarly() || !(shared || (length == max && seen().isDense()));
        if (growing) {
            wave.open(rim, 0, rim.size());
            return;
        }
        spreads[course.segmentAt(length)].run(wave, rim, seen(), next, shared, length == max);
        settleBlocked(wave.blocked);
        if (length == max) {
            // In the order of their ids, the ends' records are read in one sweep.
            next.clear(0);
            draining = 0;
        }
    }

    private void grow(Wave wave) {
        int count = wave.next();
        if (count > 0) {
            wave.takeUnseen(count, seen(), next);
        } else {
            growing = false;
            settleBlocked(wave.blocked);
        }
    }

    private void settleBlocked(IntArrayList blocked) {
        if (prunes) {
            return;
        }
        IntHashSet unreachable = null;
        for (int i = 0; i < blocked.size(); i++) {
            int node = blocked.getInt(i);
            if (seen().contains(node) || (unreachable != null && unreachable.contains(node))) {
                continue;
            }
            backtrack = backtrack != null ? backtrack : new Backtrack(course, filter);
            if (backtrack.find(node, length, reached, next)) {
                seen().add(node);
            } else {
                unreachable = unreachable != null ? unreachable : new IntHashSet();
                unreachable.add(node);
            }
        }
    }

    private void finish() {
        finished = true;
        if (prunes && course.mayTurnBack() && max > 2 && !requireNonNull(given).contains(start)) {
            cycles = cycles != null ? cycles : new CycleTest(course, filter);
            if (cycles.isOnCycle(start)) {
                next.clear(0);
                next.add(start);
                position = 0;
            }
        }
    }

    private NodeSet seen() {
        return reached.get(prunes ? 0 : length);
    }

    private NodeSet newSet() {
        return new NodeSet(nodeLimit, filter.context.memory());
    }
}
