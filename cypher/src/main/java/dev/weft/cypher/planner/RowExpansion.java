package dev.weft.cypher.planner;

import static java.util.Objects.requireNonNull;

import dev.weft.cypher.bound.Change;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Statement;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Steps;
import dev.weft.cypher.bound.Variable;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Spells `SET n = row` and `SET n += row` out, once the file's header is known, as if the query had named each column.
///
/// The row then never becomes a map, and the planner knows which keys are written.
public final class RowExpansion {
    private final Expr row;
    private final Expr.MapOf entries;

    private RowExpansion(Variable row, Expr.MapOf entries) {
        this.row = new Expr.Ref(row);
        this.entries = entries;
    }

    /// The load at the start of the query, if knowing its header would change anything.
    public static Step.@Nullable LoadCsv candidate(Statement.Query query) {
        List<Step> steps = query.steps();
        if (steps.isEmpty()
                || !(steps.getFirst() instanceof Step.LoadCsv load)
                || load.row() == null
                || !load.syntax().header()) {
            return null;
        }
        return new RowExpansion(load.row(), new Expr.MapOf(List.of(), List.of())).rewrite(steps).equals(steps)
                ? null
                : load;
    }

    /// The query must have a [#candidate].
    public static Statement.Query expand(Statement.Query query, List<String> header) {
        Step.LoadCsv load = (Step.LoadCsv) query.steps().getFirst();
        Variable row = requireNonNull(load.row());
        List<Step.CsvField> fields = new ArrayList<>(load.fields());
        Map<String, Variable> named = new HashMap<>();
        fields.forEach(field -> named.put(requireNonNull(field.name()), field.target()));
        int slots = query.slots();
        List<Expr> values = new ArrayList<>();
        for (String name : header) {
            Variable field = named.get(name);
            if (field == null) {
                field = new Variable(slots++, row.name() + "." + name);
                fields.add(new Step.CsvField(field, name, 0));
            }
            values.add(new Expr.Ref(field));
        }

        List<Step> steps = new RowExpansion(row, new Expr.MapOf(header, values)).rewrite(query.steps());
        boolean stillUsed =
                steps.stream().skip(1).anyMatch(step -> Steps.mentioned(step).contains(row))
                        || query.columns().stream().anyMatch(column -> column.variable().equals(row));
        steps.set(
                0,
                new Step.LoadCsv(
                        load.url(), load.syntax(), stillUsed ? row : null, fields, load.lineNumber(), load.file()));
        return new Statement.Query(steps, query.columns(), slots, query.parameters());
    }

    /// Stops at an aggregation, which would keep the row but not its fields.
    private List<Step> rewrite(List<Step> steps) {
        List<Step> rewritten = new ArrayList<>(steps);
        for (int i = 0; i < steps.size() && !(steps.get(i) instanceof Step.Aggregate); i++) {
            rewritten.set(i, rewrite(steps.get(i)));
        }
        return rewritten;
    }

    private Step rewrite(Step step) {
        return switch (step) {
            case Step.Update update -> new Step.Update(spellOut(update.changes()));
            case Step.Merge merge ->
                    new Step.Merge(
                            merge.pattern(), merge.elements(), spellOut(merge.onCreate()), spellOut(merge.onMatch()));
            case Step.Call call -> new Step.Call(rewrite(call.body()), call.returned(), call.optional());
            case Step.InTransactions batches ->
                    new Step.InTransactions(
                            (Step.Call) rewrite(batches.call()),
                            batches.rows(),
                            batches.onError(),
                            batches.status(),
                            batches.wholeBatch());
            default -> step;
        };
    }

    private List<Change> spellOut(List<Change> changes) {
        return changes.stream()
                .map(
                        change ->
                                change instanceof Change.SetProperties set && set.map().equals(row)
                                        ? new Change.SetProperties(set.target(), entries, set.replace())
                                        : change)
                .toList();
    }
}
