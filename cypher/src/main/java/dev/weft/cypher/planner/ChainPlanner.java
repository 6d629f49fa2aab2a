package dev.weft.cypher.planner;

import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Exprs;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Steps;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.plan.Chain;
import dev.weft.cypher.plan.Op;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.importer.source.FileFormat;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/// Plans one list of steps, in order.
final class ChainPlanner {
    private final Planning planning;
    private final Draft draft;

    /// What a subquery was given. It stays in scope even past an aggregation.
    private final Set<Variable> imported;

    private final Hazards hazards;

    /// Whether any step so far may have put a node or a relationship in a row, or may still be reading the graph.
    private boolean holdsGraph;

    /// Whether what was imported is the columns of many rows, which an aggregation drops like any others.
    private boolean importsRows;

    private boolean isOfStatement;

    ChainPlanner(Planning planning, Draft draft) {
        this(planning, draft, new Hazards(planning.updatesInPlace));
    }

    private ChainPlanner(Planning planning, Draft draft, Hazards hazards) {
        this.hazards = hazards;
        this.planning = planning;
        this.draft = draft;
        this.imported = Set.copyOf(draft.bound);
    }

    static Chain planStatement(Planning planning, List<Step> steps, List<Variable> outputs) {
        planning.onlyReads =
                steps.stream().noneMatch(step -> Steps.writes(step) || step instanceof Step.InTransactions);
        planning.writes.addAll(steps);
        ChainPlanner planner = new ChainPlanner(planning, new Draft(Set.of(), 1, true));
        planner.isOfStatement = true;
        return planner.plan(steps, outputs, !outputs.isEmpty());
    }

    /// A chain that starts from one empty row.
    static Chain planAlone(Planning planning, List<Step> steps, List<Variable> outputs) {
        return new ChainPlanner(planning, new Draft(Set.of(), 1, true)).plan(steps, outputs, !outputs.isEmpty());
    }

    /// With `settle`, every write is done before the first row comes out.
    private Chain plan(List<Step> written, List<Variable> outputs, boolean settle) {
        List<Step> steps =
                SubqueryHoisting.apply(LateReads.apply(MatchMerging.apply(written, planning), planning), planning);
        return plan(new Demands(steps, imported, null, planning), outputs, settle);
    }

    Chain plan(Demands demands, List<Variable> outputs, boolean settle) {
        List<Step> steps = demands.steps;
        steps.replaceAll(this::adaptToMode);
        Map<Variable, Integer> lastUse = new HashMap<>();
        Predicate<Variable> earlier = variable -> lastUse.containsKey(variable) || imported.contains(variable);
        for (int i = 0; i < steps.size(); i++) {
            for (Variable variable : planning.lineage.follow(steps.get(i), earlier, planning::newVariable)) {
                lastUse.put(variable, i);
            }
        }
        outputs.forEach(output -> lastUse.put(output, Integer.MAX_VALUE));

        for (int i = 0; i < steps.size(); i++) {
            int first = i;
            // A chain is fed one row at a time, so its first step needs no call of its own.
            Step step = i == 0 ? steps.get(i) : MergeBatching.isolate(steps.get(i), planning);
            for (Step fused;
                    i + 1 < steps.size() && (fused = new Fusion(planning).fuse(step, steps.get(i + 1))) != null;
                    i++) {
                step = fused;
            }
            int last = i;
            draft.carried = draft.live(variable -> lastUse.getOrDefault(variable, -1) >= first);
            Footprint footprint = Footprint.of(step, planning);
            if (first > 0 && Steps.commits(steps.get(first - 1))) {
                addBarrier();
            }
            if (needsBarrier(step, footprint)) {
                addBarrier();
            }
            hazards.add(footprint);
            double rows = draft.rows;
            Set<Variable> before = new HashSet<>(draft.bound);
            planning.precedesWrites =
                    isOfStatement && step instanceof Step.Match && !draft.writes() && !draft.has(Op::commits);
            add(step, demands, variable -> lastUse.getOrDefault(variable, -1) > last);
            planning.precedesWrites = false;
            holdsGraph |= footprint.touchesGraph();
            before.addAll(draft.bound);
            new SubqueryPlanner(planning, before, rows).plan(step);
        }
        draft.carried = draft.live(outputs::contains);
        if (settle && (hazards.hasWrites() || (!steps.isEmpty() && Steps.commits(steps.getLast())))) {
            addBarrier();
        }
        return draft.finish();
    }

    /// A writer in the analytical mode may run alone, so its batches can't have transactions of their own.
    private Step adaptToMode(Step step) {
        if (!planning.updatesInPlace || !(step instanceof Step.InTransactions batches)) {
            return step;
        }
        if (batches.onError() != Step.OnError.FAIL) {
            throw new WeftException(
                    ErrorCode.UNSUPPORTED,
                    "ON ERROR %s must undo a batch, which the analytical storage mode cannot. Run STORAGE MODE IN_MEMORY_TRANSACTIONAL first."
                            .formatted(batches.onError()));
        }
        return batches.call();
    }

    private boolean needsBarrier(Step step, Footprint footprint) {
        if (!planning.rewrites) {
            return footprint.writes() || hazards.hasWrites();
        }
        return switch (step) {
            // The steps before it read a snapshot that its transactions don't change.
            case Step.InTransactions _ -> false;
            case Step.Call call -> hazards.needsBarrier(footprint, footprint.writes() && !planning.runsInBatches(call));
            default -> hazards.needsBarrier(footprint, footprint.writes() && step instanceof Step.Union);
        };
    }

    private void addBarrier() {
        draft.add(new Op.Barrier(draft.carried));
        hazards.clear();
    }

    private void add(Step step, Demands demands, Predicate<Variable> neededLater) {
        switch (step) {
            case Step.Match match when match.optional() ->
                    draft.addGrowing(
                            PatternPlanner.planOptional(
                                    planning, draft, match.pattern(), demands.on(match).needing(neededLater)),
                            1);
            case Step.Match match -> MatchWatching.plan(planning, draft, match, demands.on(match).needing(neededLater));
            case Step.Filter filter -> {
                draft.rows *= planning.estimates.selectivity(filter.predicate());
                draft.add(new Op.Filter(List.of(filter.predicate())));
            }
            case Step.Project project -> planning.project(draft, project.assignments());
            case Step.Unwind unwind -> {
                planning.derive(unwind.target(), unwind.list());
                draft.bound.add(unwind.target());
                draft.addGrowing(new Op.Unwind(unwind), Estimates.ELEMENTS_IN_A_LIST);
            }
            case Step.LoadCsv load -> {
                Set<Variable> fields = new HashSet<>(Steps.mentioned(load));
                fields.removeAll(Exprs.freeVariables(load.url()));
                fields.add(planning.lineage.originOf(load));
                planning.markPlain(fields);
                if (load.syntax().format() == FileFormat.CSV) {
                    load.fields().forEach(field -> planning.markText(field.target()));
                }
                draft.bound.addAll(fields);
                draft.addGrowing(new Op.LoadCsv(load), Estimates.ROWS_IN_A_FILE);
            }
            case Step.Show show -> {
                draft.bound.addAll(show.columns().values());
                planning.markPlain(show.columns().values());
                draft.addGrowing(new Op.Show(show, planning.newVariable()), 1);
            }
            case Step.CallProcedure call -> {
                planning.derive(call);
                call.yields().forEach(each -> draft.bound.add(each.target()));
                draft.addGrowing(
                        new Op.CallProcedure(call), call.yields().isEmpty() ? 1 : Estimates.ELEMENTS_IN_A_LIST);
            }
            case Step.Aggregate aggregate -> addAggregate(aggregate);
            case Step.Sort sort -> draft.add(new Op.Sort(sort.keys(), draft.live(neededLater)));
            case Step.Page page -> {
                draft.add(new Op.Page(page, draft.writes(), Planning.isDeterministic(page)));
                if (planning.rewrites) {
                    draft.followIndexOrder(planning.estimates);
                }
            }
            case Step.Call call when planning.runsInBatches(call) -> addBatchCall(call);
            case Step.Call call -> addCall(call, neededLater);
            case Step.InTransactions batches -> addInTransactions(batches, neededLater);
            case Step.Union union -> addUnion(union);
            case Step.Create create -> {
                create.elements().forEach(element -> draft.bound.add(element.variable()));
                draft.add(new Op.Create(create.elements(), create.settings()));
            }
            case Step.Merge merge -> new MergePlanner(planning).add(merge, draft, neededLater);
            case Step.Update update ->
                    draft.add(new Op.Update(new UpdatePlanner(planning).deferrable(update.changes()), draft.carried));
            case Step.Delete delete -> draft.add(new Op.Delete(delete));
        }
    }

    private void addAggregate(Step.Aggregate aggregate) {
        if (planning.rewrites) {
            draft.keepExtreme(aggregate, planning);
        }
        draft.bound.retainAll(importsRows ? Set.of() : imported);
        draft.bound.addAll(aggregate.keys());
        for (Step.Aggregation aggregation : aggregate.aggregations()) {
            planning.derive(aggregation.target(), new Expr.ListOf(aggregation.arguments()));
            draft.bound.add(aggregation.target());
        }
        draft.rows =
                aggregate.keys().isEmpty()
                        ? 1
                        : Math.max(1, draft.rows / (aggregate.aggregations().isEmpty() ? 2 : 10));
        if (planning.rewrites && draft.countAtOnce(aggregate)) {
            return;
        }
        draft.add(aggregate.aggregations().isEmpty() ? new Op.Distinct(aggregate.keys()) : new Op.Aggregate(aggregate));
    }

    private void addCall(Step.Call call, Predicate<Variable> neededLater) {
        List<Variable> returned =
                call.returned().stream()
                        .filter(neededLater)
                        .filter(variable -> !draft.bound.contains(variable))
                        .toList();
        boolean unit = call.returned().isEmpty();
        Op op =
                ConstantCall.is(call, draft, planning)
                        ? ConstantCall.plan(call, returned, planning)
                        : new Op.Call(
                                planInner(draft.bound, call.body(), call.returned(), !unit),
                                returned,
                                unit,
                                call.optional());
        draft.bound.addAll(call.returned());
        draft.addGrowing(op, 1);
    }

    /// Its steps don't conflict, and one thread runs them, so they need no barrier in either storage mode.
    private void addBatchCall(Step.Call call) {
        Chain body =
                new ChainPlanner(planning, draft.branch(), new Hazards(false))
                        .plan(call.body(), call.returned(), false);
        draft.bound.addAll(call.returned());
        draft.addGrowing(new Op.BatchCall(body, call.returned().isEmpty()), 1);
    }

    private void addInTransactions(Step.InTransactions step, Predicate<Variable> neededLater) {
        List<Variable> carried = draft.carried;
        List<Variable> passed = draft.live(neededLater);
        List<Variable> returned =
                step.call().returned().stream().filter(neededLater).filter(each -> !passed.contains(each)).toList();
        ChainPlanner inner = new ChainPlanner(planning, new Draft(draft.bound, draft.rows, false));
        inner.importsRows = step.wholeBatch();
        List<Step> body = step.wholeBatch() ? step.call().body() : List.of(step.call());
        Chain batch = inner.plan(body, Stream.concat(passed.stream(), returned.stream()).toList(), false);
        boolean holdsNothing = !holdsGraph && returned.stream().map(Expr.Ref::new).allMatch(planning::isPlain);
        draft.bound.addAll(returned);
        if (step.status() != null) {
            draft.bound.add(step.status());
            planning.markPlain(List.of(step.status()));
        }
        draft.addGrowing(new Op.InTransactions(step, batch, carried, passed, returned, holdsNothing), 1);
    }

    private void addUnion(Step.Union union) {
        List<Chain> branches =
                union.branches().stream()
                        .map(branch -> planInner(draft.bound, branch.steps(), branch.outputs(), true))
                        .toList();
        List<List<Variable>> outputs = union.branches().stream().map(Step.Branch::outputs).toList();
        draft.bound.addAll(union.targets());
        draft.addGrowing(new Op.Union(branches, outputs, union.targets(), null), branches.size());
    }

    private Chain planInner(Set<Variable> bound, List<Step> steps, List<Variable> outputs, boolean settle) {
        return new ChainPlanner(planning, new Draft(bound, draft.rows, draft.once && bound.isEmpty()))
                .plan(steps, outputs, settle);
    }
}
