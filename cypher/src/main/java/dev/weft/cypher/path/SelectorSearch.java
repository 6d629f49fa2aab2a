package dev.weft.cypher.path;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Pattern;
import dev.weft.cypher.bound.Step;
import dev.weft.engine.heap.Holding;
import dev.weft.engine.value.RelationshipRef;

import org.agrona.collections.IntHashSet;
import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// Finds the `k` shortest paths, or the paths of the `k` least lengths, to each end.
///
/// One [Sweep] gives the `k` shortest ways to all the ends, or for groups and conditions, all those of the `k` least
/// lengths. Those are all that is needed, unless too few of them are trails that satisfy the condition; only for such
/// an end are there [Detours]. For the plainest patterns every shortest way between two nodes is a trail, and if both
/// are known, a [BidirectionalSearch] finds them.
final class SelectorSearch implements PathSearch {
    /// There can be exponentially many shortest ways that aren't trails. Past so many for each that is, detours are
    /// quicker.
    private static final int WAYS_PER_TRAIL = 16;

    /// Each further length costs as much as the first, and has many more ways.
    private static final int MOST_SWEPT_LENGTHS = 8;

    private static final int MOST_SWEPT_WAYS = 32;

    private final Walk walk;
    private final HopFilter filter;
    private final int count;
    private final boolean groups;

    /// Whether the shortest ways from one node to another are sure to be trails.
    private final boolean simple;

    private final boolean sweepsTies;
    private final @Nullable PathCondition condition;
    private final @Nullable BidirectionalSearch bothEnds;
    private final Beacon beacon;
    private final Sweep sweep;
    private final Detours detours;
    private final Holding holding;
    private final IntHashSet scratch = new IntHashSet();

    /// For each end that the sweep has been to, what `taken` was when it left.
    private final NodeTable takenByEnd;

    private @Nullable PathSearch delegate;
    private int start;
    private List<RelationshipRef> moves = List.of();

    // How far the current end has got.
    private boolean atEnd;
    private boolean detouring;
    private int taken;
    private int lastTakenMoves;
    private long sweptWays;
    private long sweptTrails;

    // What the detours must leave out: all trails of so many moves, or else these.
    private int sweptMoves;
    private final Set<List<RelationshipRef>> offered = new HashSet<>();

    SelectorSearch(Walk walk, HopFilter filter, List<Step.Assignment> paths, List<Expr> endPredicates) {
        this.walk = walk;
        this.filter = filter;
        Pattern.Hops hops = walk.hops();
        count = hops.count();
        groups = hops.selection().keepsTies();
        condition = hops.pathPredicates().isEmpty() ? null : new PathCondition(walk, filter, paths);
        simple = hops.segments().size() == 1 && hops.segments().getFirst().legs().size() == 1 && hops.min() <= 1;
        boolean plain = simple && count == 1 && condition == null;
        sweepsTies = groups || condition != null;
        bothEnds = plain && walk.intoBound() ? new BidirectionalSearch(walk, filter, groups) : null;
        holding = new Holding(filter.context.memory());
        Itinerary itinerary = new Itinerary(walk, endPredicates, filter);
        takenByEnd = new NodeTable(filter);
        beacon = new Beacon(walk, filter);
        if (sweepsTies) {
            sweep =
                    new Sweep(
                            itinerary,
                            beacon,
                            Visits.Keeping.TIES,
                            walk.intoBound() ? 1 : Math.min(count, MOST_SWEPT_LENGTHS));
        } else {
            Visits.Keeping keeping = itinerary.mayTurnBack && !plain ? Visits.Keeping.APPROACHES : Visits.Keeping.FIRST;
            sweep = new Sweep(itinerary, beacon, keeping, Math.min(count, MOST_SWEPT_WAYS));
        }
        detours = new Detours(itinerary, beacon);
    }

    @Override
    public void open(Batch rows, int row, int newStart, int end) {
        start = newStart;
        delegate = start == end ? null : bothEnds;
        if (delegate != null) {
            delegate.open(rows, row, start, end);
            return;
        }
        filter.open(rows, row);
        beacon.moveTo(end);
        sweep.restart(start, end);
        takenByEnd.clear();
        atEnd = false;
    }

    @Override
    public boolean next() {
        if (delegate != null) {
            return delegate.next();
        }
        while (!(atEnd && nextToThisEnd())) {
            if (atEnd && !sweep.isLast()) {
                takenByEnd.put(sweep.end(), detouring ? count : taken);
            }
            if (!sweep.nextEnd()) {
                return false;
            }
            taken = Math.max(0, takenByEnd.get(sweep.end()));
            atEnd = taken < count;
            detouring = false;
            lastTakenMoves = 0;
            sweptWays = 0;
            sweptTrails = 0;
        }
        return true;
    }

    @Override
    public int end() {
        return delegate != null ? delegate.end() : sweep.end();
    }

    @Override
    public List<RelationshipRef> relationships() {
        if (delegate != null) {
            return delegate.relationships();
        }
        return walk.hops().segments().size() == 1
                ? moves.subList(0, length())
                : moves.stream().filter(move -> !Itinerary.isOnward(move)).toList();
    }

    @Override
    public List<Long> measure() {
        List<Long> offsets = new ArrayList<>();
        long hops = 0;
        offsets.add(walk.backwards() ? length() : hops);
        for (RelationshipRef move : moves) {
            if (Itinerary.isOnward(move)) {
                offsets.add(walk.backwards() ? length() - hops : hops);
            } else {
                hops++;
            }
        }
        return walk.backwards() ? offsets.reversed() : offsets;
    }

    private int length() {
        return moves.size() - walk.hops().segments().size();
    }

    private boolean nextToThisEnd() {
        while ((groups || taken < count) && (nextSwept() || nextDetour())) {
            if (condition == null || condition.holdsFor(this)) {
                if (!groups || moves.size() > lastTakenMoves) {
                    taken++;
                }
                lastTakenMoves = moves.size();
                return true;
            }
        }
        return false;
    }

    private boolean nextSwept() {
        while (!detouring && !isSweepWasteful() && sweep.routes().next()) {
            filter.context.cancellation().check();
            sweptWays++;
            moves = sweep.routes().current();
            if ((simple && sweep.isFirst() && sweep.end() != start) || isTrail(moves)) {
                sweptTrails++;
                return true;
            }
        }
        return false;
    }

    private boolean isSweepWasteful() {
        return sweptWays > WAYS_PER_TRAIL * (sweptTrails + 1);
    }

    private boolean nextDetour() {
        if (!detouring) {
            boolean sweptAll = sweepsTies && !isSweepWasteful();
            if ((sweptAll || !sweepsTies) && (taken == count || !sweep.isLast())) {
                return false;
            }
            startDetours(sweptAll);
        }
        do {
            List<RelationshipRef> trail = detours.next(taken == count ? lastTakenMoves : Integer.MAX_VALUE);
            if (trail == null) {
                return false;
            }
            moves = trail;
        } while (moves.size() <= sweptMoves || offered.contains(moves));
        return true;
    }

    private void startDetours(boolean sweptAll) {
        detouring = true;
        sweptMoves = sweptAll ? moves.size() : sweepsTies ? moves.size() - 1 : 0;
        offered.clear();
        holding.dropValues();
        Routes routes = sweep.routes();
        routes.rewind();
        if (!sweepsTies) {
            sweep.waysSoFar().forEach(this::leaveOut);
        }
        while (sweepsTies && !sweptAll && offered.size() < sweptTrails && routes.next()) {
            leaveOut(routes.current());
        }
        if (!walk.intoBound()) {
            beacon.moveTo(sweep.end());
        }
        detours.restart(start, sweep.end());
    }

    private void leaveOut(List<RelationshipRef> way) {
        if (isTrail(way)) {
            holding.addValue(way);
            offered.add(way);
        }
    }

    private boolean isTrail(List<RelationshipRef> way) {
        return Itinerary.firstRepeat(way, scratch) == way.size();
    }
}
