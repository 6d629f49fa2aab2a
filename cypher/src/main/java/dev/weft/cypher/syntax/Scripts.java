package dev.weft.cypher.syntax;

import dev.weft.cypher.grammar.CypherLexer;

import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.Interval;

import java.util.ArrayList;
import java.util.List;

public final class Scripts {
    /// A statement, and how many code points of the script come before it.
    public record Piece(int start, String text) {}

    private Scripts() {}

    /// The statements of a script, without the semicolons, spaces and comments between them.
    ///
    /// A quote or comment that is never closed takes the rest of the script into its statement, which will not parse.
    public static List<String> split(String script) {
        return pieces(script).stream().map(Piece::text).toList();
    }

    /// Like [#split], with the place of each.
    public static List<Piece> pieces(String script) {
        CharStream characters = CharStreams.fromString(script);
        CypherLexer lexer = new CypherLexer(characters);
        List<Piece> statements = new ArrayList<>();
        Token token = lexer.nextToken();
        while (token.getType() != Token.EOF) {
            int start = token.getStartIndex();
            int stop = -1;
            for (;
                    token.getType() != CypherLexer.SEMICOLON && token.getType() != Token.EOF;
                    token = lexer.nextToken()) {
                if (token.getType() == CypherLexer.UNCLOSED) {
                    characters.seek(characters.size());
                }
                stop = characters.index() - 1;
            }
            if (stop >= start) {
                statements.add(new Piece(start, characters.getText(Interval.of(start, stop))));
            }
            token = lexer.nextToken();
        }
        return statements;
    }
}
