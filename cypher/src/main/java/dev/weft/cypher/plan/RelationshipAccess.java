package dev.weft.cypher.plan;

import dev.weft.cypher.bound.Pattern;
import dev.weft.cypher.bound.Variable;
import dev.weft.engine.schema.EntityKind;

import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Set;

/// A way to find an edge's relationships by their ids or through an index, without following it from one end.
///
/// @param solves the conditions that the op makes true
/// @param setUp what it costs once
record RelationshipAccess(Op op, List<Conditions.Condition> solves, double setUp, double relationshipsPerRow) {
    /// Null if there is none.
    ///
    /// @param equations those whose values can be computed by now
    static @Nullable RelationshipAccess best(
            Pattern.Edge edge, List<Conditions.Equation> equations, Set<Variable> bound, Estimates estimates) {
        if (edge.hops() != null) {
            return null;
        }
        boolean atBoundNode = bound.contains(edge.from()) || bound.contains(edge.to());
        Lookup byId = Lookup.byId(edge.variable(), equations);
        if (byId != null && (byId.isByElementId() || !atBoundNode)) {
            Op seek = new Op.SeekRelationshipById(edge.variable(), byId.values().getFirst(), byId.isByElementId());
            // A bare id does not tell where the relationship is, which takes a pass over the nodes' lists.
            return new RelationshipAccess(
                    byId.around(seek), byId.solves(), byId.isByElementId() ? 0 : estimates.nodes(null), byId.count());
        }
        if (atBoundNode || edge.types().size() != 1) {
            return null;
        }
        IndexAccess index =
                IndexAccess.better(
                        IndexAccess.seek(edge.variable(), EntityKind.RELATIONSHIP, edge.types(), equations, estimates),
                        IndexAccess.range(
                                edge.variable(), EntityKind.RELATIONSHIP, edge.types(), equations, estimates));
        return index == null ? null : new RelationshipAccess(index.op(), index.solves(), 0, index.entitiesPerRow());
    }
}
