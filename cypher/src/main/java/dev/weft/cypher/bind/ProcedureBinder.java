package dev.weft.cypher.bind;

import dev.weft.cypher.ast.Clause;
import dev.weft.cypher.ast.Expression;
import dev.weft.cypher.ast.Name;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.procedure.Procedure;
import dev.weft.cypher.procedure.Procedure.Field;
import dev.weft.cypher.syntax.NearNames;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/// Binds CALL of a procedure. A call that is the whole statement may leave out its arguments and its YIELD.
final class ProcedureBinder {
    private final Clause.CallProcedure call;
    private final Scope scope;
    private final Binding binding;
    private final Procedure procedure;

    ProcedureBinder(Clause.CallProcedure call, Scope scope) {
        this.call = call;
        this.scope = scope;
        this.binding = scope.binding;
        this.procedure = find(call.name(), binding);
    }

    QueryBinder.Result standalone() {
        Block block = new Block();
        List<Clause.Yield> yields = call.yields();
        if (yields.isEmpty()) {
            yields =
                    procedure.outputs().stream()
                            .map(output -> new Name(output.name(), call.span()))
                            .map(name -> new Clause.Yield(name, name))
                            .toList();
        }
        add(call.arguments() == null ? fromParameters() : arguments(call.arguments()), yields, block, true);
        return new QueryBinder.Result(block.finish(), scope.own());
    }

    /// Returns whether the call writes in the statement's own transaction.
    ///
    /// @param alone whether the query has no other clause but RETURN
    boolean inQuery(Block block, boolean afterWrite, boolean alone) {
        if (procedure.commits() && afterWrite) {
            throw misplaced("after a write clause");
        }
        if (call.arguments() == null && !procedure.parameters().isEmpty()) {
            throw binding.error(
                    call.span(),
                    "A procedure call inside a query needs its arguments in parentheses: " + procedure.signature());
        }
        if (call.yields().isEmpty() && !procedure.outputs().isEmpty()) {
            throw binding.error(
                    call.span(),
                    "A procedure call inside a query must name its results with YIELD, and without *: "
                            + procedure.signature());
        }
        add(arguments(Objects.requireNonNullElse(call.arguments(), List.of())), call.yields(), block, alone);
        return writes() && !procedure.commits();
    }

    private WeftException misplaced(String where) {
        return binding.error(
                call.span(), procedure.name() + " commits batches of its own, and is not supported " + where);
    }

    private boolean writes() {
        return procedure.mode() == Procedure.Mode.WRITE;
    }

    private static Procedure find(Name name, Binding binding) {
        Procedure found = binding.procedures.find(name.text());
        if (found == null) {
            List<String> known = binding.procedures.all().stream().map(Procedure::name).toList();
            throw binding.source.error(
                    ErrorCode.PROCEDURE_NOT_FOUND,
                    name.span(),
                    "There is no procedure with the name `"
                            + name.text()
                            + "`"
                            + MissingNames.advice(name.text(), known, "SHOW PROCEDURES"));
        }
        return found;
    }

    private void add(List<Expr> arguments, List<Clause.Yield> written, Block block, boolean alone) {
        if (scope.readOnly && writes()) {
            throw binding.error(call.span(), ClauseOrder.READ_ONLY);
        }
        if (procedure.mode() == Procedure.Mode.SCHEMA && (scope.enclosed || !alone)) {
            throw binding.error(call.span(), "A procedure that changes the schema must be called by itself");
        }
        if (procedure.commits() && (scope.enclosed || call.optional())) {
            throw misplaced("in a UNION, a subquery or an OPTIONAL CALL");
        }
        List<Step.Yield> yields = written.stream().map(this::declare).toList();
        // As in OPTIONAL MATCH, the WHERE is part of what is optional.
        boolean optional = call.optional() && !yields.isEmpty();
        Block body = optional ? new Block() : block;
        switch (procedure.implementation()) {
            case Procedure.InCypher definition -> body.add(inline(definition, arguments, yields));
            case Procedure.Choosing _ ->
                    body.add(new ChoiceBinder(binding, call, writes()).bind(arguments, yields.getFirst().target()));
            case Procedure.Committing _ ->
                    body.add(new Step.CallProcedure(procedure, computed(arguments, body), yields));
            // The planner lets a CALL {…} take batches only if one row's writes can't change the next row's arguments.
            case Procedure.InBatches _ ->
                    body.add(
                            new Step.Call(
                                    List.of(new Step.CallProcedure(procedure, arguments, yields)),
                                    targets(yields),
                                    false));
            case Procedure.Streaming _ -> body.add(new Step.CallProcedure(procedure, arguments, yields));
        }
        if (call.where() != null) {
            body.add(new Step.Filter(new ExpressionBinder(scope).predicate(call.where())));
        }
        if (optional) {
            block.add(new Step.Call(body.finish(), targets(yields), true));
        }
    }

    private static List<Variable> targets(List<Step.Yield> yields) {
        return yields.stream().map(Step.Yield::target).toList();
    }

    /// Computes the arguments in a step of their own, which is done with the graph before any batch commits.
    private List<Expr> computed(List<Expr> arguments, Block block) {
        List<Step.Assignment> assignments =
                arguments.stream().map(each -> new Step.Assignment(binding.newVariable("argument"), each)).toList();
        block.project(assignments);
        return assignments.stream().<Expr>map(each -> new Expr.Ref(each.target())).toList();
    }

    private Step inline(Procedure.InCypher definition, List<Expr> arguments, List<Step.Yield> yields) {
        Scope inner = new Scope(binding.including(definition.clauses()));
        List<Step.Assignment> given = new ArrayList<>();
        List<Step.Yield> prepared = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
            Variable parameter = inner.define(procedure.parameters().get(i).name(), Type.ANY).use();
            given.add(new Step.Assignment(parameter, arguments.get(i)));
            prepared.add(new Step.Yield(i, parameter));
        }
        Block body = new Block();
        body.add(
                definition.preparation() == null
                        ? new Step.Project(given)
                        : new Step.CallProcedure(procedure.preparing(definition.preparation()), arguments, prepared));
        QueryBinder.Result result = QueryBinder.following(inner.binding.query(procedure.name()), inner);
        result.steps().forEach(body::add);
        List<Step.Assignment> outputs = new ArrayList<>();
        for (Step.Yield each : yields) {
            Symbol column = Objects.requireNonNull(result.columns().get(procedure.outputs().get(each.output()).name()));
            outputs.add(new Step.Assignment(each.target(), column.read().expr()));
        }
        body.project(outputs);
        return new Step.Call(body.finish(), targets(yields), false);
    }

    private Step.Yield declare(Clause.Yield item) {
        List<String> names = procedure.outputs().stream().map(Field::name).toList();
        String name = item.output().text();
        int output = names.indexOf(name);
        if (output < 0) {
            throw binding.error(
                    item.output().span(),
                    "Unknown procedure output `"
                            + name
                            + "`, in "
                            + procedure.signature()
                            + NearNames.suggest(name, names));
        }
        return new Step.Yield(
                output, scope.declare(item.variable(), Signature.type(procedure.outputs().get(output).type())).use());
    }

    private List<Expr> arguments(List<Expression> written) {
        List<Field> parameters = procedure.parameters();
        long required = parameters.stream().filter(parameter -> parameter.defaultValue() == null).count();
        if (written.size() < required || written.size() > parameters.size()) {
            throw binding.error(
                    call.span(),
                    "Procedure call provides too %s arguments: got %d, for %s"
                            .formatted(
                                    written.size() < required ? "few" : "many", written.size(), procedure.signature()));
        }
        List<Expr> arguments = new ArrayList<>();
        for (Field parameter : parameters) {
            arguments.add(
                    arguments.size() < written.size()
                            ? new ExpressionBinder(scope)
                                    .argument(written.get(arguments.size()), parameter.type(), procedure.signature())
                            : new Expr.Literal(parameter.defaultValue()));
        }
        return arguments;
    }

    private List<Expr> fromParameters() {
        List<Expr> arguments = new ArrayList<>();
        for (Field parameter : procedure.parameters()) {
            Object fallback = parameter.defaultValue();
            arguments.add(
                    fallback == null
                            ? binding.parameter(parameter.name())
                            : new Expr.Coalesce(
                                    List.of(new Expr.Parameter(parameter.name()), new Expr.Literal(fallback))));
        }
        return arguments;
    }
}
