package dev.weft.cypher.plan;

import dev.weft.cypher.bound.Pattern;
import dev.weft.cypher.bound.Variable;
import dev.weft.engine.schema.EntityKind;

import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Set;

/// A way to find an edge's relationships through an index, before either of its ends is known.
///
/// @param solves the conditions that the op makes true
record RelationshipAccess(Op op, List<Conditions.Condition> solves, double relationshipsPerRow) {
    /// Null if no index serves.
    ///
    /// @param equations those whose values can be computed by now
    static @Nullable RelationshipAccess best(
            Pattern.Edge edge, List<Conditions.Equation> equations, Set<Variable> bound, Estimates estimates) {
        if (edge.hops() != null
                || edge.types().size() != 1
                || bound.contains(edge.from())
                || bound.contains(edge.to())) {
            return null;
        }
        IndexAccess index =
                IndexAccess.better(
                        IndexAccess.seek(edge.variable(), EntityKind.RELATIONSHIP, edge.types(), equations, estimates),
                        IndexAccess.range(
                                edge.variable(), EntityKind.RELATIONSHIP, edge.types(), equations, estimates));
        return index == null ? null : new RelationshipAccess(index.op(), index.solves(), index.entitiesPerRow());
    }
}
