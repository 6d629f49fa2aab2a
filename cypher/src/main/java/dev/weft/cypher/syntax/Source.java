package dev.weft.cypher.syntax;

import static java.util.Objects.requireNonNull;

import dev.weft.cypher.ast.Command;
import dev.weft.cypher.ast.Span;
import dev.weft.cypher.grammar.CypherLexer;
import dev.weft.cypher.grammar.CypherParser;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.Position;
import dev.weft.engine.error.WeftException;

import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.Interval;
import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// The text of one statement, as tokens. A literal is known by the index of its token.
public final class Source {
    /// How much of a long line an error shows on each side of its place.
    private static final int EXCERPT_MARGIN = 100;

    private final String text;
    private final CharStream characters;
    private final List<CommonToken> tokens = new ArrayList<>();
    private final List<@Nullable Object> values = new ArrayList<>();
    private final BitSet literals = new BitSet();

    public Source(String text) {
        this.text = text;
        characters = CharStreams.fromString(text);
        CypherLexer lexer = new CypherLexer(characters);
        CommonToken token;
        do {
            token = (CommonToken) lexer.nextToken();
            token.setTokenIndex(tokens.size());
            tokens.add(token);
            values.add(decode(token));
        } while (token.getType() != Token.EOF);
        new ConstantLists(tokens, values).collapse();
        for (int index = 0; index < values.size(); index++) {
            literals.set(index, values.get(index) != null && !Literals.needsSign(values.get(index)));
        }
    }

    public Command parse() {
        new Retagger(this, tokens).run();
        return new CommandBuilder(new Builders(this)).statement(StatementParser.parse(this, tokens));
    }

    /// Whether it may be a command that gives a user a password.
    public boolean setsPassword() {
        for (int index = 0; index < tokens.size() - 1; index++) {
            if (type(index) == CypherLexer.SET && Secrets.beginsPassword(Tokens.keyword(tokens.get(index + 1)))) {
                return true;
            }
        }
        return false;
    }

    /// The indexes of the numbers, the strings and the [ConstantLists] that another of their type could stand in for.
    public BitSet literals() {
        return (BitSet) literals.clone();
    }

    public Object value(int literal) {
        return requireNonNull(values.get(literal));
    }

    /// One for each token, null for those that are not literals.
    public List<@Nullable Object> values(Span span) {
        return values.subList(span.first(), span.last() + 1);
    }

    /// The text with each literal replaced by a fixed one of its type.
    public String shape() {
        StringBuilder shape = new StringBuilder(text.length());
        int copied = 0;
        for (int literal = literals.nextSetBit(0); literal >= 0; literal = literals.nextSetBit(literal + 1)) {
            Token token = tokens.get(literal);
            shape.append(between(copied, token.getStartIndex()));
            shape.append(
                    switch (token.getType()) {
                        case CypherLexer.INTEGER -> " 0 ";
                        case CypherLexer.FLOAT -> " 0.0 ";
                        case CypherParser.CONSTANT_LIST -> ConstantLists.SHAPE;
                        default -> " '' ";
                    });
            copied = token.getStopIndex() + 1;
        }
        return shape.append(between(copied, characters.size())).toString();
    }

    public String text(Span span) {
        return between(tokens.get(span.first()).getStartIndex(), tokens.get(span.last()).getStopIndex() + 1);
    }

    /// Whether two spans say the same, apart from their literals, their spacing, and the case of keywords and
    /// functions.
    public boolean sameShape(Span left, Span right) {
        if (left.last() - left.first() != right.last() - right.first()) {
            return false;
        }
        for (int a = left.first(), b = right.first(); a <= left.last(); a++, b++) {
            if (!sameToken(a, b)) {
                return false;
            }
        }
        return true;
    }

    /// The names within a span that could be variables.
    public Set<String> names(Span span) {
        Set<String> names = new HashSet<>();
        for (int index = span.first(); index <= span.last(); index++) {
            if (Tokens.isName(type(index)) && !followsDot(index) && type(index + 1) != CypherLexer.LPAREN) {
                names.add(Tokens.name(tokens.get(index).getText()));
            }
        }
        return names;
    }

    public WeftException syntaxError(Span at, String problem) {
        return error(ErrorCode.SYNTAX, at, problem);
    }

    /// For valid Cypher that Weft does not run.
    public WeftException unsupported(Span at, String feature, String advice) {
        return error(
                ErrorCode.UNSUPPORTED, at, feature + " is not supported" + (advice.isEmpty() ? "" : ". ") + advice);
    }

    /// Laid out as Neo4j's errors are, because tools read the position from the message.
    public WeftException error(ErrorCode code, Span at, String problem) {
        Token token = tokens.get(at.first());
        int offset = text.offsetByCodePoints(0, token.getStartIndex());
        int lineStart = text.lastIndexOf('\n', offset - 1) + 1;
        int column = offset - lineStart + 1;
        int from = Math.max(lineStart, offset - EXCERPT_MARGIN);
        Secrets secrets = Secrets.in(text);
        String excerpt =
                secrets.masked()
                        .substring(from, Math.min(text.length(), offset + EXCERPT_MARGIN))
                        .lines()
                        .findFirst()
                        .orElse("");
        String message =
                "%s (line %d, column %d (offset: %d))\n\"%s\"\n%s^"
                        .formatted(
                                secrets.hides(offset, offset + token.getText().length())
                                        ? withoutQuote(problem)
                                        : problem,
                                token.getLine(),
                                column,
                                offset,
                                excerpt,
                                " ".repeat(offset - from + 1));
        return new WeftException(code, message, new Position(offset, token.getLine(), column), null);
    }

    Token token(int index) {
        return tokens.get(index);
    }

    /// What is wrong with a secret, without the input that the problem quotes.
    private static String withoutQuote(String problem) {
        int expected = problem.lastIndexOf(": expected ");
        return "Invalid input, which is not shown because it may be a secret"
                + (expected >= 0
                        ? problem.substring(expected)
                        : ". Check its quotes and backslashes, or pass it as a parameter");
    }

    private boolean sameToken(int a, int b) {
        if (!Tokens.isName(type(a)) || !Tokens.isName(type(b))) {
            return type(a) == type(b)
                    && (type(a) != CypherLexer.PARAMETER || tokens.get(a).getText().equals(tokens.get(b).getText()));
        }
        String left = Tokens.name(tokens.get(a).getText());
        String right = Tokens.name(tokens.get(b).getText());
        boolean ignoreCase = type(a + 1) == CypherLexer.LPAREN || (Tokens.isOperatorWord(type(a)) && !followsDot(a));
        return ignoreCase ? left.equalsIgnoreCase(right) : left.equals(right);
    }

    private boolean followsDot(int index) {
        return index > 0 && type(index - 1) == CypherLexer.DOT;
    }

    private int type(int index) {
        return tokens.get(index).getType();
    }

    private String between(int start, int end) {
        return characters.getText(Interval.of(start, end - 1));
    }

    private @Nullable Object decode(Token token) {
        try {
            return Literals.decode(token);
        } catch (Literals.MalformedException e) {
            throw syntaxError(Tokens.span(token), e.problem());
        }
    }
}
