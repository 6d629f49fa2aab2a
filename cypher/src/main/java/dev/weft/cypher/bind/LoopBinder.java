package dev.weft.cypher.bind;

import dev.weft.cypher.ast.Expression;
import dev.weft.cypher.ast.Expression.Iteration;
import dev.weft.cypher.ast.Expression.ListComprehension;
import dev.weft.cypher.ast.Expression.Quantified;
import dev.weft.cypher.ast.Expression.Reduce;
import dev.weft.cypher.bind.Type.Kind;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Variable;

/// Binds the expressions that go through a list.
final class LoopBinder {
    private record Loop(Expr list, Variable element, ExpressionBinder body) {}

    private final ExpressionBinder expressions;

    LoopBinder(ExpressionBinder expressions) {
        this.expressions = expressions;
    }

    Typed comprehension(ListComprehension written) {
        Loop loop = loop(written.iteration());
        Expression filter = written.iteration().filter();
        Expr condition = filter == null ? null : loop.body().predicate(filter);
        Typed result = loop.body().bind(written.result());
        return new Typed(
                new Expr.Comprehension(loop.element(), loop.list(), condition, result.expr()),
                Type.listOf(result.type()));
    }

    Typed quantified(Quantified written) {
        Loop loop = loop(written.iteration());
        return Typed.bool(
                new Expr.Quantified(
                        Expr.Quantifier.valueOf(written.quantifier()),
                        loop.element(),
                        loop.list(),
                        loop.body().predicate(written.predicate())));
    }

    Typed reduce(Reduce written) {
        Expr initial = expressions.bind(written.initial()).expr();
        Loop loop = loop(written.iteration());
        if (written.accumulator().equals(written.iteration().element())) {
            throw expressions.binding.error(
                    written.span(), "The accumulator and the element of reduce() need different names");
        }
        Variable accumulator = loop.body().scope.define(written.accumulator(), Type.ANY).use();
        Expr step = loop.body().bind(written.step()).expr();
        return new Typed(new Expr.Reduce(accumulator, initial, loop.element(), loop.list(), step), Type.ANY);
    }

    private Loop loop(Iteration iteration) {
        Typed list = expressions.expect(iteration.list(), Kind.LIST);
        Scope body = expressions.scope.nested();
        Variable element = body.define(iteration.element(), list.type().elements()).use();
        return new Loop(list.expr(), element, new ExpressionBinder(body));
    }
}
