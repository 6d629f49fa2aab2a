package dev.weft.cypher.syntax;

import static dev.weft.cypher.syntax.Tokens.span;

import dev.weft.cypher.ast.Expression;
import dev.weft.cypher.ast.Expression.*;
import dev.weft.cypher.ast.Span;
import dev.weft.cypher.grammar.CypherParser;
import dev.weft.cypher.grammar.CypherParser.*;

import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/// Builds operators, giving the grammar's flat chains their precedence.
final class ExpressionBuilder {
    private final Builders builders;

    ExpressionBuilder(Builders builders) {
        this.builders = builders;
    }

    Expression expression(ExpressionContext context) {
        List<ComparisonContext> operands = context.comparison();
        if (operands.size() == 1) {
            return comparison(operands.getFirst());
        }
        int depth = context.XOR().size();
        builders.descend(context, depth);
        Expression grouped = new Chain(context, Builders.map(operands, this::comparison)).group(0);
        builders.ascend(depth);
        return grouped;
    }

    List<Expression> expressions(@Nullable ExpressionsContext context) {
        return context == null ? List.of() : Builders.map(context.expression(), this::expression);
    }

    @Nullable Expression where(@Nullable WhereContext context) {
        return context == null ? null : expression(context.expression());
    }

    private Expression comparison(ComparisonContext context) {
        List<PredicateContext> predicates = context.predicate();
        List<TerminalNode> negations = context.NOT();
        int depth = predicates.size() - 1 + negations.size();
        builders.descend(context, depth);
        Expression result = predicate(predicates.getFirst());
        if (predicates.size() > 1) {
            List<Expression> operands = new ArrayList<>(List.of(result));
            operands.addAll(Builders.map(predicates.subList(1, predicates.size()), this::predicate));
            List<String> operators = Builders.map(context.comparator(), ExpressionBuilder::comparator);
            Span span = span(predicates.getFirst()).through(span(context));
            result =
                    operators.size() == 1
                            ? new Operation(operators.getFirst(), operands, span)
                            : new ComparisonChain(operands, operators, span);
        }
        for (TerminalNode not : negations.reversed()) {
            result = new Operation("NOT", List.of(result), span(not.getSymbol()).through(span(context)));
        }
        builders.ascend(depth);
        return result;
    }

    static String comparator(ComparatorContext context) {
        return context.NOT_EQ() != null ? "<>" : context.start.getText();
    }

    Expression predicate(PredicateContext context) {
        List<TestContext> tests = context.test();
        builders.descend(context, tests.size());
        Expression result = arithmetic(context.arithmetic());
        LabelExpressionContext labels = context.labelExpression();
        if (labels != null) {
            result = new HasLabels(result, builders.labels.labels(labels), span(context).through(span(labels)));
        }
        for (TestContext test : tests) {
            result = test(result, test, span(context).through(span(test)));
        }
        builders.ascend(tests.size());
        return result;
    }

    Expression test(Expression subject, TestContext context, Span span) {
        return switch (context) {
            case BinaryTestContext test -> {
                String operator = Tokens.keyword(test.start) + (test.WITH() == null ? "" : " WITH");
                yield new Operation(operator, List.of(subject, arithmetic(test.arithmetic())), span);
            }
            case NullTestContext test ->
                    new Operation(test.NOT() == null ? "IS NULL" : "IS NOT NULL", List.of(subject), span);
            case TypeTestContext test -> {
                Expression type = new Constant(new TypeNames(builders).canonical(test.type()), span);
                yield negatedIf(test.NOT() != null, new Operation("IS ::", List.of(subject, type), span));
            }
            default -> {
                NormalizedTestContext test = (NormalizedTestContext) context;
                Expression form = normalForm(test.form == null ? "NFC" : test.form.getText(), span);
                yield negatedIf(test.NOT() != null, new Operation("IS NORMALIZED", List.of(subject, form), span));
            }
        };
    }

    Expression normalForm(String written, Span span) {
        String form = written.toUpperCase(Locale.ROOT);
        if (!List.of("NFC", "NFD", "NFKC", "NFKD").contains(form)) {
            throw builders.source.syntaxError(span, "Invalid normal form, expected NFC, NFD, NFKC or NFKD");
        }
        return new Constant(form, span);
    }

    private static Expression negatedIf(boolean negated, Expression test) {
        return negated ? new Operation("NOT", List.of(test), test.span()) : test;
    }

    private Expression arithmetic(ArithmeticContext context) {
        List<TermContext> terms = context.term();
        if (terms.size() == 1) {
            return term(terms.getFirst());
        }
        builders.descend(context, terms.size() - 1);
        Expression grouped = new Chain(context, Builders.map(terms, this::term)).group(0);
        builders.ascend(terms.size() - 1);
        return grouped;
    }

    Expression term(TermContext context) {
        List<AccessContext> accesses = context.access();
        int depth = context.getChildCount() - 1;
        int signs = depth - accesses.size();
        builders.descend(context, depth);
        Expression result = builders.atoms.atom(context.atom());
        if (context.atom() instanceof LiteralContext literal && isTwoToThe63(literal.start)) {
            if (signs == 0 || Tokens.child(context, --signs).getType() != CypherParser.MINUS) {
                throw builders.error(literal, Literals.INTEGER_TOO_LARGE);
            }
            result = new Constant(Long.MIN_VALUE, result.span());
        }
        for (AccessContext access : accesses) {
            result = access(result, access, span(context.atom()).through(span(access)));
        }
        while (signs > 0) {
            Token sign = Tokens.child(context, --signs);
            String operator = sign.getType() == CypherParser.MINUS ? "negate" : "unary +";
            result = new Operation(operator, List.of(result), span(sign).through(span(context)));
        }
        builders.ascend(depth);
        return result;
    }

    private boolean isTwoToThe63(Token literal) {
        return literal.getType() == CypherParser.INTEGER && Literals.needsSign(builders.value(literal));
    }

    private Expression access(Expression target, AccessContext context, Span span) {
        if (context.DOT() != null) {
            return new Property(target, Tokens.text(context.name()), span);
        }
        if (context.DOT_DOT() == null) {
            return new Operation("[]", List.of(target, expression(context.from)), span);
        }
        Expression from = context.from == null ? new Constant(0L, span) : expression(context.from);
        Expression to = context.to == null ? new Constant(Long.MAX_VALUE, span) : expression(context.to);
        return new Operation("[..]", List.of(target, from, to), span);
    }

    /// Precedence climbing over a rule whose children are operands and operators in turn. All group to the left.
    private static final class Chain {
        private final ParserRuleContext context;
        private final List<Expression> operands;
        private int current;

        Chain(ParserRuleContext context, List<Expression> operands) {
            this.context = context;
            this.operands = operands;
        }

        /// Takes the operands that are joined by operators tighter than `floor`.
        Expression group(int floor) {
            Span start = currentSpan();
            Expression left = operands.get(current);
            while (precedence(nextOperator()) > floor) {
                int type = nextOperator();
                String operator = Tokens.keyword(Tokens.child(context, 2 * current + 1));
                List<Expression> joined = new ArrayList<>(List.of(left));
                do {
                    current++;
                    joined.add(group(precedence(type)));
                } while (nextOperator() == type && (type == CypherParser.AND || type == CypherParser.OR));
                left = new Operation(operator, joined, start.through(currentSpan()));
            }
            return left;
        }

        private Span currentSpan() {
            return span((ParserRuleContext) context.getChild(2 * current));
        }

        private int nextOperator() {
            return current + 1 < operands.size() ? Tokens.child(context, 2 * current + 1).getType() : Token.EOF;
        }

        private static int precedence(int operator) {
            return switch (operator) {
                case CypherParser.OR -> 1;
                case CypherParser.XOR -> 2;
                case CypherParser.AND -> 3;
                case CypherParser.PLUS, CypherParser.MINUS, CypherParser.CONCAT -> 4;
                case CypherParser.STAR, CypherParser.SLASH, CypherParser.PERCENT -> 5;
                case CypherParser.CARET -> 6;
                default -> 0;
            };
        }
    }
}
