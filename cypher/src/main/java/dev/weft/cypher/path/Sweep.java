package dev.weft.cypher.path;

import dev.weft.cypher.batch.RowNumbers;
import dev.weft.engine.column.Column;
import dev.weft.engine.value.RelationshipRef;

import org.agrona.collections.IntArrayList;
import org.agrona.collections.IntHashSet;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;

/// Finds the shortest ways through an [Itinerary], breadth first over pairs of a state and a node.
///
/// It visits each pair only a few times, so its cost is linear, but for that it can't keep a way from taking a
/// relationship twice.
///
/// A search for one end is given a limit on the length, so that a [Beacon] can keep it from straying. If that finds too
/// little, it is tried again with a greater one.
final class Sweep {
    /// So many tries raise the limit by the least that could help, as each hop may multiply the work. Later ones double
    /// what they add, for graphs that are long and thin.
    private static final int CAUTIOUS_TRIES = 6;

    private final Itinerary itinerary;
    private final Beacon beacon;
    private final Visits visits;
    private final StepTree steps;
    private final Routes routes;
    private final Follower[][] followers;

    // The state of each step.
    private final IntArrayList parts = new IntArrayList();
    private final IntArrayList hops = new IntArrayList();

    private final IntHashSet used = new IntHashSet();
    private final IntHashSet banned = new IntHashSet();
    private final Exits exits;

    /// In a search for one end, the steps to it that are still to be given, last first.
    private final IntArrayList arrivals = new IntArrayList();

    private int target;
    private int limit;
    private int root;
    private int moves;
    private int rimStart;
    private int rimEnd;
    private int arrival;

    /// @param most how many ways, or lengths, are kept to each state and node
    Sweep(Itinerary itinerary, Beacon beacon, Visits.Keeping keeping, int most) {
        this.itinerary = itinerary;
        this.beacon = beacon;
        steps = new StepTree(itinerary.filter.context.memory());
        visits = new Visits(keeping, most, steps, itinerary.filter);
        routes = new Routes(steps, false);
        exits = new Exits(itinerary.filter);
        followers = new Follower[itinerary.parts.length][];
        for (int part = 0; part < followers.length; part++) {
            Stride[] strides = itinerary.parts[part].strides;
            followers[part] = new Follower[strides.length];
            Arrays.setAll(followers[part], leg -> new Follower(strides[leg], steps));
        }
    }

    /// Starts on the ways to one end, or to [PathSearch#ANY_NODE].
    void restart(int start, int end) {
        if (end == PathSearch.ANY_NODE) {
            begin(start, end, List.of(), RowNumbers.none());
            return;
        }
        int least = itinerary.minLength;
        for (int tries = 0; least != Beacon.NONE; tries++) {
            least = attempt(start, end, List.of(), RowNumbers.none(), least, tries);
        }
    }

    /// Looks for the ways to `end` that begin with the moves of `prefix`, then make none of `bannedMoves` (by their
    /// ids) next, and never take a relationship of the prefix again.
    ///
    /// @param least a length up to which it must look
    /// @param tries how often the same search has been tried
    /// @return the length for the next try, or [Beacon#NONE] if this one has found all that would be kept
    int attempt(int start, int end, List<RelationshipRef> prefix, int[] bannedMoves, int least, int tries) {
        long slack = tries < CAUTIOUS_TRIES ? 0 : 1L << Math.min(tries - CAUTIOUS_TRIES, Integer.SIZE);
        begin(start, end, prefix, bannedMoves);
        limit = (int) Math.min(least + slack, itinerary.maxLength);
        beacon.forgetShortfall();
        while (nextArrival()) {
            arrivals.addInt(0, arrival);
            if (isLast()) {
                return Beacon.NONE;
            }
        }
        long next = (long) limit + beacon.shortfall();
        return next > itinerary.maxLength ? Beacon.NONE : (int) next;
    }

    /// Moves to the next way, or with ties to the next length, that reaches an end, and opens its [#routes].
    boolean nextEnd() {
        if (target == PathSearch.ANY_NODE ? !nextArrival() : arrivals.isEmpty()) {
            return false;
        }
        arrival = arrivals.isEmpty() ? arrival : arrivals.popInt();
        routes.open(arrival);
        return true;
    }

    int end() {
        return steps.node(arrival);
    }

    boolean isFirst() {
        return visits.before(arrival) == StepTree.NONE;
    }

    /// Whether the current end will not be given again, even if it has more ways.
    boolean isLast() {
        return visits.isLast(arrival);
    }

    /// The ways of one length to the current end, as moves.
    Routes routes() {
        return routes;
    }

    /// For a sweep that keeps no ties, the ways that it has given to the current end.
    List<List<RelationshipRef>> waysSoFar() {
        List<List<RelationshipRef>> ways = new ArrayList<>();
        for (int step = arrival; step != StepTree.NONE; step = visits.before(step)) {
            ways.add(steps.trail(step));
        }
        return ways;
    }

    private void begin(int start, int end, List<RelationshipRef> prefix, int[] bannedMoves) {
        visits.clear();
        arrivals.clear();
        steps.truncate(0);
        routes.clear();
        parts.clear();
        hops.clear();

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

    private boolean nextArrival() {
        while (true) {
            while (++arrival < steps.size()) {
                if (steps.node(arrival) != StepTree.NONE) {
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
                earn(count);
                for (int hop = 0; hop < count; hop++) {
                    take(follower, hop, part);
                }
            }
        }
    }

    private void earn(int hopsSeen) {
        if (target != PathSearch.ANY_NODE) {
            beacon.earn(hopsSeen);
        }
    }

    private void take(Follower follower, int hop, int part) {
        int parent = follower.parent(hop);
        int relationship = follower.relationshipId(hop);
        if (used.contains(relationship)
                || (visits.keeping == Visits.Keeping.APPROACHES && relationship == visits.approach(parent))
                || (parent == root && banned.contains(relationship))
                || (target != PathSearch.ANY_NODE && !beacon.allows(follower.node(hop), limit - (moves - part + 1)))) {
            return;
        }
        Itinerary.Part segment = itinerary.parts[part];
        int made = segment.afterHop(hops.getInt(parent));
        int first = segment.forgets(made) ? claim(part, made, follower.node(hop), relationship) : StepTree.NONE;
        if (first == StepTree.NONE) {
            follower.take(hop);
            addState(part, made);
        } else if (isTie(first)) {
            routes.tie(first, follower.takeAsLast(hop));
            addState(part, made);
        }
    }

    private void leave(int part) {
        Itinerary.Part segment = itinerary.parts[part];
        IntConsumer passed = step -> moveOnward(step, part);
        boolean anywhere = target == PathSearch.ANY_NODE || part + 1 < itinerary.parts.length;
        for (int step = rimStart; step < rimEnd; step++) {
            int node = steps.node(step);
            if ((anywhere ? node != StepTree.NONE : node == target)
                    && parts.getInt(step) == part
                    && segment.mayLeave(hops.getInt(step))
                    && !(step == root && banned.contains(Itinerary.ONWARD.id()))
                    && exits.add(step, node)) {
                exits.drain(segment, passed);
            }
        }
        exits.drain(segment, passed);
    }

    private void moveOnward(int step, int part) {
        int approach = part + 1 < itinerary.parts.length ? visits.approach(step) : Itinerary.ONWARD.id();
        int first = claim(part + 1, 0, steps.node(step), approach);
        if (first == StepTree.NONE) {
            steps.add(step, steps.node(step), Itinerary.ONWARD);
            addState(part + 1, 0);
        } else if (isTie(first)) {
            routes.tie(first, steps.add(step, StepTree.NONE, Itinerary.ONWARD));
            addState(part + 1, 0);
        }
    }

    private int claim(int part, int made, int node, int approach) {
        return visits.claim(Math.toIntExact((long) made * (itinerary.parts.length + 1) + part), node, approach, rimEnd);
    }

    private boolean isTie(int rival) {
        return visits.keeping == Visits.Keeping.TIES && rival >= rimEnd;
    }

    private void addState(int part, int made) {
        parts.addInt(part);
        hops.addInt(made);
    }
}
