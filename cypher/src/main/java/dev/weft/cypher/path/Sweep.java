package dev.weft.cypher.path;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.eval.RowFilter;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Pair;
import dev.weft.engine.value.RelationshipRef;

import org.agrona.collections.Int2IntHashMap;
import org.agrona.collections.IntArrayList;
import org.agrona.collections.IntHashSet;
import org.agrona.collections.Long2LongHashMap;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;

/// Finds the shortest ways through an [Itinerary], breadth first over pairs of a state and a node.
///
/// It visits each pair once for each of a few lengths, so its cost is linear, but for that it can't keep a way from
/// taking a relationship twice.
final class Sweep {
    /// Which of the ways to one state and node are kept.
    enum Keeping {
        FIRST,
        /// All that are as short as the first.
        TIES,
        /// The first two that come by different relationships. No way then has to turn straight back, and none does.
        TWO_APPROACHES
    }

    /// A larger table is dropped between searches, as wiping it would cost each small search as much as a large one.
    private static final int REUSED_ENTRIES = 256;

    private final Itinerary itinerary;
    private final Keeping keeping;
    private final int lengths;
    private final StepTree steps;
    private final Routes routes;
    private final Follower[][] followers;

    // The state of each step.
    private final IntArrayList parts = new IntArrayList();
    private final IntArrayList hops = new IntArrayList();

    /// For the steps that are not the first length to reach their state and node: how many came before.
    private Int2IntHashMap ranks = new Int2IntHashMap(StepTree.NONE);

    private final IntHashSet used = new IntHashSet();
    private final IntHashSet banned = new IntHashSet();
    private final Batch exits;
    private final Column exitNodes = new Column();
    private final IntArrayList exitSteps = new IntArrayList();

    /// For each state and node, the first step of the latest length that reached it.
    private Long2LongHashMap reached = new Long2LongHashMap(StepTree.NONE);

    private int target;
    private int root;
    private int moves;
    private int rimStart;
    private int rimEnd;
    private int arrival;

    /// @param lengths the ways of so many of the least lengths are kept, to each state and node
    Sweep(Itinerary itinerary, Keeping keeping, int lengths) {
        this.lengths = lengths;
        this.itinerary = itinerary;
        this.keeping = keeping;
        steps = new StepTree(itinerary.filter.context.memory());
        routes = new Routes(steps, false);
        exits = new Batch(itinerary.filter.context.slots());
        followers = new Follower[itinerary.parts.length][];
        for (int part = 0; part < followers.length; part++) {
            Stride[] strides = itinerary.parts[part].strides;
            followers[part] = new Follower[strides.length];
            Arrays.setAll(followers[part], leg -> new Follower(strides[leg], steps));
        }
    }

    /// Starts on the ways that begin with the moves of `prefix`, then make none of `bannedMoves` (by their ids) next,
    /// and never take a relationship of the prefix again.
    void restart(int start, int end, List<RelationshipRef> prefix, int[] bannedMoves) {
        if (reached.size() > REUSED_ENTRIES) {
            reached = new Long2LongHashMap(StepTree.NONE);
        }
        reached.clear();
        steps.truncate(0);
        routes.clear();
        parts.clear();
        hops.clear();
        ranks = ranks.isEmpty() ? ranks : new Int2IntHashMap(StepTree.NONE);
        used.clear();
        banned.clear();
        for (int move : bannedMoves) {
            banned.add(move);
        }
        root = steps.addRoot(start);
        addState(0, 0);
        prefix.forEach(this::replay);
        target = end;
        moves = prefix.size();
        // The root isn't counted as reached: a way may come back to it, and then make a banned move.
        rimStart = root;
        rimEnd = root + 1;
        arrival = root;
        leave(itinerary.parts.length - 1);
    }

    /// Moves to the nearest end that hasn't been given yet for this length, and opens its [#routes].
    boolean nextEnd() {
        while (true) {
            while (++arrival < steps.size()) {
                if (steps.node(arrival) != StepTree.NONE) {
                    routes.open(arrival);
                    return true;
                }
            }
            grow();
            if (rimStart == rimEnd) {
                return false;
            }
            // The ends on the rim come before its other moves, which a search for one end then never makes.
            arrival = rimEnd - 1;
            leave(itinerary.parts.length - 1);
        }
    }

    int end() {
        return steps.node(arrival);
    }

    /// Whether the current end will not be given again, even if it has longer ways.
    boolean isLastLength() {
        return !hasLengthsLeft(arrival);
    }

    /// The ways of one length to the current end, as moves.
    Routes routes() {
        return routes;
    }

    private void replay(RelationshipRef move) {
        int part = parts.getInt(root);
        if (Itinerary.isOnward(move)) {
            addState(part + 1, 0);
            root = steps.add(root, steps.node(root), move);
        } else {
            used.add(move.id());
            addState(part, itinerary.parts[part].afterHop(hops.getInt(root)));
            root = steps.add(root, move.otherEnd(steps.node(root)), move);
        }
    }

    private void grow() {
        int firstNew = steps.size();
        for (int part = 0; part < followers.length; part++) {
            if (part + 1 < followers.length) {
                leave(part);
            }
            for (int leg = 0; leg < followers[part].length && moves - part < itinerary.maxLength; leg++) {
                follow(part, leg);
            }
        }
        moves++;
        rimStart = firstNew;
        rimEnd = steps.size();
    }

    private void follow(int part, int leg) {
        Itinerary.Part segment = itinerary.parts[part];
        Follower follower = followers[part][leg];
        IntPredicate takesLeg = step -> parts.getInt(step) == part && segment.mayTake(leg, hops.getInt(step));
        for (int from = rimStart; from < rimEnd; from += Column.BATCH_ROWS) {
            follower.open(from, Math.min(rimEnd, from + Column.BATCH_ROWS), takesLeg);
            for (int count = follower.next(); count > 0; count = follower.next()) {
                for (int hop = 0; hop < count; hop++) {
                    take(follower, hop, part);
                }
            }
        }
    }

    private void take(Follower follower, int hop, int part) {
        int parent = follower.parent(hop);
        int relationship = follower.relationshipId(hop);
        if (used.contains(relationship)
                || (keeping == Keeping.TWO_APPROACHES && relationship == approach(parent))
                || (parent == root && banned.contains(relationship))) {
            return;
        }
        Itinerary.Part segment = itinerary.parts[part];
        int made = segment.afterHop(hops.getInt(parent));
        int first = segment.forgets(made) ? claim(part, made, follower.node(hop), relationship) : StepTree.NONE;
        if (first == StepTree.NONE) {
            follower.take(hop);
            addState(part, made);
        } else if (keeping == Keeping.TIES && first >= rimEnd) {
            routes.tie(first, follower.takeAsLast(hop));
            addState(part, made);
        }
    }

    private void leave(int part) {
        Itinerary.Part segment = itinerary.parts[part];
        boolean anywhere = target == PathSearch.ANY_NODE || part + 1 < itinerary.parts.length;
        for (int step = rimStart; step < rimEnd; step++) {
            int node = steps.node(step);
            if ((anywhere ? node != StepTree.NONE : node == target)
                    && parts.getInt(step) == part
                    && segment.mayLeave(hops.getInt(step))
                    && !(step == root && banned.contains(Itinerary.ONWARD.id()))) {
                exitSteps.addInt(step);
                exitNodes.appendWord(ColumnKind.NODE, node);
            }
            if (exitSteps.size() == Column.BATCH_ROWS || (step + 1 == rimEnd && !exitSteps.isEmpty())) {
                passExit(part);
            }
        }
    }

    private void passExit(int part) {
        Itinerary.Part segment = itinerary.parts[part];
        RowFilter exit = segment.exit;
        int count = exitSteps.size();
        if (exit != null) {
            itinerary.filter.repeatRow(exits, count).put(segment.exitSlot, exitNodes);
            count = exit.apply(exits);
        }
        for (int i = 0; i < count; i++) {
            int step = exitSteps.getInt(exit == null ? i : exit.rows()[i]);
            int first = claim(part + 1, 0, steps.node(step), approach(step));
            if (first == StepTree.NONE) {
                steps.add(step, steps.node(step), Itinerary.ONWARD);
                addState(part + 1, 0);
            } else if (keeping == Keeping.TIES && first >= rimEnd) {
                routes.tie(first, steps.add(step, StepTree.NONE, Itinerary.ONWARD));
                addState(part + 1, 0);
            }
        }
        exitSteps.clear();
        exitNodes.clear();
    }

    /// The step that first reached a state at a node. If there is none, it is to be the next that is added.
    private int claim(int part, int made, int node, int approach) {
        int state = Math.toIntExact((long) made * (itinerary.parts.length + 1) + part);
        int first = (int) reached.putIfAbsent(Pair.of(state, node), steps.size());
        if (first != StepTree.NONE && first < rimEnd && hasLengthsLeft(first)) {
            ranks.put(steps.size(), ranks.getOrDefault(first, 0) + 1);
            reached.put(Pair.of(state, node), steps.size());
            return StepTree.NONE;
        }
        boolean mayBeSecond =
                keeping == Keeping.TWO_APPROACHES && first != StepTree.NONE && approach(first) != approach;
        return mayBeSecond ? (int) reached.putIfAbsent(Pair.of(~state, node), steps.size()) : first;
    }

    private boolean hasLengthsLeft(int step) {
        return lengths > 1 && ranks.getOrDefault(step, 0) + 1 < lengths;
    }

    /// The id of the last relationship on the way to a step.
    private int approach(int step) {
        for (int at = step; steps.parent(at) != StepTree.NONE; at = steps.parent(at)) {
            if (steps.relationshipId(at) != Itinerary.ONWARD.id()) {
                return steps.relationshipId(at);
            }
        }
        return Itinerary.ONWARD.id();
    }

    private void addState(int part, int made) {
        parts.addInt(part);
        hops.addInt(made);
    }
}
