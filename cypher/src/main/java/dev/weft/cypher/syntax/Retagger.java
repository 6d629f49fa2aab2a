package dev.weft.cypher.syntax;

import static dev.weft.cypher.grammar.CypherParser.*;

import org.antlr.v4.runtime.CommonToken;

import java.util.List;

/// Changes the type of each token whose meaning lies beyond a closing bracket, so that the parser need not look there.
///
/// Is `(a)` a node or an expression in parentheses? Does `|` join two labels or start a comprehension's body? With the
/// brackets paired first, each answer skips over whatever is nested, and the whole pass is linear.
final class Retagger {
    private final List<CommonToken> tokens;
    private final int[] types;

    /// For an opening bracket, the index of its closing one, or of the end if it has none. For other tokens, their own.
    private final int[] ends;

    /// Refuses brackets that nest too deep, before any lookahead can wander into them.
    Retagger(Source source, List<CommonToken> tokens) {
        this.tokens = tokens;
        types = new int[tokens.size()];
        ends = new int[tokens.size()];
        int[] open = new int[StatementParser.MAX_NESTING];
        int depth = 0;
        for (int index = 0; index < types.length; index++) {
            types[index] = tokens.get(index).getType() == DASH ? MINUS : tokens.get(index).getType();
            ends[index] = index;
            switch (types[index]) {
                case LPAREN, LBRACKET, LBRACE -> {
                    if (depth == open.length) {
                        throw StatementParser.tooDeep(source, tokens.get(index));
                    }
                    open[depth++] = index;
                    ends[index] = types.length - 1;
                }
                case RPAREN, RBRACKET, RBRACE -> {
                    if (depth > 0) {
                        ends[open[--depth]] = index;
                    }
                }
                default -> {}
            }
        }
    }

    void run() {
        int lastWhen = -1;
        for (int index = types.length - 1; index >= 0; index--) {
            switch (types[index]) {
                case LPAREN -> parenthesis(index);
                case LBRACKET -> bracket(index);
                case WHEN -> lastWhen = Math.max(lastWhen, index);
                case CASE, NOT, DISTINCT -> prefixKeyword(index, lastWhen);
                default -> {}
            }
        }
    }

    private void parenthesis(int open) {
        int before = type(open - 1);
        if (before == REDUCE || before == EXTRACT || before == FOREACH) {
            tagBodyBar(open);
        } else if (before != IDENTIFIER && isLinkedNode(open)) {
            tag(open, LINKED_LPAREN);
        }
    }

    private void bracket(int open) {
        boolean named = Tokens.isName(type(open + 1));
        boolean iterates = named && type(open + 2) == IN && !isConstant(type(open + 1));
        boolean matches = isLinkedNode(named && type(open + 2) == EQ ? open + 3 : open + 1);
        if ((iterates || matches) && !hasComma(open)) {
            tag(open, COMPREHENSION_LBRACKET);
            tagBodyBar(open);
        }
    }

    /// Such a keyword is a name if no operand can follow it.
    private void prefixKeyword(int index, int lastWhen) {
        boolean operand =
                switch (type(index + 1)) {
                    case DOT, COMMA, COLON, EQ, AS, RPAREN, RBRACKET, RBRACE, SEMICOLON, EOF -> false;
                    default ->
                            type(index - 1) != DOT
                                    && (types[index] != CASE || (lastWhen > index && !endsOperand(index + 1)));
                };
        if (!operand) {
            tag(index, IDENTIFIER);
        } else if (types[index] == CASE && type(index + 1) == WHEN) {
            tag(index + 1, FIRST_WHEN);
        }
    }

    /// Whether a token goes on from an operand, as in `case WHERE`, `case RETURN x` or `case {.id}`, and starts none.
    private boolean endsOperand(int index) {
        return switch (type(index)) {
            case WHERE, ORDER, LIMIT, MATCH, OPTIONAL, RETURN, SET, UNWIND, WITH ->
                    switch (type(index + 1)) {
                        case IDENTIFIER, CASE, BY, MATCH, INTEGER, LPAREN, LINKED_LPAREN -> true;
                        default -> false;
                    };
            default -> type(index) == LBRACE && type(index + 1) == DOT;
        };
    }

    /// The body starts at the first bar that does not follow a label or a type, or failing that at the last.
    private void tagBodyBar(int open) {
        int bar = -1;
        boolean inLabels = false;
        for (int index = open + 1; index < ends[open]; index = ends[index] + 1) {
            switch (types[index]) {
                case BAR -> bar = index;
                case COLON, COLON_COLON, IS -> inLabels = true;
                case AMPERSAND, BANG, PERCENT, DOLLAR, PARAMETER, LPAREN, LT, GT -> {}
                case AND, OR, XOR, END, WHERE -> inLabels = false;
                default -> inLabels &= Tokens.isName(types[index]);
            }
            if (bar == index && !inLabels) {
                break;
            }
        }
        if (bar >= 0) {
            tag(bar, BODY_BAR);
        }
    }

    private boolean hasComma(int open) {
        boolean inCase = false;
        for (int index = open + 1; index < ends[open]; index = ends[index] + 1) {
            // A comma between WHEN and THEN parts conditions, not elements.
            inCase = types[index] == WHEN || (inCase && types[index] != THEN);
            if (types[index] == COMMA && !inCase) {
                return true;
            }
        }
        return false;
    }

    private boolean isLinkedNode(int open) {
        if (!isNode(open)) {
            return false;
        }
        int next = skip(ends[open] + 1, LT);
        if (type(next++) != MINUS) {
            return false;
        }
        if (type(next) == LBRACKET) {
            next = ends[next] + 1;
        }
        return type(next) == MINUS && isNode(skip(next + 1, GT));
    }

    private boolean isNode(int open) {
        int first = type(open + 1);
        int afterName = Tokens.isName(first) && first != IS && first != WHERE ? type(open + 2) : first;
        return type(open) == LPAREN
                && switch (afterName) {
                    case RPAREN, COLON, IS, LBRACE, WHERE -> true;
                    default -> false;
                };
    }

    private static boolean isConstant(int type) {
        return type == NULL || type == TRUE || type == FALSE;
    }

    private int skip(int index, int optional) {
        return type(index) == optional ? index + 1 : index;
    }

    private int type(int index) {
        return index >= 0 && index < types.length ? types[index] : EOF;
    }

    private void tag(int index, int type) {
        tokens.get(index).setType(type);
    }
}
