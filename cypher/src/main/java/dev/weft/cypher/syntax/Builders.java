package dev.weft.cypher.syntax;

import dev.weft.cypher.ast.Expression;
import dev.weft.engine.error.WeftException;

import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/// Ties together the builders of one statement, which call one another as the grammar's rules do.
final class Builders {
    static final int MAX_OPERATOR_DEPTH = 500;

    final Source source;
    final ExpressionBuilder expressions = new ExpressionBuilder(this);
    final AtomBuilder atoms = new AtomBuilder(this);
    final LabelBuilder labels = new LabelBuilder(this);
    final PatternBuilder patterns = new PatternBuilder(this);
    final CatalogBuilder catalog = new CatalogBuilder(this);
    final ClauseBuilder clauses = new ClauseBuilder(this);
    private int operatorDepth;

    Builders(Source source) {
        this.source = source;
    }

    /// A chain of operators is flat in the grammar, but each of them adds a level to the tree.
    void descend(ParserRuleContext chain, int operators) {
        operatorDepth += operators;
        if (operatorDepth > MAX_OPERATOR_DEPTH) {
            throw error(
                    chain,
                    "The expression chains more than "
                            + MAX_OPERATOR_DEPTH
                            + " operators. Name some of its parts with WITH, or use reduce()");
        }
    }

    void ascend(int operators) {
        operatorDepth -= operators;
    }

    Object value(Token literal) {
        return source.value(literal.getTokenIndex());
    }

    /// A literal whose value the bound statement holds, so that it is never lifted.
    Expression constant(Token literal) {
        return new Expression.Constant(value(literal), Tokens.span(literal));
    }

    WeftException error(ParserRuleContext at, String problem) {
        return source.syntaxError(Tokens.span(at), problem);
    }

    WeftException unsupported(ParserRuleContext at, String feature) {
        return unsupported(at, feature, "");
    }

    WeftException unsupported(ParserRuleContext at, String feature, String advice) {
        return source.unsupported(Tokens.span(at), feature, advice);
    }

    static <T, R> List<R> map(List<T> items, Function<? super T, ? extends R> build) {
        List<R> built = new ArrayList<>(items.size());
        for (T item : items) {
            built.add(build.apply(item));
        }
        return built;
    }
}
