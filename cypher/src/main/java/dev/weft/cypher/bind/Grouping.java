package dev.weft.cypher.bind;

import dev.weft.cypher.aggregate.AggregateFunction;
import dev.weft.cypher.ast.Expression;
import dev.weft.cypher.ast.Span;
import dev.weft.cypher.bind.Type.Kind;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Variable;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/// Lifts the aggregates out of a projection's columns. Their arguments see each row; the rest sees only the keys.
final class Grouping {
    private final Scope rows;
    private final List<Step.Aggregation> aggregations = new ArrayList<>();

    Grouping(Scope rows) {
        this.rows = rows;
    }

    static boolean aggregates(Expression expression) {
        return hasCall(expression, name -> AggregateFunction.find(name) != null);
    }

    List<Step.Aggregation> aggregations() {
        return aggregations;
    }

    Typed lift(AggregateFunction function, Expression.FunctionCall call) {
        for (Expression argument : call.arguments()) {
            if (aggregates(argument)) {
                throw rows.binding.error(
                        argument.span(), "Can't use aggregate functions inside of aggregate functions");
            }
            if (hasCall(argument, "rand"::equalsIgnoreCase)) {
                throw rows.binding.error(
                        argument.span(),
                        "Can't use non-deterministic (random) functions inside of aggregate functions");
            }
        }
        List<Typed> arguments = new ExpressionBinder(rows).bindAll(call.arguments());
        Variable target = rows.binding.newVariable(function.cypherName());
        aggregations.add(new Step.Aggregation(target, function.cypherName(), call.distinct(), Typed.exprs(arguments)));
        Type type =
                switch (function) {
                    case COUNT -> Type.INTEGER;
                    case COLLECT -> Type.listOf(arguments.getFirst().type());
                    case MIN, MAX -> arguments.getFirst().type();
                    default -> {
                        for (int i = 0; i < arguments.size(); i++) {
                            new ExpressionBinder(rows)
                                    .check(arguments.get(i), call.arguments().get(i), Kind.INTEGER, Kind.FLOAT);
                        }
                        yield Type.ANY;
                    }
                };
        return new Typed(new Expr.Ref(target), type);
    }

    void refuseIfUngrouped(String name, Span at) {
        if (rows.own().containsKey(name)) {
            throw rows.binding.error(
                    at,
                    "Aggregation column contains implicit grouping expressions: `"
                            + name
                            + "` is outside any aggregate"
                            + " and is not a grouping key. Make it a column of its own, or compute it in an earlier WITH");
        }
    }

    private static boolean hasCall(Expression expression, Predicate<String> name) {
        if (expression instanceof Expression.FunctionCall call && name.test(call.name())) {
            return true;
        }
        for (Expression operand : expression.operands()) {
            if (hasCall(operand, name)) {
                return true;
            }
        }
        return false;
    }
}
