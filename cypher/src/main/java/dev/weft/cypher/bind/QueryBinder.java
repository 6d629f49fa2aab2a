package dev.weft.cypher.bind;

import static java.util.Objects.requireNonNull;

import dev.weft.cypher.ast.Clause;
import dev.weft.cypher.ast.Expression;
import dev.weft.cypher.ast.Name;
import dev.weft.cypher.ast.Query;
import dev.weft.cypher.ast.Span;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Steps;
import dev.weft.cypher.bound.Variable;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/// Binds a query's clauses in order, joins the branches of a UNION, and binds `CALL {…}`.
final class QueryBinder {
    /// A bound query, with what it returns in order. There are no columns if there is no RETURN.
    record Result(List<Step> steps, Map<String, Symbol> columns) {}

    private final Block block = new Block();
    private final boolean needsAliases;
    private Scope scope;
    private boolean hasWritten;
    private boolean onlyOneAndReturn;

    private QueryBinder(Scope scope, boolean needsAliases) {
        this.scope = scope;
        this.needsAliases = needsAliases;
    }

    /// For a statement, or a subquery expression. Each branch sees the names of `outer`.
    static Result statement(Query query, Scope outer) {
        return union(
                query,
                outer.binding,
                clauses -> {
                    Scope scope = outer.nested();
                    scope.enclosed |= outer.readOnly || query.branches().size() > 1;
                    return new QueryBinder(scope, false).bind(clauses);
                });
    }

    /// For a query that goes on from the names of `before`, as if they had been given by a WITH.
    static Result following(Query query, Scope before) {
        before.enclosed = true;
        if (query.soleClause() instanceof Clause.CallProcedure call) {
            return new ProcedureBinder(call, before).standalone();
        }
        return union(
                query,
                before.binding,
                clauses -> {
                    Scope scope = before.isolated();
                    scope.own().putAll(before.own());
                    return new QueryBinder(scope, false).bind(clauses);
                });
    }

    /// The steps of a query, and then those that `rest` makes of its columns. These may still read a file's fields.
    static List<Step> feeding(Query query, Scope outer, Function<Map<String, Symbol>, List<Step>> rest) {
        outer.enclosed = true;
        List<Clause> clauses = query.branches().getFirst();
        if (query.branches().size() == 1 && clauses.getLast() instanceof Clause.Return) {
            QueryBinder binder = new QueryBinder(outer, false);
            binder.bindAll(clauses);
            rest.apply(binder.scope.own()).forEach(binder.block::add);
            return binder.block.finish();
        }
        Result result = following(query, outer);
        return Stream.concat(result.steps().stream(), rest.apply(result.columns()).stream()).toList();
    }

    private static Result union(Query query, Binding binding, Function<List<Clause>, Result> bindBranch) {
        if (query.branches().size() == 1) {
            return bindBranch.apply(query.branches().getFirst());
        }
        List<Result> results = new ArrayList<>();
        for (List<Clause> clauses : query.branches()) {
            results.add(bindBranch.apply(clauses));
            if (!results.getLast().columns().keySet().equals(results.getFirst().columns().keySet())) {
                throw binding.error(
                        clauses.getLast().span(), "All sub queries in an UNION must have the same return column names");
            }
        }
        Map<String, Symbol> columns = new LinkedHashMap<>();
        for (String name : results.getFirst().columns().keySet()) {
            Type type = Type.common(results.stream().map(result -> column(result, name).type()).toList());
            columns.put(name, new Symbol(binding.newVariable(name), type));
        }
        List<Step.Branch> branches = new ArrayList<>();
        for (Result result : results) {
            List<Variable> outputs = columns.keySet().stream().map(name -> column(result, name).use()).toList();
            branches.add(new Step.Branch(result.steps(), outputs));
        }
        List<Variable> targets = columns.values().stream().map(Symbol::use).toList();
        Step union = new Step.Union(branches, targets);
        boolean distinct = query.distinct() && !targets.isEmpty();
        return new Result(distinct ? List.of(union, new Step.Aggregate(targets, List.of())) : List.of(union), columns);
    }

    private static Symbol column(Result result, String name) {
        return requireNonNull(result.columns().get(name));
    }

    private void bindAll(List<Clause> clauses) {
        ClauseOrder.check(clauses, scope);
        onlyOneAndReturn = clauses.size() == 2 && clauses.getLast() instanceof Clause.Return;
        for (Clause clause : clauses) {
            bind(clause);
        }
    }

    private Result bind(List<Clause> clauses) {
        bindAll(clauses);
        Map<String, Symbol> columns = new LinkedHashMap<>();
        if (clauses.getLast() instanceof Clause.Return) {
            scope.own().forEach((name, symbol) -> columns.put(name, symbol.carried()));
        }
        return new Result(block.finish(), columns);
    }

    private void bind(Clause clause) {
        switch (clause) {
            case Clause.Match match ->
                    block.addLater(new MatchBinder(scope).bind(match.paths(), match.where(), match.optional()));
            case Clause.Update update -> {
                new UpdateBinder(scope, block).bind(update);
                hasWritten = true;
            }
            case Clause.Return returned -> scope = new ProjectionBinder(scope, block).returned(returned, needsAliases);
            case Clause.With with -> scope = new ProjectionBinder(scope, block).with(with);
            case Clause.LoadCsv load -> CsvUses.bind(load, scope, block);
            case Clause.Unwind unwind -> {
                Typed list = new ExpressionBinder(scope).bind(unwind.list());
                block.add(new Step.Unwind(list.expr(), scope.declare(unwind.element(), list.type().elements()).use()));
            }
            case Clause.Paging paging -> new PagingBinder(scope, block, null).bind(List.of(paging));
            case Clause.CallSubquery call -> call(call);
            case Clause.CallProcedure call ->
                    hasWritten |= new ProcedureBinder(call, scope).inQuery(block, hasWritten, onlyOneAndReturn);
            case Clause.Finish _ -> {}
        }
    }

    private void call(Clause.CallSubquery call) {
        int firstInnerSlot = scope.binding.slots();
        Result body = union(call.query(), scope.binding, clauses -> callBranch(call.imports(), clauses));
        List<Step> steps = new ArrayList<>(body.steps());
        Set<Variable> returned = new LinkedHashSet<>();
        body.columns()
                .forEach(
                        (name, column) -> {
                            if (scope.lookUp(name) != null) {
                                Span at = call.query().branches().getFirst().getLast().span();
                                throw scope.binding.error(
                                        at, "Variable `" + name + "` already declared in outer scope");
                            }
                            Symbol symbol = column;
                            if (column.use().slot() < firstInnerSlot) {
                                // An outer variable under a new name is copied: OPTIONAL CALL may set the one to null
                                // and not the other.
                                symbol = new Symbol(scope.binding.newVariable(name), column.type());
                                steps.add(
                                        new Step.Project(
                                                List.of(new Step.Assignment(symbol.use(), column.read().expr()))));
                            }
                            returned.add(symbol.use());
                            scope.own().put(name, symbol);
                        });
        Step.Call step = new Step.Call(steps, List.copyOf(returned), call.optional());
        if (call.batching() != null) {
            block.add(BatchBinder.inTransactions(step, call.batching(), hasWritten, scope));
        } else {
            block.add(step);
            hasWritten |= Steps.writes(step);
        }
    }

    private Result callBranch(Clause.@Nullable Imports imports, List<Clause> clauses) {
        Scope imported = imports != null && imports.star() ? scope : scope.isolated();
        Scope inner = imported.nested();
        inner.enclosed = true;
        if (imports != null) {
            for (Name name : imports.names()) {
                imported.own().put(name.text(), scope.resolve(name.text(), name.span()));
            }
        } else if (clauses.getFirst() instanceof Clause.With with && imports(with)) {
            // What WITH imports is in scope only until the next WITH, unlike what the parentheses do.
            // So it is an ordinary WITH that starts from all of the outer names.
            inner.own().putAll(scope.visible());
        }
        return new QueryBinder(inner, true).bind(clauses);
    }

    private boolean imports(Clause.With with) {
        Clause.Projection projection = with.projection();
        if (!projection.star() && projection.items().stream().noneMatch(item -> readsScope(item.expression()))) {
            return false;
        }
        boolean simple = !projection.distinct() && projection.paging().isEmpty() && with.where() == null;
        for (Clause.Item item : projection.items()) {
            simple &=
                    item.expression() instanceof Expression.Identifier variable
                            && (item.alias() == null || item.alias().text().equals(variable.name()));
        }
        if (!simple) {
            throw scope.binding.error(
                    with.span(),
                    "Importing WITH should consist only of simple references to outside variables."
                            + " Put the rest in a second WITH");
        }
        return true;
    }

    private boolean readsScope(Expression expression) {
        return expression instanceof Expression.Identifier variable
                ? scope.lookUp(variable.name()) != null
                : expression.operands().stream().anyMatch(this::readsScope);
    }
}
