package dev.weft.cypher.syntax;

import static dev.weft.cypher.syntax.Tokens.span;
import static dev.weft.cypher.syntax.Tokens.text;

import dev.weft.cypher.ast.Clause;
import dev.weft.cypher.ast.Command;
import dev.weft.cypher.ast.Expression;
import dev.weft.cypher.ast.Span;
import dev.weft.cypher.grammar.CypherParser;
import dev.weft.cypher.grammar.CypherParser.*;

import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// Builds a whole statement: its options, and the commands that are not queries.
final class CommandBuilder {
    private final Builders builders;

    CommandBuilder(Builders builders) {
        this.builders = builders;
    }

    Command statement(StatementContext context) {
        boolean explain = false;
        boolean profile = false;
        // What follows CYPHER, such as runtime=slotted, tunes Neo4j and changes no answer.
        for (OptionContext option : context.option()) {
            explain |= option.EXPLAIN() != null;
            profile |= option.PROFILE() != null;
            if (explain && profile) {
                throw builders.error(option, "Write either EXPLAIN or PROFILE, not both");
            }
            if (option.version != null && !option.version.getText().equals("5")) {
                throw builders.unsupported(option, "A version of Cypher other than 5");
            }
        }
        Command command = command(context);
        return explain || profile ? new Command.Explain(command, profile) : command;
    }

    private Command command(StatementContext context) {
        if (context.periodicCommit() != null) {
            var periodic = context.periodicCommit();
            Expression rows = periodic.INTEGER() == null ? null : constant(periodic.INTEGER().getSymbol());
            return new Command.RunPeriodically(builders.clauses.query(context.query()), rows, span(periodic));
        }
        if (context.query() != null) {
            return new Command.Run(builders.clauses.query(context.query()));
        }
        if (context.use() != null) {
            builders.catalog.checkUse(context.use(), context.schemaCommand() == null);
        }
        if (context.schemaCommand() != null) {
            return new SchemaBuilder(builders).command(context.schemaCommand());
        }
        if (context.show() != null) {
            return show(context.show());
        }
        if (context.terminate() != null) {
            var terminate = context.terminate();
            return listing(terminate, "TERMINATIONS", null, ids(terminate.ids()), terminate.results());
        }
        if (context.maintenance() != null) {
            return maintenance(context.maintenance());
        }
        return new UserCommandBuilder(builders, context.administration()).command();
    }

    private Command maintenance(CypherParser.MaintenanceContext context) {
        String last = Tokens.keyword(context.stop);
        if (context.STORAGE() == null) {
            return new Command.Maintain(Tokens.keyword(context.start) + "_" + last);
        }
        if (!last.equals("IN_MEMORY_ANALYTICAL") && !last.equals("IN_MEMORY_TRANSACTIONAL")) {
            throw builders.unsupported(
                    context, "The storage mode " + last, "Use IN_MEMORY_TRANSACTIONAL or IN_MEMORY_ANALYTICAL");
        }
        return new Command.Maintain(last);
    }

    private Command show(ShowContext context) {
        CatalogBuilder.Subject listed = CatalogBuilder.subject(context);
        if (listed != null) {
            return listing(
                    context,
                    listed.listing(),
                    null,
                    context.ids() == null ? listed.keys() : ids(context.ids()),
                    context.results());
        }
        List<String> words = Builders.map(context.plainName(), word -> Tokens.keyword(word.start));
        String subject = words.getLast();
        String kind = String.join(" ", words.subList(0, words.size() - 1));
        if (kind.isEmpty() && (subject.equals("TRANSACTION") || subject.equals("TRANSACTIONS"))) {
            return listing(context, "TRANSACTIONS", null, ids(context.ids()), context.results());
        }
        if (kind.equals("STORAGE") && subject.equals("INFO") && context.ids() == null) {
            return listing(context, "STORAGE", null, List.of(), context.results());
        }
        boolean constraints = subject.equals("CONSTRAINT") || subject.equals("CONSTRAINTS");
        boolean indexes = subject.equals("INDEX") || subject.equals("INDEXES");
        if (subject.equals("INFO") && (kind.equals("INDEX") || kind.equals("CONSTRAINT")) && context.ids() == null) {
            return listing(context, kind + "_INFO", null, List.of(), context.results());
        }
        List<String> types = indexes ? SchemaBuilder.indexTypes(kind) : SchemaBuilder.constraintTypes(kind);
        if (!(indexes || constraints) || (types == null && !kind.isEmpty()) || context.ids() != null) {
            throw builders.unsupported(context, "SHOW " + String.join(" ", words));
        }
        return listing(context, constraints ? "CONSTRAINTS" : "INDEXES", types, List.of(), context.results());
    }

    private Command listing(
            ParserRuleContext context,
            String listing,
            @Nullable List<String> types,
            List<Expression> ids,
            @Nullable ResultsContext results) {
        return new Command.Show(
                listing,
                types,
                ids,
                yielded(results, span(context)),
                results == null || results.YIELD() == null,
                results == null || results.returnClause() == null
                        ? null
                        : builders.clauses.returnClause(results.returnClause()));
    }

    private List<Expression> ids(CypherParser.@Nullable IdsContext ids) {
        return ids == null ? List.of() : ids.id().stream().flatMap(this::id).toList();
    }

    private Stream<Expression> id(CypherParser.IdContext id) {
        if (id.CONSTANT_LIST() != null) {
            return Stream.of(constant(id.start));
        }
        return id.PARAMETER() != null
                ? Stream.of(AtomBuilder.parameter(id.start))
                : id.STRING().stream().map(text -> constant(text.getSymbol()));
    }

    private Expression constant(Token literal) {
        return new Expression.Constant(builders.value(literal), span(literal));
    }

    private Clause.With yielded(@Nullable ResultsContext context, Span span) {
        List<Clause.Item> items = new ArrayList<>();
        if (context != null && context.yieldItems() != null) {
            for (YieldItemContext item : context.yieldItems().yieldItem()) {
                Expression column = new Expression.Identifier(text(item.column), span(item.column));
                items.add(new Clause.Item(column, item.alias == null ? null : Tokens.nameOf(item.alias), span(item)));
            }
        }
        List<Clause.Paging> paging = context == null ? List.of() : builders.clauses.paging(context.paging());
        Expression where = context == null ? null : builders.expressions.where(context.where());
        return new Clause.With(new Clause.Projection(false, items.isEmpty(), items, paging, span), where, span);
    }
}
