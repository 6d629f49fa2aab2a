package dev.weft.cypher.planner;

import java.util.ArrayList;
import java.util.List;

/// Knows what the steps since the last barrier do, and so whether the next step may stream along with them.
final class Hazards {
    /// The steps from the first write on. They read the latest state, and so could see each other at work.
    private final List<Footprint> sinceFirstWrite = new ArrayList<>();

    private final boolean updatesInPlace;
    private boolean touchedGraph;

    /// With `updatesInPlace`, the view of the graph as it was does not hide updates, nor keep what they replace.
    Hazards(boolean updatesInPlace) {
        this.updatesInPlace = updatesInPlace;
    }

    /// A step that `endsCommands`, or updates in place, would show its writes to earlier steps that are still reading.
    boolean needsBarrier(Footprint next, boolean endsCommands) {
        boolean showsAtOnce = endsCommands || next.endsCommands() || (updatesInPlace && next.updates());
        return showsAtOnce ? touchedGraph : sinceFirstWrite.stream().anyMatch(next::conflictsWith);
    }

    void add(Footprint step) {
        touchedGraph |= step.touchesGraph();
        if (step.writes() || (hasWrites() && step.touchesGraph())) {
            sinceFirstWrite.add(step);
        }
    }

    boolean hasWrites() {
        return !sinceFirstWrite.isEmpty();
    }

    void clear() {
        sinceFirstWrite.clear();
        touchedGraph = false;
    }
}
