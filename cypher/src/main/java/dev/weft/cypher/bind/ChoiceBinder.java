package dev.weft.cypher.bind;

import dev.weft.cypher.ast.Clause;
import dev.weft.cypher.ast.Expression;
import dev.weft.cypher.ast.Span;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Exprs;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Steps;
import dev.weft.cypher.bound.Variable;
import dev.weft.engine.error.ErrorCode;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/// Lowers a call of a [Procedure.Choosing] to a UNION of subqueries, each behind its condition. So its queries are
/// checked, planned and cached with the statement, as if the user had written that.
final class ChoiceBinder {
    private final Binding binding;
    private final Clause.CallProcedure call;
    private final boolean mayWrite;
    private final List<Step.Assignment> given = new ArrayList<>();
    private final Map<String, Symbol> variables = new LinkedHashMap<>();

    ChoiceBinder(Binding binding, Clause.CallProcedure call, boolean mayWrite) {
        this.binding = binding;
        this.call = call;
        this.mayWrite = mayWrite;
    }

    /// @param value gets each row of the chosen query, as a map
    Step bind(List<Expr> arguments, Variable value) {
        List<Expression> written = Objects.requireNonNullElse(call.arguments(), List.of());
        int otherwise = arguments.size() - 2;
        boolean listed = otherwise == 1;
        List<Expression> pairs =
                written.stream()
                        .limit(otherwise)
                        .flatMap(
                                each ->
                                        listed && each instanceof Expression.ListLiteral list
                                                ? list.elements().stream()
                                                : Stream.of(each))
                        .toList();
        if (pairs.isEmpty() || pairs.size() % 2 != 0) {
            throw binding.error(call.span(), "Write out a query after each condition");
        }
        List<Expr> boundPairs = listed ? Exprs.children(arguments.getFirst()) : arguments;

        List<Expr.When> conditions = new ArrayList<>();
        List<String> queries = new ArrayList<>();
        for (int i = 0; i < pairs.size(); i += 2) {
            conditions.add(new Expr.When(boundPairs.get(i), new Expr.Literal((long) queries.size())));
            queries.add(text(pairs.get(i + 1)));
        }
        Expr chosen = compute("choice", new Expr.Case(conditions, new Expr.Literal((long) queries.size())));
        queries.add(written.size() > otherwise ? text(written.get(otherwise)) : "");

        Function<String, Expr> parameters = parameters(arguments.getLast());
        List<Step.Branch> branches = new ArrayList<>();
        for (String query : queries) {
            Variable row = binding.newVariable(value.name());
            Step test = new Step.Filter(Build.call("=", chosen, new Expr.Literal((long) branches.size())));
            branches.add(
                    new Step.Branch(
                            List.of(test, new Step.Call(steps(query, parameters, row), List.of(row), false)),
                            List.of(row)));
        }
        return new Step.Call(
                List.of(new Step.Project(given), new Step.Union(branches, List.of(value))), List.of(value), false);
    }

    private String text(Expression written) {
        if (written instanceof Expression.Operation(String operator, List<Expression> parts, _)
                && operator.equals("+")) {
            return text(parts.getFirst()) + text(parts.getLast());
        }
        if (written instanceof Expression.Literal(Span span)
                && binding.source.value(span.first()) instanceof String text) {
            binding.pin(span);
            return text;
        }
        throw binding.source.unsupported(
                written.span(),
                "A query that is computed",
                "Write it out as a string, with $(...) for a label or a type that is a value");
    }

    /// The entries of a map that is written out are variables too.
    private Function<String, Expr> parameters(Expr map) {
        if (!(map instanceof Expr.MapOf(List<String> keys, List<Expr> values))) {
            Expr whole = compute("params", map);
            return name -> new Expr.Property(whole, name);
        }
        Map<String, Expr> meanings = new HashMap<>();
        for (int i = 0; i < keys.size(); i++) {
            Expr.Ref variable = compute(keys.get(i), values.get(i));
            variables.put(keys.get(i), new Symbol(variable.variable(), Type.ANY));
            // LIMIT takes no variable.
            meanings.put(
                    keys.get(i),
                    values.get(i) instanceof Expr.Parameter || values.get(i) instanceof Expr.Literal
                            ? values.get(i)
                            : variable);
        }
        return name -> {
            Expr meaning = meanings.get(name);
            if (meaning == null) {
                throw binding.source.error(
                        ErrorCode.PARAMETER_MISSING,
                        call.span(),
                        "Expected parameter(s): " + name + ". The queries see only those in the last argument");
            }
            return meaning;
        };
    }

    private Expr.Ref compute(String name, Expr value) {
        given.add(new Step.Assignment(binding.newVariable(name), value));
        return new Expr.Ref(given.getLast().target());
    }

    /// As in APOC, no query gives one empty map, and a query without RETURN gives no row.
    private List<Step> steps(String text, Function<String, Expr> parameters, Variable row) {
        QueryBinder.Result query = new QueryBinder.Result(List.of(), Map.of());
        if (!text.isBlank()) {
            Scope scope = new Scope(binding.including(text));
            scope.binding.resolveParametersBy(parameters);
            scope.own().putAll(variables);
            query = QueryBinder.following(scope.binding.query(call.name().text()), scope);
        }
        if (!mayWrite && query.steps().stream().anyMatch(Steps::writes)) {
            throw binding.error(call.span(), call.name().text() + " only reads. To write, call its form in apoc.do");
        }
        List<Step> steps = new ArrayList<>(query.steps());
        steps.add(new Step.Project(List.of(new Step.Assignment(row, Build.mapOf(query.columns())))));
        if (!text.isBlank() && query.columns().isEmpty()) {
            steps.add(new Step.Filter(new Expr.Literal(false)));
        }
        return steps;
    }
}
