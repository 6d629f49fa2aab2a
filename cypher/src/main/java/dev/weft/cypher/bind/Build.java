package dev.weft.cypher.bind;

import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Variable;

import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/// Shorthand for making bound expressions.
final class Build {
    static final Expr NULL = new Expr.Literal(null);

    private Build() {}

    static Expr call(String function, Expr... arguments) {
        return new Expr.Call(function, List.of(arguments));
    }

    static Expr not(Expr operand) {
        return call("NOT", operand);
    }

    static Expr choose(Expr condition, Expr then, Expr otherwise) {
        return new Expr.Case(List.of(new Expr.When(condition, then)), otherwise);
    }

    static Expr isOfType(Expr value, String type) {
        return call("IS ::", value, new Expr.Literal(type));
    }

    static Expr mapOf(Map<String, Symbol> columns) {
        return new Expr.MapOf(
                List.copyOf(columns.keySet()), columns.values().stream().map(each -> each.read().expr()).toList());
    }

    static void addConjuncts(Expr predicate, List<Expr> conjuncts) {
        if (predicate instanceof Expr.And and) {
            and.operands().forEach(operand -> addConjuncts(operand, conjuncts));
        } else {
            conjuncts.add(predicate);
        }
    }

    /// Gives `body` something that it may use many times, while `value` is evaluated once.
    static Typed share(Binding binding, Typed value, UnaryOperator<Typed> body) {
        if (isCheap(value.expr())) {
            return body.apply(value);
        }
        Variable shared = binding.newVariable("value");
        Typed result = body.apply(new Typed(new Expr.Ref(shared), value.type()));
        return new Typed(new Expr.Let(shared, value.expr(), result.expr()), result.type());
    }

    /// A property counts, so that an index can serve `1 < n.x < 5`.
    private static boolean isCheap(Expr expr) {
        return expr instanceof Expr.Ref
                || expr instanceof Expr.Literal
                || expr instanceof Expr.Parameter
                || (expr instanceof Expr.Property property && property.target() instanceof Expr.Ref);
    }
}
