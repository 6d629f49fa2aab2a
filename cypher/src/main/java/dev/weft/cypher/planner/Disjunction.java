package dev.weft.cypher.planner;

import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.plan.Chain;
import dev.weft.cypher.plan.Op;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/// Finds what an OR speaks of as a union, of the best way for each operand, where that is cheaper than testing it.
///
/// Each branch drops what an earlier operand is true of, so nothing is found twice and nothing has to be remembered.
final class Disjunction {
    /// An OR in an operand of another, or beside it, is split too.
    private static final int DEEPEST = 2;

    /// How many branches may be planned for one move.
    private static final int MOST_BRANCHES = 64;

    /// What it costs to start a branch on a row, where looking at a node costs 1.
    private static final double BRANCH = 10;

    /// Nothing says how often a subquery runs.
    private static final double SUBQUERY_ROWS = 100;

    private final Variable entity;
    private final Function<Clues, @Nullable Access> simple;
    private int branchesLeft = MOST_BRANCHES;

    private Disjunction(Variable entity, Function<Clues, @Nullable Access> simple) {
        this.entity = entity;
        this.simple = simple;
    }

    /// The cheapest of what `simple` gives, and of the unions of what it gives.
    static @Nullable Access orSimple(Variable entity, Clues clues, Function<Clues, @Nullable Access> simple) {
        return new Disjunction(entity, simple).best(clues, clues.planning().rewrites ? DEEPEST : 0);
    }

    /// Each of the branches finds `entity`.
    static Op unionOf(Variable entity, List<Chain> branches, Op.@Nullable ScanNodes wider) {
        return new Op.Union(branches, Collections.nCopies(branches.size(), List.of(entity)), List.of(entity), wider);
    }

    private @Nullable Access best(Clues clues, int depth) {
        Access best = simple.apply(clues);
        double rows = Math.max(clues.draft().rows, clues.planning().subqueryDepth > 0 ? SUBQUERY_ROWS : 1);
        double least = best == null ? Double.POSITIVE_INFINITY : best.cost(rows);
        for (Conditions.Condition condition : clues.open()) {
            if (depth > 0
                    && condition.predicate instanceof Expr.Or(List<Expr> operands)
                    && operands.size() <= branchesLeft
                    && isAboutEntity(condition, clues)) {
                double starts = rows * operands.size() * BRANCH;
                Access union = starts < least ? union(condition, operands, clues, depth) : null;
                if (union != null && starts + union.cost(rows) < least) {
                    best = union;
                    least = starts + union.cost(rows);
                }
            }
        }
        return best;
    }

    private boolean isAboutEntity(Conditions.Condition or, Clues clues) {
        return or.needs.contains(entity)
                && or.needs.stream().allMatch(each -> each.equals(entity) || clues.draft().bound.contains(each))
                && Planning.isDeterministic(or.predicate)
                && !Planning.contains(or.predicate, Expr.Subquery.class::isInstance);
    }

    private @Nullable Access union(Conditions.Condition or, List<Expr> operands, Clues clues, int depth) {
        branchesLeft -= operands.size();
        List<Chain> branches = new ArrayList<>();
        List<Conditions.Condition> solves = new ArrayList<>(clues.open());
        Op.ScanNodes wider = null;
        double setUp = 0;
        double perRow = 0;
        for (Expr operand : operands) {
            Conditions own = clues.conditions().within(operand);
            Access access = best(clues.assuming(or, own), depth - 1);
            if (access == null) {
                return null;
            }
            branches.add(branch(access, own, operands.subList(0, branches.size()), clues.draft().branch()));
            solves.retainAll(access.solves());
            wider = wider != null ? wider : widerThan(access, clues);
            setUp += access.setUp();
            // By itself, a scan would be shared by the threads.
            perRow += access.perRow() * (access.op() instanceof Op.ScanNodes ? 2 : 1);
        }
        if (wider == null) {
            solves.add(or);
        }
        return new Access(unionOf(entity, branches, wider), solves, setUp, perRow);
    }

    /// A range may turn out to be so wide that its label is scanned. If the pattern itself demands that label, the one
    /// scan can serve all the branches.
    private Op.@Nullable ScanNodes widerThan(Access branch, Clues clues) {
        String label =
                switch (branch.op()) {
                    case Op.ScanIndex scan -> scan.index().label();
                    case Op.Union union when union.wider() != null -> union.wider().label();
                    default -> null;
                };
        return Edges.labels(entity, clues.open()).stream().anyMatch(each -> each.equals(label))
                ? new Op.ScanNodes(entity, label)
                : null;
    }

    private static Chain branch(Access access, Conditions own, List<Expr> earlier, Draft draft) {
        List<Expr> tests = new ArrayList<>();
        for (Expr operand : earlier) {
            tests.add(new Expr.Call("NOT", List.of(new Expr.Coalesce(List.of(operand, new Expr.Literal(false))))));
        }
        own.all.stream().filter(each -> !access.solves().contains(each)).forEach(each -> tests.add(each.predicate));
        draft.addGrowing(access.op(), access.perRow());
        if (!tests.isEmpty()) {
            draft.add(new Op.Filter(tests));
        }
        return draft.finish();
    }
}
