package dev.weft.cypher.syntax;

import static java.util.Objects.requireNonNull;

import dev.weft.cypher.grammar.CypherParser;
import dev.weft.engine.error.WeftException;

import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.InputMismatchException;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;

import java.util.List;

/// Runs the grammar: first in ANTLR's quick SLL mode, and in full LL only to confirm and describe a failure.
final class StatementParser extends CypherParser {
    static final int MAX_NESTING = 100;

    private final Source source;
    private int nesting;

    private StatementParser(
            Source source, List<? extends Token> tokens, PredictionMode mode, BailErrorStrategy errors) {
        super(new CommonTokenStream(new ListTokenSource(tokens)));
        this.source = source;
        removeErrorListeners();
        setErrorHandler(errors);
        getInterpreter().setPredictionMode(mode);
    }

    static StatementContext parse(Source source, List<? extends Token> tokens) {
        try {
            return new StatementParser(source, tokens, PredictionMode.SLL, new BailErrorStrategy()).statement();
        } catch (ParseCancellationException _) {
            return parseExactly(source, tokens);
        }
    }

    private static StatementContext parseExactly(Source source, List<? extends Token> tokens) {
        try {
            return new StatementParser(source, tokens, PredictionMode.LL, new StopAtEarliestChoice()).statement();
        } catch (ParseCancellationException e) {
            RecognitionException failure = (RecognitionException) requireNonNull(e.getCause());
            throw source.syntaxError(Tokens.span(failure.getOffendingToken()), Expectations.describe(failure, tokens));
        }
    }

    static WeftException tooDeep(Source source, Token at) {
        return source.syntaxError(
                Tokens.span(at),
                "The statement nests more than " + MAX_NESTING + " levels deep. Name some of its parts with WITH");
    }

    @Override
    public void enterRule(ParserRuleContext context, int state, int rule) {
        if (nests(rule) && ++nesting > MAX_NESTING) {
            throw tooDeep(source, getCurrentToken());
        }
        super.enterRule(context, state, rule);
    }

    @Override
    public void exitRule() {
        if (nests(_ctx.getRuleIndex())) {
            nesting--;
        }
        super.exitRule();
    }

    /// Every cycle in the grammar passes through one of these.
    private static boolean nests(int rule) {
        return switch (rule) {
            case RULE_term, RULE_query, RULE_foreach, RULE_parenthesizedPath, RULE_labelOr, RULE_type -> true;
            default -> false;
        };
    }

    /// Left alone, the parser would skip every optional part before failing, and forget that it could have taken them.
    private static final class StopAtEarliestChoice extends BailErrorStrategy {
        @Override
        public void sync(Parser parser) {
            if (!parser.isExpectedToken(parser.getCurrentToken().getType())) {
                throw new ParseCancellationException(new InputMismatchException(parser));
            }
        }
    }
}
