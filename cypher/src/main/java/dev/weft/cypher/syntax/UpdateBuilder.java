package dev.weft.cypher.syntax;

import static dev.weft.cypher.syntax.Tokens.nameOf;
import static dev.weft.cypher.syntax.Tokens.span;

import dev.weft.cypher.ast.Clause.*;
import dev.weft.cypher.ast.Edit;
import dev.weft.cypher.ast.Expression;
import dev.weft.cypher.ast.Span;
import dev.weft.cypher.grammar.CypherParser.*;

import java.util.ArrayList;
import java.util.List;

/// Builds the clauses that write.
final class UpdateBuilder {
    private final Builders builders;

    UpdateBuilder(Builders builders) {
        this.builders = builders;
    }

    Update update(UpdateContext context) {
        Span span = span(context);
        return switch (context.getChild(0)) {
            case CreateContext create -> create(create);
            case MergeContext merge -> {
                List<Edits> onCreate = new ArrayList<>();
                List<Edits> onMatch = new ArrayList<>();
                for (MergeActionContext action : merge.mergeAction()) {
                    (action.CREATE() != null ? onCreate : onMatch).add(new Edits(edits(action.set()), span(action)));
                }
                yield new Merge(builders.patterns.path(merge.path()), onCreate, onMatch, span);
            }
            case SetContext set -> new Edits(edits(set), span);
            case RemoveContext remove -> new Edits(Builders.map(remove.removeItem(), this::removal), span);
            case DeleteContext delete ->
                    new Delete(builders.expressions.expressions(delete.expressions()), delete.DETACH() != null, span);
            default -> {
                ForeachContext loop = context.foreach();
                yield new Foreach(
                        nameOf(loop.name()),
                        builders.expressions.expression(loop.expression()),
                        Builders.map(loop.update(), this::update),
                        span);
            }
        };
    }

    private Update create(CreateContext context) {
        Create create = new Create(builders.patterns.pattern(context.pattern()), span(context));
        if (context.INSERT() != null) {
            context.pattern().path().stream()
                    .flatMap(path -> path.chain().stream())
                    .flatMap(chain -> chain.nodeFiller().stream())
                    .map(NodeFillerContext::labelExpression)
                    .filter(labels -> labels != null && !labels.labelOr().labelAnd(0).COLON().isEmpty())
                    .forEach(
                            labels -> {
                                throw builders.error(labels, "INSERT joins labels with '&', not ':'");
                            });
        }
        return create;
    }

    private List<Edit> edits(SetContext context) {
        return Builders.map(context.setItem(), this::edit);
    }

    private Edit edit(SetItemContext context) {
        Expression target = builders.expressions.term(context.term());
        if (context.labelExpression() != null) {
            return labelEdit(target, context.labelExpression(), true);
        }
        Expression value = builders.expressions.expression(context.expression());
        boolean replace = context.EQ() != null;
        return replace && !(target instanceof Expression.Identifier)
                ? propertyEdit(target, value)
                : new Edit.SetProperties(variable(target), value, replace);
    }

    private Edit removal(RemoveItemContext context) {
        Expression target = builders.expressions.term(context.term());
        return context.labelExpression() != null
                ? labelEdit(target, context.labelExpression(), false)
                : propertyEdit(target, new Expression.Constant(null, target.span()));
    }

    private Edit labelEdit(Expression target, LabelExpressionContext labels, boolean add) {
        return new Edit.SetLabels(variable(target), builders.labels.labels(labels), add);
    }

    private Edit propertyEdit(Expression target, Expression value) {
        return switch (target) {
            case Expression.Property(Expression entity, String key, Span span) ->
                    new Edit.SetProperty(entity, new Expression.Constant(key, span), value);
            case Expression.Operation(String operator, List<Expression> operands, _) when operator.equals("[]") ->
                    new Edit.SetProperty(operands.getFirst(), operands.getLast(), value);
            default -> throw builders.source.syntaxError(target.span(), "Expected a property, such as n.name");
        };
    }

    private Expression variable(Expression target) {
        if (!(target instanceof Expression.Identifier)) {
            throw builders.source.syntaxError(target.span(), "Expected a variable here, as in n:Label or n += {...}");
        }
        return target;
    }
}
