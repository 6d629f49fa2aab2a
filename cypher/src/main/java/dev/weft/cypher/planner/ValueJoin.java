package dev.weft.cypher.planner;

import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Exprs;
import dev.weft.cypher.bound.Pattern;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.function.entity.GraphFunctions;
import dev.weft.cypher.plan.Op;
import dev.weft.cypher.plan.Relation;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/// Plans a pattern as a join, where one part of it is tied to the others, or to earlier rows, only by equal values.
/// That part is searched for once, and hashed. So is a node that is tied to nothing, if a scan would test it again for
/// each row.
///
/// Its rows are kept for the whole statement, so one that writes has it only before its first write, or if its writes
/// spare the pattern. That is only for relationships: nodes have a table that follows the writes.
final class ValueJoin {
    /// A table that fits in the cache is cheap to fill. A larger one costs what a statement's own index does.
    private static final double ROWS_IN_CACHE = 50_000;

    /// The rest of a pattern is planned anew for each part tried, so of more parts than this only one is.
    private static final int MOST_TRIED = 3;

    private final Planning planning;
    private final Pattern pattern;
    private final Conditions conditions;
    private final Set<Variable> outer;

    /// The variables of the part that is hashed.
    private final Set<Variable> part;

    private final List<Conditions.Equation> ties;
    private final Draft draft;
    private double cost;

    private ValueJoin(Planning planning, Draft before, Pattern pattern, Conditions conditions, Set<Variable> part) {
        this.planning = planning;
        this.pattern = pattern;
        this.conditions = conditions;
        this.outer = before.bound;
        this.part = part;
        this.draft = before.branch();
        this.ties = conditions.equations.stream().filter(this::isTie).toList();
    }

    /// The cheapest way to go on from `before`: by a join, or else as `searched` does.
    static Choice choose(Planning planning, Draft before, Pattern pattern, Demand demand, Choice searched) {
        Choice best = searched;
        if (!planning.rewrites
                || !(planning.onlyReads || (!before.once && !pattern.edges().isEmpty()))
                || testsPath(pattern)
                || pattern.edges().stream().anyMatch(edge -> edge.hops() != null)
                || !pattern.predicates().stream().allMatch(Planning::isDeterministic)) {
            return best;
        }
        List<Set<Variable>> parts = parts(pattern);
        if (parts.size() == 1 && before.bound.isEmpty() && before.once) {
            return best;
        }
        Conditions conditions = new Conditions(pattern, before.bound);
        List<ValueJoin> joins =
                parts.stream()
                        .filter(part -> Collections.disjoint(part, before.bound))
                        .map(part -> new ValueJoin(planning, before, pattern, conditions, part))
                        .filter(join -> planning.onlyReads || join.looksUpRelationships(searched))
                        .filter(join -> !join.ties.isEmpty() || (!demand.stopsEarly() && join.isSievedBy(searched)))
                        .toList();
        if (joins.size() > MOST_TRIED) {
            joins = joins.reversed().stream().filter(join -> join.isScannedBy(searched)).limit(1).toList();
        }
        for (ValueJoin join : joins) {
            join.plan(demand);
            // Nothing says how often a subquery runs, so a scan that may be repeated loses to any join.
            boolean rescans = !before.once && !join.ties.isEmpty() && join.isScannedBy(best);
            best = (rescans || join.cost < best.cost) ? new Choice(join.draft, join.cost) : best;
        }
        return best;
    }

    private static boolean testsPath(Pattern pattern) {
        Set<Variable> tested = Exprs.freeVariables(new Expr.And(pattern.predicates()));
        return pattern.paths().stream().anyMatch(path -> tested.contains(path.target()));
    }

    /// A branch that finds a pattern.
    record Choice(Draft draft, double cost) {}

    /// The variables of each piece of the pattern that edges hold together.
    private static List<Set<Variable>> parts(Pattern pattern) {
        List<Set<Variable>> parts = new ArrayList<>(pattern.nodes().stream().map(Set::of).toList());
        for (Pattern.Edge edge : pattern.edges()) {
            Set<Variable> merged = new HashSet<>(Edges.variables(edge));
            Predicate<Set<Variable>> touched = other -> !Collections.disjoint(other, Edges.variables(edge));
            parts.stream().filter(touched).forEach(merged::addAll);
            parts.removeIf(touched);
            parts.add(merged);
        }
        return parts;
    }

    private boolean looksUpRelationships(Choice searched) {
        return !ties.isEmpty()
                && isScannedBy(searched)
                && ties.stream().allMatch(tie -> Collections.disjoint(conditions.needs(tie.subject()), pattern.nodes()))
                && (planning.precedesWrites || planning.writes.spare(pattern));
    }

    private boolean isScannedBy(Choice choice) {
        return choice.draft.has(op -> op instanceof Op.ScanNodes scan && part.contains(scan.node()));
    }

    /// Whether the part is one node, of which a scan that is run for many rows keeps only some.
    private boolean isSievedBy(Choice choice) {
        Variable node = part.iterator().next();
        return part.size() == 1
                && (draft.rows >= 2 || pattern.nodes().size() > 1)
                && (isScannedBy(choice)
                        || choice.draft.has(op -> op instanceof Op.ScanIndex scan && scan.entity().equals(node)))
                && conditions.all.stream()
                        .anyMatch(each -> isOfPart(each.predicate) && Edges.label(node, each) == null);
    }

    private boolean isTie(Conditions.Equation equation) {
        return equation.relation() == Relation.EQUALS
                && isOfPart(equation.subject())
                && Collections.disjoint(equation.valueNeeds(), part)
                && (!equation.valueNeeds().isEmpty() || readsOuter(equation.value()));
    }

    /// Whether it reads the hashed part, and nothing else.
    private boolean isOfPart(Expr expr) {
        Set<Variable> needs = conditions.needs(expr);
        return !needs.isEmpty() && part.containsAll(needs) && !readsOuter(expr);
    }

    private boolean readsOuter(Expr expr) {
        return !Collections.disjoint(Exprs.freeVariables(expr), outer);
    }

    private void plan(Demand demand) {
        List<Expr> within = new ArrayList<>();
        List<Expr> without = new ArrayList<>();
        List<Expr> across = new ArrayList<>();
        for (Conditions.Condition condition : conditions.all) {
            if (ties.stream().noneMatch(tie -> tie.condition().equals(condition))) {
                boolean apart = Collections.disjoint(condition.needs, part);
                (apart ? without : isOfPart(condition.predicate) ? within : across).add(condition.predicate);
            }
        }
        Pattern hashed = side(true, within);
        Pattern probing = side(false, without);
        for (Pattern.Edge edge : hashed.edges()) {
            probing.edges().stream()
                    .filter(other -> Edges.mayShare(edge, other))
                    .forEach(other -> across.add(Edges.differ(edge, other, planning)));
        }
        Predicate<Variable> needed =
                demand.needs()
                        .or(Exprs.freeVariables(new Expr.And(across))::contains)
                        .or(_ -> !pattern.paths().isEmpty());

        Draft build = new Draft(Set.of(), 1, true);
        // It is too late for a table of nodes once the statement has begun to write.
        build.onlyFollows = !planning.onlyReads;
        cost =
                PatternPlanner.plan(planning, build, hashed, Demand.ALL)
                        + PatternPlanner.plan(planning, draft, probing, Demand.ALL);
        cost += build.rows * (build.rows < ROWS_IN_CACHE ? 1 : Estimates.HASHING) + draft.rows;

        boolean mayBeDeleted = planning.writes.deletes() && !planning.precedesWrites;
        List<Variable> returned = Conditions.variablesOf(hashed).stream().filter(needed.or(_ -> mayBeDeleted)).toList();
        draft.bound.addAll(returned);
        draft.addGrowing(join(planning, build, ties, returned), ties.isEmpty() ? build.rows : 1);
        cost += ties.isEmpty() ? draft.rows : 0;
        if (mayBeDeleted) {
            draft.add(new Op.Filter(returned.stream().map(ValueJoin::exists).toList()));
        }
        if (!across.isEmpty()) {
            cost += draft.rows;
            draft.add(new Op.Filter(across));
        }
        planning.project(draft, pattern.paths());
        if (demand.weight() != null) {
            Search.weigh(draft, demand, null, planning);
        }
    }

    /// The op that finds the rows of `build` whose subjects equal the values of the `ties`. With no ties, it finds all.
    ///
    /// A key that doesn't equal itself has a null or a NaN in it. For all others, being equivalent is being equal.
    static Op join(Planning planning, Draft build, List<Conditions.Equation> ties, List<Variable> returned) {
        List<Step.Assignment> keys =
                sides(ties, Conditions.Equation::subject).stream()
                        .map(key -> new Step.Assignment(planning.newVariable(), key))
                        .toList();
        planning.project(build, keys);
        build.add(
                new Op.Filter(
                        keys.stream()
                                .<Expr>map(
                                        key -> new Expr.Call("=", Collections.nCopies(2, new Expr.Ref(key.target()))))
                                .toList()));
        return new Op.HashJoin(
                build.finish(),
                keys.stream().map(Step.Assignment::target).toList(),
                sides(ties, Conditions.Equation::value),
                returned);
    }

    private static Expr exists(Variable entity) {
        return new Expr.Call(GraphFunctions.EXISTS, List.of(new Expr.Ref(entity)));
    }

    private static List<Expr> sides(List<Conditions.Equation> ties, Function<Conditions.Equation, Expr> side) {
        return ties.isEmpty() ? List.of(ConstantCall.SAME_KEY) : ties.stream().map(side).toList();
    }

    private Pattern side(boolean hashed, List<Expr> predicates) {
        return new Pattern(
                pattern.nodes().stream().filter(node -> part.contains(node) == hashed).toList(),
                pattern.edges().stream().filter(edge -> part.contains(edge.variable()) == hashed).toList(),
                List.of(),
                predicates);
    }
}
