package dev.weft.cypher.path;

import dev.weft.cypher.batch.Batch;
import dev.weft.engine.column.Column;
import dev.weft.engine.value.RelationshipRef;

import org.agrona.collections.IntHashSet;
import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// Enumerates the paths that take no relationship twice, depth first, with at most two batches of steps for each depth.
///
/// The depth says which leg of the segment is next, and a path is given only where a repetition ends.
///
/// Near the start, where nearly all searches stay, a whole level of steps is followed at once, and a hop is checked by
/// a signature of its trail, and failing that by going back along it. From [#NARROW_DEPTH] on, one step is followed at
/// a time. There is then a single trail to check against, and it is kept in a set, so that a hop costs the same at any
/// depth.
///
/// If the end is known, a [Beacon] rules out the hops that lead too far from it.
final class Trails implements PathSearch {
    static final int NARROW_DEPTH = 32;

    /// The steps in hand at one depth. They end where those of the next level start.
    private static final class Level {
        int firstStep;
        int firstUnfollowed;

        /// The source of more steps, until it runs out. A level then gives it up, so a long trail needs only a few.
        @Nullable Follower follower;
    }

    private final Walk walk;
    private final Stride[] strides;
    private final HopFilter filter;
    private final StepTree steps;
    private final Beacon beacon;
    private final List<Level> levels = new ArrayList<>();

    /// For each leg.
    private final List<List<Follower>> idleFollowers = new ArrayList<>();

    private final IntHashSet narrowTrail = new IntHashSet();

    /// For each step of the wide levels, a word that has the bit of each relationship on its trail, counted round.
    private long[] signatures = new long[1];

    private int target;
    private int min;
    private int max;
    private int depth;
    private int deepest;
    private int current;

    Trails(Walk walk, HopFilter filter) {
        this.steps = new StepTree(filter.context.memory());
        this.walk = walk;
        this.filter = filter;
        beacon = new Beacon(walk, filter);
        strides = Stride.of(walk.segments().getFirst(), filter);
        for (int leg = 0; leg < strides.length; leg++) {
            idleFollowers.add(new ArrayList<>());
        }
        levels.add(new Level());
    }

    @Override
    public void open(Batch rows, int row, int start, int end) {
        filter.open(rows, row);
        restart(start, end, walk.hops().min(), walk.hops().max());
    }

    /// Starts on other bounds, for the row that the filter is at.
    void restart(int start, int end, int minLength, int maxLength) {
        while (depth > 0) {
            ascend();
        }
        target = end;
        beacon.moveTo(end);
        min = minLength;
        max = maxLength;
        deepest = 0;
        steps.truncate(0);
        current = steps.addRoot(start) - 1;
        levels.getFirst().firstUnfollowed = 0;
    }

    @Override
    public boolean next() {
        do {
            boolean complete = depth >= min && depth % strides.length == 0;
            while (complete && ++current < steps.size()) {
                if (target == ANY_NODE || steps.node(current) == target) {
                    return true;
                }
            }
        } while (nextSteps());
        return false;
    }

    @Override
    public int end() {
        return steps.node(current);
    }

    @Override
    public List<RelationshipRef> relationships() {
        return steps.trail(current);
    }

    /// Once the search has ended, whether a greater bound might find more. At the greatest length it meets only the
    /// trails that reach the end.
    boolean mayHaveLonger() {
        return deepest >= max - 1 || beacon.shortfall() != Beacon.NONE;
    }

    /// Moves on until the top level holds new steps, if there are any.
    private boolean nextSteps() {
        while (true) {
            Level level = levels.get(depth);
            if (depth < max && level.firstUnfollowed < steps.size()) {
                descend(level);
            } else if (level.follower != null) {
                if (refill(level, level.follower)) {
                    current = level.firstStep - 1;
                    deepest = Math.max(deepest, depth);
                    return true;
                }
            } else if (depth > 0) {
                ascend();
            } else {
                return false;
            }
        }
    }

    private void descend(Level parents) {
        int from = parents.firstUnfollowed;
        parents.firstUnfollowed = depth < NARROW_DEPTH ? steps.size() : from + 1;
        markFollowed(true);
        if (++depth == levels.size()) {
            levels.add(new Level());
        }
        List<Follower> idle = idleFollowers.get(lastLeg());
        Follower follower = idle.isEmpty() ? new Follower(strides[lastLeg()], steps) : idle.removeLast();
        follower.open(from, parents.firstUnfollowed, depth == max ? target : ANY_NODE);
        Level level = levels.get(depth);
        level.firstStep = steps.size();
        level.firstUnfollowed = steps.size();
        level.follower = follower;
    }

    private void ascend() {
        Level level = levels.get(depth);
        releaseFollower(level);
        depth--;
        steps.truncate(level.firstStep);
        markFollowed(false);
    }

    /// Replaces the steps of the top level, and returns whether it has any.
    private boolean refill(Level level, Follower follower) {
        steps.truncate(level.firstStep);
        level.firstUnfollowed = level.firstStep;
        while (steps.size() - level.firstStep < Column.BATCH_ROWS) {
            int count = follower.next();
            if (count == 0) {
                releaseFollower(level);
                break;
            }
            takeUnused(follower, count);
        }
        return steps.size() > level.firstStep;
    }

    private void takeUnused(Follower follower, int count) {
        beacon.earn(count);
        boolean wide = depth <= NARROW_DEPTH;
        if (wide && signatures.length < steps.size() + count) {
            signatures = Arrays.copyOf(signatures, 2 * (steps.size() + count));
        }
        for (int hop = 0; hop < count; hop++) {
            int relationship = follower.relationshipId(hop);
            int parent = follower.parent(hop);
            if (!isOnTrail(relationship, parent) && beacon.allows(follower.node(hop), max - depth)) {
                int step = follower.take(hop);
                if (wide) {
                    signatures[step] = signatures[parent] | 1L << relationship;
                }
            }
        }
    }

    private boolean isOnTrail(int relationship, int lastStep) {
        if (depth > NARROW_DEPTH) {
            return narrowTrail.contains(relationship);
        }
        if ((signatures[lastStep] & 1L << relationship) == 0) {
            return false;
        }
        for (int step = lastStep; step > 0; step = steps.parent(step)) {
            if (steps.relationshipId(step) == relationship) {
                return true;
            }
        }
        return false;
    }

    /// Adds to the set, or takes from it, the one step that is being followed from this depth. The first such step
    /// brings the steps that lead to it.
    private void markFollowed(boolean used) {
        if (depth < NARROW_DEPTH) {
            return;
        }
        int step = levels.get(depth).firstUnfollowed - 1;
        for (int left = depth == NARROW_DEPTH ? depth : 1; left > 0; left--, step = steps.parent(step)) {
            if (used) {
                narrowTrail.add(steps.relationshipId(step));
            } else {
                narrowTrail.remove(steps.relationshipId(step));
            }
        }
    }

    /// The leg that leads to the top level.
    private int lastLeg() {
        return (depth - 1) % strides.length;
    }

    private void releaseFollower(Level level) {
        if (level.follower != null) {
            idleFollowers.get(lastLeg()).add(level.follower);
            level.follower = null;
        }
    }
}
