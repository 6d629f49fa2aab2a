package dev.weft.cypher.syntax;

import static dev.weft.cypher.syntax.Tokens.span;

import dev.weft.api.Product;
import dev.weft.cypher.ast.Clause;
import dev.weft.cypher.ast.Expression;
import dev.weft.cypher.ast.Name;
import dev.weft.cypher.grammar.CypherParser.CallContext;
import dev.weft.cypher.grammar.CypherParser.ClauseContext;
import dev.weft.cypher.grammar.CypherParser.ProcedureCallContext;
import dev.weft.cypher.grammar.CypherParser.QualifiedNameContext;
import dev.weft.cypher.grammar.CypherParser.ReturnClauseContext;
import dev.weft.cypher.grammar.CypherParser.ShowContext;
import dev.weft.cypher.grammar.CypherParser.UseContext;
import dev.weft.cypher.grammar.CypherParser.YieldItemContext;
import dev.weft.engine.error.ErrorCode;

import org.jspecify.annotations.Nullable;

import java.util.List;

/// Builds what names a procedure or a database, and reads the SHOW commands that list such things.
final class CatalogBuilder {
    /// @param keys what picks its rows, besides any ids that follow the words
    record Subject(String listing, List<Expression> keys) {}

    private final Builders builders;

    CatalogBuilder(Builders builders) {
        this.builders = builders;
    }

    Clause procedureCall(CallContext context) {
        ProcedureCallContext call = context.procedureCall();
        return new Clause.CallProcedure(
                context.OPTIONAL() != null,
                name(call.qualifiedName()),
                call.arguments() == null ? null : builders.expressions.expressions(call.arguments().expressions()),
                call.yieldItems() == null
                        ? List.of()
                        : Builders.map(call.yieldItems().yieldItem(), CatalogBuilder::yielded),
                builders.expressions.where(call.where()),
                span(context));
    }

    /// USE changes nothing, so long as it names the one database. The system database only lists things and holds
    /// users.
    void checkUse(UseContext use, boolean listing) {
        Name name = name(use.qualifiedName());
        if (use.arguments() != null) {
            throw builders.unsupported(use, "USE with a function", "Weft has one database");
        }
        if (name.text().equalsIgnoreCase(Product.SYSTEM_DATABASE)) {
            if (!listing) {
                throw builders.unsupported(
                        use, "USE system before anything but SHOW, CALL dbms.* or a command on users");
            }
        } else if (!name.text().equalsIgnoreCase(Product.DATABASE)) {
            throw builders.source.error(
                    ErrorCode.DATABASE_NOT_FOUND,
                    name.span(),
                    "The database '%s' does not exist. Leave USE out, or use '%s'"
                            .formatted(name.text(), Product.DATABASE));
        }
    }

    /// Whether the clauses after a USE only call one of the server's procedures, and return what it yields.
    static boolean onlyAsksServer(List<ClauseContext> clauses) {
        return clauses.get(1).getChild(0) instanceof CallContext call
                && call.procedureCall() != null
                && name(call.procedureCall().qualifiedName()).text().startsWith("dbms.")
                && clauses.stream().skip(2).allMatch(clause -> clause.getChild(0) instanceof ReturnClauseContext);
    }

    /// Null if the command lists something else.
    static @Nullable Subject subject(ShowContext context) {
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

    private static Clause.Yield yielded(YieldItemContext item) {
        return new Clause.Yield(
                Tokens.nameOf(item.column), Tokens.nameOf(item.alias == null ? item.column : item.alias));
    }

    private static Name name(QualifiedNameContext context) {
        return new Name(String.join(".", Builders.map(context.name(), Tokens::text)), span(context));
    }
}
