package dev.weft.cypher.syntax;

import static dev.weft.cypher.syntax.Tokens.nameOf;
import static dev.weft.cypher.syntax.Tokens.span;

import dev.weft.cypher.ast.Clause;
import dev.weft.cypher.ast.Clause.*;
import dev.weft.cypher.ast.Expression;
import dev.weft.cypher.ast.Name;
import dev.weft.cypher.ast.Query;
import dev.weft.cypher.ast.Span;
import dev.weft.cypher.grammar.CypherParser;
import dev.weft.cypher.grammar.CypherParser.*;

import org.antlr.v4.runtime.ParserRuleContext;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// Builds a query, and the clauses that read and project.
final class ClauseBuilder {

    private final Builders builders;

    ClauseBuilder(Builders builders) {
        this.builders = builders;
    }

    Query query(QueryContext context) {
        List<UnionContext> unions = context.union();
        for (UnionContext union : unions) {
            if ((union.ALL() == null) != (unions.getFirst().ALL() == null)) {
                throw builders.error(union, "Invalid combination of UNION and UNION ALL");
            }
        }
        boolean distinct = !unions.isEmpty() && unions.getFirst().ALL() == null;
        return new Query(Builders.map(context.singleQuery(), this::clauses), distinct);
    }

    private List<Clause> clauses(SingleQueryContext context) {
        List<Clause> clauses = new ArrayList<>();
        for (ClauseContext clause : context.clause()) {
            ParserRuleContext body = (ParserRuleContext) clause.getChild(0);
            if (body instanceof WithContext with) {
                addWith(with, clauses);
            } else if (body instanceof CypherParser.UseContext use
                    && clauses.isEmpty()
                    && !clause.equals(context.clause().getLast())) {
                builders.catalog.checkUse(use, CatalogBuilder.onlyAsksServer(context.clause()));
                clauses.addAll(paging(clause.paging()));
            } else {
                clauses.add(clause(body));
                clauses.addAll(paging(clause.paging()));
            }
        }
        return clauses;
    }

    private Clause clause(ParserRuleContext context) {
        Span span = span(context);
        return switch (context) {
            case MatchContext match ->
                    // Hints are dropped: they never change an answer.
                    new Match(
                            match.OPTIONAL() != null,
                            builders.patterns.pattern(match.pattern()),
                            builders.expressions.where(match.where()),
                            span);
            case ReturnClauseContext returned -> returnClause(returned);
            case UpdateContext update -> new UpdateBuilder(builders).update(update);
            case UnwindContext unwind -> new Unwind(expression(unwind.expression()), nameOf(unwind.name()), span);
            case LoadCsvContext load -> new LoadBuilder(builders).loadCsv(load);
            case CallContext call -> call(call);
            case FinishContext _ -> new Finish(span);
            default -> throw builders.error(context, "USE must begin a query, and be followed by the rest of it");
        };
    }

    private void addWith(WithContext context, List<Clause> clauses) {
        WhereContext where = context.where();
        List<Paging> paging = paging(context.paging());
        // The children are WITH, the projection, its own paging, and then WHERE.
        int own = where == null ? paging.size() : context.children.indexOf(where) - 2;
        Projection projection = projection(context.projection(), paging.subList(0, own));
        clauses.add(new With(projection, builders.expressions.where(where), span(context)));
        clauses.addAll(paging.subList(own, paging.size()));
    }

    Return returnClause(ReturnClauseContext context) {
        List<ParserRuleContext> parts = context.getRuleContexts(ParserRuleContext.class);
        List<Paging> paging = Builders.map(parts.subList(1, parts.size()), this::pagingPart);
        return new Return(projection(context.projection(), paging), span(context));
    }

    private Projection projection(ProjectionContext context, List<Paging> paging) {
        List<Item> items = Builders.map(context.projectionItem(), this::item);
        return new Projection(context.DISTINCT() != null, context.STAR() != null, items, paging, span(context));
    }

    private Item item(ProjectionItemContext context) {
        return new Item(
                expression(context.expression()),
                context.name() == null ? null : nameOf(context.name()),
                span(context.expression()));
    }

    List<Paging> paging(List<PagingContext> contexts) {
        return Builders.map(contexts, paging -> pagingPart((ParserRuleContext) paging.getChild(0)));
    }

    private Paging pagingPart(ParserRuleContext context) {
        return switch (context) {
            case OrderByContext order ->
                    new OrderBy(
                            Builders.map(
                                    order.sortItem(),
                                    item -> new SortItem(expression(item.expression()), item.descending != null)),
                            span(context));
            case SkipContext skip -> new Skip(expression(skip.expression()), span(context));
            default -> new Limit(expression(((LimitContext) context).expression()), span(context));
        };
    }

    private Clause call(CallContext context) {
        SubqueryCallContext call = context.subqueryCall();
        if (call == null) {
            return builders.catalog.procedureCall(context);
        }
        Imports imports =
                call.LPAREN() == null
                        ? null
                        : new Imports(
                                call.STAR() != null,
                                call.names() == null ? List.of() : Builders.map(call.names().name(), Tokens::nameOf));
        Clause.Batching batching = call.inTransactions() == null ? null : batching(call.inTransactions());
        return new CallSubquery(context.OPTIONAL() != null, imports, query(call.query()), batching, span(context));
    }

    private Clause.Batching batching(CypherParser.InTransactionsContext context) {
        Expression rows = null;
        String onError = "FAIL";
        Name status = null;
        Set<Integer> given = new HashSet<>();
        for (CypherParser.BatchOptionContext option : context.batchOption()) {
            if (!given.add(option.start.getType())) {
                throw builders.error(option, "This option of IN TRANSACTIONS has been given already");
            }
            switch (option.start.getType()) {
                case CypherParser.OF -> rows = expression(option.expression());
                case CypherParser.ON -> onError = Tokens.keyword(option.stop);
                default -> status = nameOf(option.name());
            }
        }
        Expression concurrency = context.expression() == null ? null : expression(context.expression());
        return new Clause.Batching(concurrency, rows, onError, status, span(context));
    }

    private Expression expression(ExpressionContext context) {
        return builders.expressions.expression(context);
    }
}
