package dev.weft.cypher.syntax;

import static dev.weft.cypher.syntax.Tokens.nameOf;
import static dev.weft.cypher.syntax.Tokens.span;

import dev.weft.cypher.ast.Clause;
import dev.weft.cypher.ast.Clause.*;
import dev.weft.cypher.grammar.CypherParser;
import dev.weft.cypher.grammar.CypherParser.*;

import org.antlr.v4.runtime.ParserRuleContext;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Builds LOAD, and checks its options.
final class LoadBuilder {
    private final Builders builders;

    LoadBuilder(Builders builders) {
        this.builders = builders;
    }

    Clause loadCsv(LoadCsvContext context) {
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
                builders.expressions.expression(context.expression()),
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
}
