package dev.weft.cypher.planner;

import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.NewElement;
import dev.weft.cypher.bound.Pattern;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.plan.Op;
import dev.weft.engine.graph.Statistics;
import dev.weft.engine.schema.EntityKind;

import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Set;

/// The ways to search for the pattern of a MERGE. The statistics say nothing of the nodes that are yet to be made,
/// whose keys may be far from unique. So a path may get two, for each batch to choose from.
record MergeSearches(Op.OptionalMatch match, Op.@Nullable OptionalMatch detour) {
    /// With so many entries, an index is taken to show what later ones will be like.
    private static final int TELLING_ENTRIES = 1024;

    /// Binds the pattern's variables in `draft`.
    static MergeSearches plan(Step.Merge merge, Pattern pattern, Draft draft, Planning planning) {
        List<NewElement> nodes = merge.elements().stream().filter(NewElement.NewNode.class::isInstance).toList();
        long keyed = nodes.stream().filter(node -> !((Expr.MapOf) node.properties()).keys().isEmpty()).count();
        boolean startsInRow = nodes.size() < pattern.nodes().size();
        MergeSearches two = null;
        if (planning.rewrites && startsInRow && keyed > 0) {
            two =
                    new MergeSearches(
                            following(pattern, null, draft, planning), cheapest(pattern, draft.branch(), planning));
        } else if (planning.rewrites && keyed > 1 && !draft.once) {
            two = fromEitherKey(pattern, draft, planning);
        }
        if (two == null) {
            return new MergeSearches(cheapest(pattern, draft, planning), null);
        }
        draft.bound.addAll(two.match.returned());
        return two;
    }

    /// Null unless two nodes can be sought, and the keys of the likelier one may turn out to be common.
    private static @Nullable MergeSearches fromEitherKey(Pattern pattern, Draft draft, Planning planning) {
        Op.OptionalMatch first = following(pattern, null, draft, planning);
        Op.SeekNodes seek = first.firstSeek();
        if (seek == null || isKnown(seek, planning.estimates)) {
            return null;
        }
        Op.OptionalMatch second = following(pattern, seek.node(), draft, planning);
        return second.firstSeek() == null ? null : new MergeSearches(first, second);
    }

    private static boolean isKnown(Op.SeekNodes seek, Estimates estimates) {
        List<String> labels = seek.label() == null ? List.of() : List.of(seek.label());
        Statistics.IndexEstimate index = estimates.bestIndex(EntityKind.NODE, labels, Set.copyOf(seek.keys()));
        return index != null && (index.unique() || index.entries() >= TELLING_ENTRIES);
    }

    /// A search that looks a node up only if it has no edge to follow.
    private static Op.OptionalMatch following(
            Pattern pattern, @Nullable Variable notSought, Draft draft, Planning planning) {
        Draft branch = draft.branch();
        branch.onlyFollows = true;
        branch.notSought = notSought;
        return cheapest(pattern, branch, planning);
    }

    private static Op.OptionalMatch cheapest(Pattern pattern, Draft draft, Planning planning) {
        return PatternPlanner.planOptional(planning, draft, pattern, Demand.ALL);
    }
}
