package dev.weft.cypher.bound;

import dev.weft.cypher.procedure.Procedure;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/// Questions about any [Step].
public final class Steps {
    private Steps() {}

    /// The expressions of the step itself, without those of the steps nested in a call or a union.
    public static List<Expr> expressions(Step step) {
        List<Expr> all = new ArrayList<>();
        switch (step) {
            case Step.Match match -> addPattern(match.pattern(), all);
            case Step.Filter filter -> all.add(filter.predicate());
            case Step.Project project -> project.assignments().forEach(assignment -> all.add(assignment.value()));
            case Step.Unwind unwind -> all.add(unwind.list());
            case Step.Aggregate aggregate -> aggregate.aggregations().forEach(each -> all.addAll(each.arguments()));
            case Step.Page(Expr skip, Expr limit) -> {
                if (skip != null) {
                    all.add(skip);
                }
                if (limit != null) {
                    all.add(limit);
                }
            }
            case Step.CallProcedure call -> all.addAll(call.arguments());
            case Step.LoadCsv load -> all.add(load.url());
            case Step.Create create -> {
                addElements(create.elements(), all);
                addChanges(create.settings(), all);
            }
            case Step.Merge merge -> {
                addPattern(merge.pattern(), all);
                addElements(merge.elements(), all);
                addChanges(merge.onCreate(), all);
                addChanges(merge.onMatch(), all);
            }
            case Step.Update update -> addChanges(update.changes(), all);
            case Step.Delete delete -> all.addAll(delete.targets());
            case Step.InTransactions batches -> all.add(batches.rows());
            case Step.Show show -> all.addAll(show.ids());
            case Step.Sort _, Step.Call _, Step.Union _ -> {}
        }
        return all;
    }

    /// Every variable that the step reads or binds, at any depth.
    public static Set<Variable> mentioned(Step step) {
        VariableUses uses = new VariableUses();
        uses.add(step);
        return uses.mentioned;
    }

    /// Whether the step changes the graph, at any depth.
    public static boolean writes(Step step) {
        return switch (step) {
            case Step.Create _, Step.Merge _, Step.Update _, Step.Delete _ -> true;
            case Step.Call call -> call.body().stream().anyMatch(Steps::writes);
            case Step.CallProcedure call -> call.procedure().mode() == Procedure.Mode.WRITE;
            case Step.InTransactions batches -> writes(batches.call());
            case Step.Union union ->
                    union.branches().stream().flatMap(branch -> branch.steps().stream()).anyMatch(Steps::writes);
            default -> false;
        };
    }

    /// Whether the step runs transactions of its own.
    public static boolean commits(Step step) {
        return step instanceof Step.InTransactions
                || (step instanceof Step.CallProcedure call && call.procedure().commits());
    }

    /// Whether what the step does with a row depends on the other rows.
    public static boolean relatesRows(Step step) {
        return step instanceof Step.Aggregate || step instanceof Step.Sort || step instanceof Step.Page;
    }

    private static void addPattern(Pattern pattern, List<Expr> all) {
        for (Pattern.Edge edge : pattern.edges()) {
            if (edge.hops() != null) {
                all.addAll(edge.hops().localExpressions());
                all.addAll(edge.hops().pathPredicates());
            }
        }
        pattern.paths().forEach(path -> all.add(path.value()));
        all.addAll(pattern.predicates());
    }

    private static void addElements(List<NewElement> elements, List<Expr> all) {
        for (NewElement element : elements) {
            all.addAll(element.names());
            all.add(element.properties());
        }
    }

    private static void addChanges(List<Change> changes, List<Expr> all) {
        for (Change change : changes) {
            all.add(change.target());
            switch (change) {
                case Change.SetProperty set -> Collections.addAll(all, set.key(), set.value());
                case Change.SetProperties set -> all.add(set.map());
                case Change.SetLabels set -> all.addAll(set.labels());
            }
        }
    }
}
