package dev.weft.cypher.syntax;

import static dev.weft.cypher.syntax.Tokens.span;

import dev.weft.cypher.ast.Command;
import dev.weft.cypher.ast.Expression;
import dev.weft.cypher.grammar.CypherParser;
import dev.weft.cypher.grammar.CypherParser.*;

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
            Expression rows = periodic.INTEGER() == null ? null : builders.constant(periodic.INTEGER().getSymbol());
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
            return new ShowBuilder(builders).show(context.show());
        }
        if (context.terminate() != null) {
            return new ShowBuilder(builders).terminate(context.terminate());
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
}
