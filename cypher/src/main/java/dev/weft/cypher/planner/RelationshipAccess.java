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
    /// In relationships followed. It is high, since one key may be far more common than most.
    private static final double SEEK_FROM_A_NODE = 64;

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
        if (edge.types().size() != 1) {
            return null;
        }
        IndexAccess seek =
                IndexAccess.seek(edge.variable(), EntityKind.RELATIONSHIP, edge.types(), equations, estimates);
        if (atBoundNode) {
            // The statistics say nothing of what the statement is yet to create.
            return seek == null || clues.planning().writes.addTo(clues.pattern())
                    ? null
                    : new Access(
                            seek.op(), seek.solves(), clues.draft().rows * SEEK_FROM_A_NODE, seek.entitiesPerRow());
        }
        IndexAccess index =
                IndexAccess.better(
                        seek, IndexAccess.range(edge.variable(), EntityKind.RELATIONSHIP, edge.types(), clues));
        return index == null ? null : new Access(index.op(), index.solves(), 0, index.entitiesPerRow());
    }
}
