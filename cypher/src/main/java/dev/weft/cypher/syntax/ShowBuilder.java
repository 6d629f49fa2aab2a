package dev.weft.cypher.syntax;

import static dev.weft.cypher.syntax.Tokens.span;
import static dev.weft.cypher.syntax.Tokens.text;

import dev.weft.api.Product;
import dev.weft.cypher.ast.Clause;
import dev.weft.cypher.ast.Command;
import dev.weft.cypher.ast.Expression;
import dev.weft.cypher.ast.Span;
import dev.weft.cypher.grammar.CypherParser;
import dev.weft.cypher.grammar.CypherParser.*;
import dev.weft.cypher.grammar.CypherParser.ShowContext;
import dev.weft.cypher.grammar.CypherParser.YieldItemContext;
import dev.weft.engine.schema.EntityKind;
import dev.weft.engine.schema.RuleKind;

import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/// Builds the commands that list things: SHOW, and TERMINATE TRANSACTIONS.
final class ShowBuilder {
    /// @param keys what picks its rows, besides any ids that follow the words
    private record Subject(String listing, List<Expression> keys) {}

    private final Builders builders;

    ShowBuilder(Builders builders) {
        this.builders = builders;
    }

    Command show(ShowContext context) {
        Subject listed = subject(context);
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
        List<String> types = indexes ? indexTypes(kind) : constraintTypes(kind);
        if (!(indexes || constraints) || (types == null && !kind.isEmpty()) || context.ids() != null) {
            throw builders.unsupported(context, "SHOW " + String.join(" ", words));
        }
        return listing(context, constraints ? "CONSTRAINTS" : "INDEXES", types, List.of(), context.results());
    }

    Command terminate(CypherParser.TerminateContext context) {
        return listing(context, "TERMINATIONS", null, ids(context.ids()), context.results());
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
            return Stream.of(builders.constant(id.start));
        }
        return id.PARAMETER() != null
                ? Stream.of(AtomBuilder.parameter(id.start))
                : id.STRING().stream().map(text -> builders.constant(text.getSymbol()));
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

    /// Null if the command lists something else.
    private static @Nullable Subject subject(ShowContext context) {
        List<String> words = Builders.map(context.plainName(), word -> Tokens.keyword(word.start));
        boolean hasIds = context.ids() != null;
        if (words.getFirst().equals("DATABASE") || words.getFirst().equals("DATABASES")) {
            if (words.size() == 1) {
                return new Subject("DATABASES", List.of());
            }
            return words.size() == 2 && !hasIds
                    ? picking("DATABASES", Tokens.text(context.plainName(1)), context)
                    : null;
        }
        if (words.equals(List.of("SETTING")) || words.equals(List.of("SETTINGS"))) {
            return new Subject("SETTINGS", List.of());
        }
        if (hasIds) {
            return null;
        }
        String phrase = String.join(" ", words);
        return switch (phrase) {
            case "DEFAULT DATABASE", "HOME DATABASE" -> picking("DATABASES", Product.DATABASE, context);
            case "CURRENT USER" -> new Subject("CURRENT_USER", List.of());
            case "USER", "USERS" -> new Subject("USERS", List.of());
            case "ROLE", "ROLES", "POPULATED ROLES" -> picking("ROLES", words.contains("POPULATED"), context);
            case "ROLES WITH USERS", "POPULATED ROLES WITH USERS" ->
                    picking("ROLE_MEMBERS", words.contains("POPULATED"), context);
            default ->
                    switch (String.join(" ", withoutExecutable(words))) {
                        case "PROCEDURE", "PROCEDURES" -> new Subject("PROCEDURES", List.of());
                        case "FUNCTION", "FUNCTIONS" -> new Subject("FUNCTIONS", List.of());
                        case "BUILT IN FUNCTION", "BUILT IN FUNCTIONS" -> picking("FUNCTIONS", true, context);
                        case "USER DEFINED FUNCTION", "USER DEFINED FUNCTIONS" -> picking("FUNCTIONS", false, context);
                        default -> null;
                    };
        };
    }

    /// Anyone may execute anything, so `EXECUTABLE [BY CURRENT USER | BY name]` leaves nothing out.
    private static List<String> withoutExecutable(List<String> words) {
        int at = words.indexOf("EXECUTABLE");
        List<String> by = words.subList(at + 1, words.size());
        boolean wellFormed =
                by.isEmpty()
                        || by.equals(List.of("BY", "CURRENT", "USER"))
                        || (by.size() == 2 && by.getFirst().equals("BY"));
        return at >= 0 && wellFormed ? words.subList(0, at) : words;
    }

    private static Subject picking(String listing, Object key, ShowContext context) {
        return new Subject(listing, List.of(new Expression.Constant(key, span(context))));
    }

    /// What the words between SHOW and INDEXES select, as values of the `type` column. Null if they mean nothing.
    private static @Nullable List<String> indexTypes(String words) {
        return Set.of("RANGE", "TEXT", "POINT", "LOOKUP", "FULLTEXT", "VECTOR").contains(words) ? List.of(words) : null;
    }

    /// The same for SHOW … CONSTRAINTS.
    private static @Nullable List<String> constraintTypes(String words) {
        String first = words.substring(0, words.indexOf(' ') + 1);
        boolean nodes = first.equals("NODE ");
        boolean relationships = first.equals("RELATIONSHIP ") || first.equals("REL ");
        RuleKind kind =
                switch (nodes || relationships ? words.substring(first.length()) : words) {
                    case "UNIQUE", "UNIQUENESS", "PROPERTY UNIQUE", "PROPERTY UNIQUENESS" -> RuleKind.UNIQUENESS;
                    case "EXIST", "EXISTENCE", "PROPERTY EXIST", "PROPERTY EXISTENCE" -> RuleKind.EXISTENCE;
                    case "KEY" -> RuleKind.KEY;
                    case "PROPERTY TYPE" -> RuleKind.PROPERTY_TYPE;
                    default -> null;
                };
        if (kind == null) {
            return null;
        }
        return Stream.of(EntityKind.values())
                .filter(entity -> entity == EntityKind.NODE ? !relationships : !nodes)
                .map(kind::constraintType)
                .toList();
    }
}
