package dev.weft.cypher.path;

import dev.weft.engine.value.RelationshipRef;

import org.agrona.collections.IntArrayList;

import java.util.Arrays;
import java.util.List;

/// The ties between the steps of a tree, and a cursor over the routes that they give from the root to one step.
///
/// A tie is another step that gets to the same place as well. Only the first step to a place is followed, so there can
/// be exponentially more routes than steps.
final class Routes {
    private final StepTree steps;
    private final boolean mayCycle;

    /// For each step, the next in its chain of ties.
    private final IntArrayList ties = new IntArrayList();

    /// The current route, from its last step back.
    private final IntArrayList route = new IntArrayList();

    private int last;
    private boolean started;

    /// @param mayCycle a tie may come from a later step, so routes that meet a node twice must be left out
    Routes(StepTree steps, boolean mayCycle) {
        this.steps = steps;
        this.mayCycle = mayCycle;
    }

    void clear() {
        ties.clear();
    }

    /// `tie` must be the newest step.
    void tie(int first, int tie) {
        while (ties.size() < tie) {
            ties.addInt(StepTree.NONE);
        }
        ties.addInt(ties.getInt(first));
        ties.setInt(first, tie);
    }

    void open(int step) {
        route.clear();
        last = step;
        started = false;
    }

    void rewind() {
        open(last);
    }

    /// Moves to the next route, as an odometer does.
    boolean next() {
        if (!started) {
            started = true;
            if ((ties.isEmpty() && !mayCycle) || complete(last)) {
                return true;
            }
        }
        while (!route.isEmpty()) {
            int step = route.popInt();
            int tie = step < ties.size() ? ties.getInt(step) : StepTree.NONE;
            if (tie != StepTree.NONE && complete(tie)) {
                return true;
            }
        }
        return false;
    }

    /// The relationships of the current route, from the root. Where there are no ties, it is not even spelled out.
    List<RelationshipRef> current() {
        if (route.isEmpty()) {
            return steps.trail(last);
        }
        RelationshipRef[] relationships = new RelationshipRef[route.size()];
        for (int i = 0; i < relationships.length; i++) {
            relationships[i] = steps.relationship(route.getInt(route.size() - 1 - i));
        }
        return Arrays.asList(relationships);
    }

    private boolean complete(int from) {
        for (int step = from; steps.parent(step) != StepTree.NONE; step = steps.parent(step)) {
            boolean repeats = mayCycle && visits(steps.node(steps.parent(step)));
            route.addInt(step);
            if (repeats) {
                return false;
            }
        }
        return true;
    }

    private boolean visits(int node) {
        for (int i = 0; i < route.size(); i++) {
            if (steps.node(steps.parent(route.getInt(i))) == node) {
                return true;
            }
        }
        return steps.node(last) == node;
    }
}
