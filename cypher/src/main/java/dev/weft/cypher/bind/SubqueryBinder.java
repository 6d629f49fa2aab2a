package dev.weft.cypher.bind;

import dev.weft.cypher.ast.Expression;
import dev.weft.cypher.ast.Name;
import dev.weft.cypher.ast.PathPattern;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Step;

import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.stream.Stream;

/// Binds the expressions that run a query or a pattern for each row.
final class SubqueryBinder {
    private final Scope inner;

    SubqueryBinder(Scope outer) {
        inner = outer.nested();
        inner.readOnly = true;
    }

    Typed subquery(Expression.Subquery subquery) {
        Expr.Fold fold = Expr.Fold.valueOf(subquery.fold());
        QueryBinder.Result result = QueryBinder.statement(subquery.query(), inner);
        if (fold != Expr.Fold.COLLECT) {
            return new Typed(
                    new Expr.Subquery(fold, result.steps(), null),
                    fold == Expr.Fold.COUNT ? Type.INTEGER : Type.BOOLEAN);
        }
        if (result.columns().size() != 1) {
            throw inner.binding.error(subquery.span(), "A COLLECT subquery must end with a single return column");
        }
        return collect(result.steps(), result.columns().values().iterator().next());
    }

    Expr exists(Expression.PatternPredicate pattern) {
        PathPattern path = pattern.path();
        Stream.concat(path.nodes().stream(), path.links().stream().map(PathPattern.Link::relationship))
                .map(PathPattern.Element::name)
                .filter(name -> name != null && inner.find(name.text(), name.span()) == null)
                .forEach(
                        name -> {
                            throw inner.binding.error(
                                    name.span(),
                                    "A pattern used as a condition cannot introduce the variable `"
                                            + name.text()
                                            + "`. Leave the name out, or use EXISTS { ... }");
                        });
        return new Expr.Subquery(Expr.Fold.EXISTS, match(path, null).finish(), null);
    }

    Typed comprehension(Expression.PatternComprehension pattern) {
        Block block = match(pattern.path(), pattern.filter());
        Typed result = new ExpressionBinder(inner).bind(pattern.result());
        Symbol element = new Symbol(inner.binding.newVariable("element"), result.type());
        block.project(List.of(new Step.Assignment(element.use(), result.expr())));
        return collect(block.finish(), element);
    }

    Typed shortestPath(Expression.ShortestPath shortest) {
        PathPattern path = shortest.path();
        // No name that a user can write holds a NUL.
        Name name = new Name("\0path" + inner.binding.slots(), shortest.span());
        Block block = match(new PathPattern(name, path.search(), path.nodes(), path.links(), path.span()), null);
        Symbol found = inner.resolve(name.text(), name.span()).carried();
        Typed all = collect(block.finish(), found);
        return path.search() == PathPattern.Search.SHORTEST_PATH
                ? new Typed(Build.call("head", all.expr()), Type.PATH)
                : all;
    }

    /// The size of a COLLECT or a pattern comprehension is a COUNT, which needs neither the list nor a mere copy of its
    /// elements.
    static Typed sizeOf(Expr.Subquery list) {
        List<Step> steps = list.steps();
        boolean copies =
                !steps.isEmpty()
                        && steps.getLast() instanceof Step.Project(List<Step.Assignment> assignments)
                        && assignments.stream()
                                .allMatch(
                                        each ->
                                                each.value() instanceof Expr.Ref
                                                        || each.value() instanceof Expr.Literal);
        return new Typed(
                new Expr.Subquery(Expr.Fold.COUNT, copies ? steps.subList(0, steps.size() - 1) : steps, null),
                Type.INTEGER);
    }

    private Block match(PathPattern path, @Nullable Expression where) {
        Block block = new Block();
        block.addLater(new MatchBinder(inner).bind(List.of(path), where, false));
        return block;
    }

    private static Typed collect(List<Step> steps, Symbol element) {
        return new Typed(new Expr.Subquery(Expr.Fold.COLLECT, steps, element.use()), Type.listOf(element.type()));
    }
}
