package dev.weft.cypher.planner;

import dev.weft.cypher.bound.Change;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Exprs;
import dev.weft.cypher.bound.NewElement;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Steps;
import dev.weft.cypher.bound.Variable;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;

/// Makes one step of a CREATE or a MERGE and the SET after it, so that a new entity's buffer is built once.
final class Fusion {
    private final Planning planning;
    private final UpdatePlanner updates;

    Fusion(Planning planning) {
        this.planning = planning;
        this.updates = new UpdatePlanner(planning);
    }

    /// Null if the two must stay apart.
    @Nullable Step fuse(Step first, Step second) {
        if (!(planning.rewrites && second instanceof Step.Update update)) {
            return null;
        }
        return switch (first) {
            case Step.Create create -> fuse(create, UpdatePlanner.asMaps(update.changes()));
            case Step.Merge merge -> fuse(merge, update.changes());
            default -> null;
        };
    }

    private @Nullable Step fuse(Step.Create create, List<Change> changes) {
        List<NewElement> elements = new ArrayList<>(create.elements());
        List<Variable> created = elements.stream().map(NewElement::variable).toList();
        Predicate<Expr> blind =
                expr ->
                        Collections.disjoint(created, Exprs.freeVariables(expr))
                                && !Planning.contains(expr, Expr.Subquery.class::isInstance);
        // A later element may read the properties of an earlier one, and must not see those that SET adds.
        if (elements.size() > 1 && !Steps.expressions(new Step.Create(elements)).stream().allMatch(blind)) {
            return null;
        }
        List<Expr> targets = elements.stream().<Expr>map(element -> new Expr.Ref(element.variable())).toList();
        List<Change> settings = new ArrayList<>(create.settings());
        for (Change change : changes) {
            int at = targets.indexOf(change.target());
            if (at < 0) {
                return null;
            } else if (UpdatePlanner.canPrecedeCreation(change, elements.get(at), blind)) {
                settings.add(change);
            } else if (change instanceof Change.SetProperties set
                    && blind.test(set.map())
                    && isBare(elements.get(at), settings)) {
                elements.set(at, elements.get(at).withProperties(set.map()));
            } else {
                return null;
            }
        }
        return new Step.Create(elements, settings);
    }

    /// The changes become the last of both ON CREATE and ON MATCH, if they can't affect the MERGE of a later row.
    private @Nullable Step fuse(Step.Merge merge, List<Change> changes) {
        Step.Merge fused =
                new Step.Merge(
                        merge.pattern(),
                        merge.elements(),
                        MergePlanner.concat(merge.onCreate(), changes),
                        MergePlanner.concat(merge.onMatch(), changes));
        Footprint actions = updates.footprint(MergePlanner.concat(merge.onCreate(), merge.onMatch()));
        MergeBatching batching = new MergeBatching(fused, planning);
        return batching.takesBatches()
                        && !batching.needsOrder()
                        && batching.suspectMaps().isEmpty()
                        && !actions.conflictsWith(updates.footprint(changes))
                ? fused
                : null;
    }

    private static boolean isBare(NewElement element, List<Change> settings) {
        Expr self = new Expr.Ref(element.variable());
        return element.properties() instanceof Expr.MapOf given
                && given.keys().isEmpty()
                && settings.stream()
                        .noneMatch(each -> each instanceof Change.SetProperties && each.target().equals(self));
    }
}
