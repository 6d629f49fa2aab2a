package dev.weft.cypher.planner;

import static java.util.Objects.requireNonNull;

import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Pattern;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.plan.Op;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/// One way to search for a pattern, built a move at a time. Each condition is tested as soon as it can be.
final class Search {
    record Move(double cost, Runnable action) {}

    private final Planning planning;
    private final Draft draft;
    private final Pattern pattern;
    private final Progress progress;
    private final Following following;
    private final List<Conditions.Condition> open;
    private final List<Pattern.Edge> unfollowed;
    private double cost;

    Search(Planning planning, Progress progress) {
        this.planning = planning;
        this.progress = progress;
        draft = progress.draft;
        pattern = progress.pattern;
        open = progress.open;
        unfollowed = progress.unfollowed;
        following = new Following(planning, progress);
        pattern.nodes().stream().filter(draft.bound::contains).forEach(node -> draft.add(new Op.RequireNode(node)));
        for (Pattern.Edge edge : pattern.edges()) {
            if (draft.bound.contains(edge.variable())) {
                following.resolve(edge);
            }
        }
        testConditions();
    }

    /// What its moves have cost so far.
    double cost() {
        return cost;
    }

    /// What it costs in all, once no move is left.
    double totalCost() {
        return cost + draft.rows * progress.leaves.size() * Estimates.LIST;
    }

    /// What can be done next, cheapest first. Nothing, once the pattern is complete.
    List<Move> moves() {
        List<Move> moves = new ArrayList<>();
        Clues clues = Clues.of(planning, progress);
        for (Pattern.Edge edge : unfollowed) {
            if (following.isPossible(edge) && !awaitsSeek(edge, clues)) {
                moves.add(following.move(edge));
            }
        }
        if (draft.onlyFollows && !moves.isEmpty()) {
            moves.sort(Comparator.comparingDouble(Move::cost));
            return moves;
        }
        for (Variable node : pattern.nodes()) {
            if (!draft.bound.contains(node) && !progress.hidden.contains(node) && !node.equals(draft.notSought)) {
                Access access = HashedNodes.insteadOf(NodeAccess.best(node, clues), node, clues);
                moves.add(new Move(access.cost(draft.rows), () -> find(node, access)));
            }
        }
        for (Pattern.Edge edge : unfollowed) {
            Access access = RelationshipAccess.best(edge, clues);
            if (access != null) {
                moves.add(new Move(access.cost(draft.rows), () -> find(edge, access)));
            }
        }
        if (planning.rewrites) {
            moves.sort(Comparator.comparingDouble(Move::cost));
        }
        return moves;
    }

    void make(Move move) {
        cost += move.cost();
        move.action().run();
        testConditions();
    }

    Draft finish() {
        if (!unfollowed.isEmpty()) {
            throw new WeftException(
                    ErrorCode.UNSUPPORTED,
                    "The conditions of a variable-length or shortest path depend on a path that can't be found before it. Move them to a WITH.");
        }
        planning.project(draft, pattern.paths());
        testConditions();
        Variable count =
                progress.leaves.isEmpty() ? null : Leaf.count(progress.leaves, progress.followed, draft, planning);
        if (progress.demand.weight() != null) {
            weigh(draft, progress.demand, count, planning);
        } else if (count != null) {
            draft.add(new Op.Filter(List.of(new Expr.Call(">", List.of(new Expr.Ref(count), new Expr.Literal(0L))))));
        }
        return draft;
    }

    /// Gives the rows the weight that `demand` asks for. Each stands for `count` matches, or else for one.
    static void weigh(Draft draft, Demand demand, @Nullable Variable count, Planning planning) {
        Variable weight = requireNonNull(demand.weight());
        draft.add(new Op.Weigh(draft.live(demand.needs()), count, weight));
        draft.bound.add(weight);
        planning.markPlain(List.of(weight));
    }

    /// A search that knows its far end can stop there, so an end that can be sought is found first.
    private boolean awaitsSeek(Pattern.Edge edge, Clues clues) {
        if (Edges.selection(edge) == Pattern.Selection.ALL || progress.hasBothEnds(edge)) {
            return false;
        }
        Variable far = draft.bound.contains(edge.from()) ? edge.to() : edge.from();
        return NodeAccess.best(far, clues.repeated()).isLookup();
    }

    private void find(Variable node, Access access) {
        open.removeAll(access.solves());
        draft.bound.add(node);
        draft.addGrowing(access.op(), access.perRow());
        progress.lookedUp.add(node);
    }

    private void find(Pattern.Edge edge, Access access) {
        open.removeAll(access.solves());
        draft.addGrowing(access.op(), access.perRow());
        following.resolve(edge);
    }

    private void testConditions() {
        List<Expr> predicates = progress.takeConditions(draft.bound);
        if (!predicates.isEmpty()) {
            cost += draft.rows;
            predicates.forEach(predicate -> draft.rows *= following.sizes.selectivity(predicate));
            draft.add(new Op.Filter(predicates));
        }
    }
}
