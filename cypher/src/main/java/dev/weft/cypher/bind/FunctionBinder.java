package dev.weft.cypher.bind;

import dev.weft.cypher.aggregate.AggregateFunction;
import dev.weft.cypher.ast.Expression;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.catalog.FunctionEntry;
import dev.weft.cypher.function.Declaration;
import dev.weft.cypher.function.ScalarFunction;
import dev.weft.cypher.function.library.Functions;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/// Binds calls: of aggregates, of the functions in the registry, and of the few that the binder itself provides.
final class FunctionBinder {

    private final ExpressionBinder expressions;
    private final Binding binding;

    FunctionBinder(ExpressionBinder expressions) {
        this.expressions = expressions;
        this.binding = expressions.binding;
    }

    Typed bind(Expression.FunctionCall call) {
        AggregateFunction aggregate = AggregateFunction.find(call.name());
        if (call.star() && aggregate != AggregateFunction.COUNT) {
            throw binding.error(call.span(), "Only count() takes *");
        }
        if (aggregate != null) {
            return aggregate(aggregate, call);
        }
        if (call.distinct()) {
            throw binding.error(call.span(), "Invalid use of DISTINCT with function '" + call.name() + "'");
        }
        return switch (call.name().toLowerCase(Locale.ROOT)) {
            case "coalesce" -> {
                checkArity(call, 1, Integer.MAX_VALUE);
                List<Typed> operands = expressions.bindAll(call.arguments());
                yield new Typed(new Expr.Coalesce(Typed.exprs(operands)), Typed.commonType(operands));
            }
            case "exists" -> exists(call);
            case "file" -> ofLoad(call, CsvUses::file, Type.STRING);
            case "linenumber" -> ofLoad(call, CsvUses::lineNumber, Type.INTEGER);
            default -> registered(call);
        };
    }

    private Typed aggregate(AggregateFunction function, Expression.FunctionCall call) {
        Grouping grouping = expressions.scope.grouping;
        if (grouping == null) {
            throw binding.error(
                    call.span(),
                    "Invalid use of aggregating function "
                            + function.cypherName()
                            + "(...) in this context."
                            + " Make it a column of WITH or RETURN, and use that");
        }
        if (!call.star()) {
            checkArity(call, function.arity(), function.arity());
        }
        return grouping.lift(function, call);
    }

    private Typed exists(Expression.FunctionCall call) {
        checkArity(call, 1, 1);
        if (!(call.arguments().getFirst() instanceof Expression.PatternPredicate pattern)) {
            throw binding.error(call.span(), "exists() takes a pattern. For a property, write `n.name IS NOT NULL`");
        }
        return Typed.bool(expressions.predicate(pattern));
    }

    private Typed ofLoad(Expression.FunctionCall call, Function<CsvUses, Variable> variable, Type type) {
        checkArity(call, 0, 0);
        CsvUses load = expressions.scope.load;
        return new Typed(load == null ? Build.NULL : new Expr.Ref(variable.apply(load)), type);
    }

    private Typed registered(Expression.FunctionCall call) {
        ScalarFunction function = Functions.find(call.name());
        if (function == null) {
            List<String> known = FunctionEntry.all().stream().map(FunctionEntry::name).toList();
            throw binding.error(
                    call.span(),
                    "Unknown function '"
                            + call.name()
                            + "'"
                            + MissingNames.advice(call.name(), known, "SHOW FUNCTIONS"));
        }
        checkArity(call, function.minArity(), function.maxArity());
        if (function.name().equals("size") && call.arguments().getFirst() instanceof Expression.PatternPredicate) {
            throw binding.error(
                    call.span(), "size() does not take a pattern. To count its matches, write COUNT { (n)--() }");
        }
        String signature = function.signature();
        Declaration declaration = Declaration.parse(signature);
        List<Expr> arguments = new ArrayList<>();
        for (Expression written : call.arguments()) {
            arguments.add(
                    expressions.argument(written, declaration.parameters().get(arguments.size()).type(), signature));
        }
        if (function.name().equals("size")
                && arguments.getFirst() instanceof Expr.Subquery list
                && list.fold() == Expr.Fold.COLLECT) {
            return SubqueryBinder.sizeOf(list);
        }
        return new Typed(new Expr.Call(function.name(), arguments), Signature.type(declaration.result()));
    }

    private void checkArity(Expression.FunctionCall call, int min, int max) {
        int given = call.arguments().size();
        if (given < min || given > max) {
            throw binding.error(
                    call.span(),
                    "%s parameters for function '%s': it takes %s %d"
                            .formatted(
                                    given < min ? "Insufficient" : "Too many",
                                    call.name(),
                                    min == max ? "exactly" : given < min ? "at least" : "at most",
                                    given < min ? min : max));
        }
    }
}
