package dev.weft.cypher.syntax;

import static dev.weft.cypher.syntax.Tokens.nameOf;
import static dev.weft.cypher.syntax.Tokens.span;

import dev.weft.cypher.ast.Clause;
import dev.weft.cypher.ast.Clause.*;
import dev.weft.cypher.ast.Edit;
import dev.weft.cypher.ast.Expression;
import dev.weft.cypher.ast.Name;
import dev.weft.cypher.ast.Query;
import dev.weft.cypher.ast.Span;
import dev.weft.cypher.grammar.CypherParser;
import dev.weft.cypher.grammar.CypherParser.*;

import org.antlr.v4.runtime.ParserRuleContext;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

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
            case UpdateContext update -> update(update);
            case UnwindContext unwind -> new Unwind(expression(unwind.expression()), nameOf(unwind.name()), span);
            case LoadCsvContext load -> loadCsv(load);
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

    private Clause loadCsv(LoadCsvContext context) {
        String format = context.format == null ? "CSV" : Tokens.keyword(context.format);
        boolean memgraph = context.HEADER() != null;
        if (memgraph && context.HEADERS() != null) {
            throw builders.error(context, "Write either WITH HEADERS before FROM, or WITH HEADER after it");
        }
        List<ParserRuleContext> written = new ArrayList<>(context.memgraphCsvOption());
        written.addAll(context.csvOption());
        Map<String, String> options = new HashMap<>();
        for (ParserRuleContext option : written) {
            int type = option.start.getType();
            String keyword =
                    switch (type) {
                        case CypherParser.IGNORE ->
                                "IGNORE "
                                        + (option.stop.getType() == CypherParser.ROW
                                                ? "ROWS"
                                                : Tokens.keyword(option.stop));
                        case CypherParser.FIELDTERMINATOR -> "DELIMITER";
                        default -> Tokens.keyword(option.start);
                    };
            if (context.format != null && (type != CypherParser.ENCODING || format.equals("PARQUET"))) {
                throw builders.error(option, "LOAD " + format + " does not take this option");
            }
            if (options.put(keyword, type == CypherParser.IGNORE ? ignoredRows(option) : csvValue(option)) != null) {
                throw builders.error(option, "This option of LOAD " + format + " has been given already");
            }
        }
        boolean header = memgraph ? context.NO() == null : context.HEADERS() != null || context.format != null;
        return new LoadCsv(
                format,
                expression(context.expression()),
                header,
                memgraph,
                options,
                nameOf(context.name()),
                span(context));
    }

    /// The number in `IGNORE 3 ROWS`. The other kinds of IGNORE have no value.
    private String ignoredRows(ParserRuleContext option) {
        if (!(option instanceof CypherParser.CsvOptionContext ignore) || ignore.count == null) {
            return "";
        }
        if (builders.value(ignore.count) instanceof Long rows && rows >= 0 && rows <= Integer.MAX_VALUE) {
            return rows.toString();
        }
        throw builders.error(option, "IGNORE can pass over at most " + Integer.MAX_VALUE + " rows");
    }

    private String csvValue(ParserRuleContext option) {
        String value = (String) builders.value(option.stop);
        String rule =
                switch (option.start.getType()) {
                    case CypherParser.FIELDTERMINATOR, CypherParser.ESCAPE, CypherParser.QUOTE ->
                            value.length() == 1 ? null : " can only be one character wide";
                    case CypherParser.DELIMITER -> value.isEmpty() ? " cannot be empty" : null;
                    default -> null;
                };
        if (rule != null) {
            throw builders.source.syntaxError(span(option.stop), Tokens.keyword(option.start) + rule);
        }
        return value;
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

    private Update update(UpdateContext context) {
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
                        expression(loop.expression()),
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
        Expression value = expression(context.expression());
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

    private Expression expression(ExpressionContext context) {
        return builders.expressions.expression(context);
    }
}
