package dev.weft.cypher.syntax;

import dev.weft.cypher.grammar.CypherLexer;

import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/// A token of text that may be unfinished, for editors. Spaces and comments are what lies between tokens.
///
/// @param start in UTF-16 units
public record Lexeme(Kind kind, int start, String text) {
    public enum Kind {
        /// A word that the grammar knows. It may be serving as a name.
        KEYWORD,
        NAME,
        PARAMETER,
        NUMBER,
        STRING,
        SYMBOL,
        /// A quote or comment that is never closed, with the rest of the text.
        UNCLOSED
    }

    public static List<Lexeme> scan(String text) {
        var lexer = new CypherLexer(CharStreams.fromString(text));
        List<Lexeme> lexemes = new ArrayList<>();
        int end = 0;
        int codePoints = 0;
        for (Token token = lexer.nextToken(); token.getType() != Token.EOF; token = lexer.nextToken()) {
            int start = text.offsetByCodePoints(end, token.getStartIndex() - codePoints);
            if (token.getType() == CypherLexer.UNCLOSED) {
                lexemes.add(new Lexeme(Kind.UNCLOSED, start, text.substring(start)));
                break;
            }
            codePoints = token.getStopIndex() + 1;
            end = text.offsetByCodePoints(start, codePoints - token.getStartIndex());
            lexemes.add(new Lexeme(kindOf(token.getType()), start, text.substring(start, end)));
        }
        return lexemes;
    }

    /// In capitals.
    public static List<String> keywords() {
        return IntStream.range(1, CypherLexer.ESCAPED_NAME)
                .mapToObj(type -> CypherLexer.VOCABULARY.getLiteralName(type).replace("'", ""))
                .toList();
    }

    public int end() {
        return start + text.length();
    }

    /// What a string or a number stands for. It fails for one that is malformed.
    public Object value() {
        return new Source(text).value(0);
    }

    public boolean isWord() {
        return kind == Kind.KEYWORD || kind == Kind.NAME;
    }

    /// Whether it is this symbol or keyword.
    public boolean is(String symbol) {
        return text.equalsIgnoreCase(symbol);
    }

    private static Kind kindOf(int type) {
        return switch (type) {
            case CypherLexer.IDENTIFIER, CypherLexer.ESCAPED_NAME -> Kind.NAME;
            case CypherLexer.PARAMETER -> Kind.PARAMETER;
            case CypherLexer.INTEGER, CypherLexer.FLOAT -> Kind.NUMBER;
            case CypherLexer.STRING -> Kind.STRING;
            default -> Tokens.isName(type) ? Kind.KEYWORD : Kind.SYMBOL;
        };
    }
}
