package dev.weft.cypher.syntax;

import static dev.weft.cypher.syntax.Tokens.span;

import dev.weft.api.Product;
import dev.weft.cypher.ast.Clause;
import dev.weft.cypher.ast.Name;
import dev.weft.cypher.grammar.CypherParser.CallContext;
import dev.weft.cypher.grammar.CypherParser.ClauseContext;
import dev.weft.cypher.grammar.CypherParser.ProcedureCallContext;
import dev.weft.cypher.grammar.CypherParser.QualifiedNameContext;
import dev.weft.cypher.grammar.CypherParser.ReturnClauseContext;
import dev.weft.cypher.grammar.CypherParser.UseContext;
import dev.weft.cypher.grammar.CypherParser.YieldItemContext;
import dev.weft.engine.error.ErrorCode;

import java.util.List;

/// Builds what names a procedure or a database.
final class CatalogBuilder {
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

    private static Clause.Yield yielded(YieldItemContext item) {
        return new Clause.Yield(
                Tokens.nameOf(item.column), Tokens.nameOf(item.alias == null ? item.column : item.alias));
    }

    private static Name name(QualifiedNameContext context) {
        return new Name(String.join(".", Builders.map(context.name(), Tokens::text)), span(context));
    }
}
