package dev.weft.cypher.planner;

import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Steps;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.plan.Op;

import java.util.List;
import java.util.Set;

/// Plans a MATCH so that the rows of a file that it drops are counted.
final class MatchWatching {
    private MatchWatching() {}

    static void plan(Planning planning, Draft draft, Step.Match match, Demand demand) {
        Set<Variable> given = Steps.mentioned(match);
        given.retainAll(draft.bound);
        // That EXISTS or COUNT finds nothing is an answer, not a loss.
        Variable origin = planning.subqueryDepth > 0 ? null : planning.lineage.lastOriginOf(given);
        if (origin == null) {
            PatternPlanner.plan(planning, draft, match.pattern(), demand);
            return;
        }
        Draft branch = draft.branch();
        Variable rowNumber = planning.newVariable();
        branch.bound.add(rowNumber);
        PatternPlanner.plan(planning, branch, match.pattern(), demand.numberedBy(rowNumber));
        List<String> names =
                match.pattern().nodes().stream()
                        .map(Variable::name)
                        .filter(name -> !name.startsWith("anon_"))
                        .distinct()
                        .toList();
        draft.bound.addAll(branch.bound);
        draft.rows = branch.rows;
        draft.addGrowing(new Op.WatchedMatch(branch.finish(), origin, names, rowNumber), 1);
    }
}
