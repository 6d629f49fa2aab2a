package dev.weft.cypher.planner;

import dev.weft.cypher.bound.Pattern;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.plan.Op;
import dev.weft.engine.schema.EntityKind;

import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Set;

/// Chooses a way to find an edge's relationships by their ids or through an index, without following it from one end.
final class RelationshipAccess {
    private RelationshipAccess() {}

    /// Null if there is none.
    static @Nullable Access best(Pattern.Edge edge, Clues clues) {
        return edge.hops() != null ? null : Disjunction.orSimple(edge.variable(), clues, each -> choose(edge, each));
    }

    private static @Nullable Access choose(Pattern.Edge edge, Clues clues) {
        List<Conditions.Equation> equations = clues.equations();
        Set<Variable> bound = clues.draft().bound;
        Estimates estimates = clues.planning().estimates;
        boolean atBoundNode = bound.contains(edge.from()) || bound.contains(edge.to());
        Lookup byId = Lookup.byId(edge.variable(), equations);
        if (byId != null && (byId.isByElementId() || !atBoundNode)) {
            Op seek = new Op.SeekRelationshipById(edge.variable(), byId.values().getFirst(), byId.isByElementId());
            // A bare id does not tell where the relationship is, which takes a pass over the nodes' lists.
            return new Access(
                    byId.around(seek), byId.solves(), byId.isByElementId() ? 0 : estimates.nodes(null), byId.count());
        }
        if (atBoundNode || edge.types().size() != 1) {
            return null;
        }
        IndexAccess index =
                IndexAccess.better(
                        IndexAccess.seek(edge.variable(), EntityKind.RELATIONSHIP, edge.types(), equations, estimates),
                        IndexAccess.range(edge.variable(), EntityKind.RELATIONSHIP, edge.types(), clues));
        return index == null ? null : new Access(index.op(), index.solves(), 0, index.entitiesPerRow());
    }
}
