package dev.weft.cypher.path;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.bound.Pattern;
import dev.weft.cypher.bound.Step;
import dev.weft.engine.value.RelationshipRef;
import dev.weft.engine.work.Cancellation;

import java.util.List;

/// Finds the shortest of the paths that satisfy a condition on the path as a whole.
///
/// It tries the shortest paths of all. If none passes, it tries the trails of each greater length in turn, which can
/// take exponential time.
final class ConditionalSearch implements PathSearch {
    private final Walk walk;
    private final Cancellation cancellation;

    private final BidirectionalSearch shortest;
    private final Trails trails;
    private final PathCondition condition;

    private PathSearch candidates;
    private int start;
    private int end;
    private int length;
    private boolean found;

    ConditionalSearch(Walk walk, HopFilter filter, List<Step.Assignment> paths) {
        this.walk = walk;
        cancellation = filter.context.cancellation();
        shortest = new BidirectionalSearch(walk, filter, true);
        trails = new Trails(walk, filter);
        condition = new PathCondition(walk, filter, paths);
        candidates = shortest;
    }

    @Override
    public void open(Batch rows, int row, int newStart, int newEnd) {
        start = newStart;
        end = newEnd;
        shortest.open(rows, row, start, end);
        candidates = shortest;
        length = shortest.length();
        found = false;
    }

    @Override
    public boolean next() {
        if (found && walk.hops().selection() == Pattern.Selection.ANY_SHORTEST) {
            return false;
        }
        while (!nextThatPasses()) {
            if (found || !mayBeLonger()) {
                return false;
            }
            length++;
            trails.restart(start, end, length, length);
            candidates = trails;
        }
        found = true;
        return true;
    }

    @Override
    public int end() {
        return end;
    }

    @Override
    public List<RelationshipRef> relationships() {
        return candidates.relationships();
    }

    private boolean nextThatPasses() {
        while (candidates.next()) {
            cancellation.check();
            if (condition.holdsFor(candidates)) {
                return true;
            }
        }
        return false;
    }

    private boolean mayBeLonger() {
        return length < walk.hops().max() && (candidates == shortest ? shortest.isConnected() : trails.mayHaveLonger());
    }
}
