package dev.weft.cypher.planner;

import dev.weft.cypher.bound.Pattern;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Steps;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;

/// All that a statement writes, at any depth. What it leaves alone can be hashed once, or judged by statistics.
final class StatementWrites {
    private final Planning planning;

    /// The deletions are not among them.
    private final List<Step> writes = new ArrayList<>();

    private boolean deletes;

    StatementWrites(Planning planning) {
        this.planning = planning;
    }

    void addAll(List<Step> steps) {
        for (Step step : steps) {
            switch (step) {
                case Step.Call call -> addAll(call.body());
                case Step.InTransactions batches -> addAll(batches.call().body());
                case Step.Union union -> union.branches().forEach(branch -> addAll(branch.steps()));
                case Step.Delete _ -> deletes = true;
                default -> {
                    if (Steps.writes(step)) {
                        writes.add(step);
                    }
                }
            }
        }
    }

    boolean deletes() {
        return deletes;
    }

    /// Whether the matches of a pattern stay the same throughout, but for those that lose an element to a deletion.
    boolean spare(Pattern pattern) {
        return !anyWrite(Footprint::affects, pattern) && !(deletes && footprintOf(pattern).searches());
    }

    /// Whether they may create an element of a pattern.
    boolean addTo(Pattern pattern) {
        return anyWrite(Footprint::createsWhatIsSoughtBy, pattern);
    }

    private boolean anyWrite(BiPredicate<Footprint, Footprint> test, Pattern pattern) {
        Footprint search = footprintOf(pattern);
        return writes.stream().anyMatch(write -> test.test(Footprint.of(write, planning), search));
    }

    private Footprint footprintOf(Pattern pattern) {
        return Footprint.of(new Step.Match(pattern, false), planning);
    }
}
