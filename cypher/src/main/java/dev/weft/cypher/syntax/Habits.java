package dev.weft.cypher.syntax;

import dev.weft.cypher.grammar.CypherParser;

import org.antlr.v4.runtime.Token;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/// Knows the usual ways to get Cypher's syntax wrong, from SQL, other languages or Neo4j 4, and what to write instead.
final class Habits {
    private static final int TOKENS_BEFORE = 16;
    private static final int TOKENS_AFTER = 2;

    /// Each line is a regular expression and advice. The expression is sought in the tokens around the failure, which
    /// `»` marks. They are in capitals and parted by spaces, with `'` for any string and `0` for any number.
    private static final String TABLE =
            """
    \\{ (\\w+ » |» 0 )\\}                => A parameter is written $name
    ^» SELECT|» UPDATE|(INSERT INTO|DELETE FROM) » => This is Cypher, not SQL: write MATCH (n:Label), and then RETURN, SET or DELETE
    ^» :                                 => A command that starts with ':' is for the shell
    » GROUP BY                           => There is no GROUP BY: the columns that do not aggregate are the keys
    » HAVING                             => To filter groups, write WITH ... WHERE
    » I?LIKE                             => Use STARTS WITH, ENDS WITH, CONTAINS or =~
    » BETWEEN                            => Write a range as 1 <= x <= 9
    » NULLS                              => Nulls sort as the greatest values. To change that, first order by x IS NULL
    » NOT (IN|CONTAINS|STARTS|ENDS)\\b   => NOT comes before the whole test, as in NOT x IN list
    » (STARTS?|ENDS?)_?WITH              => Write STARTS WITH or ENDS WITH
    (RETURN|WITH) DI[ST]\\w+ »           => Did you mean `DISTINCT`?
    \\bIN \\( \\S+ » ,                   => A list is written in square brackets
    \\bCAST \\(.* » AS                   => Convert with toInteger(), toFloat(), toString() or date()
    \\bFILTER \\(.* » WHERE              => Write filter() as [x IN list WHERE ...]
    = » =                                => Equality is a single '='
    » & &                                => Write AND
    (WHERE|AND|OR) » !                   => Write NOT
    \\. » \\*                            => For all the properties, write properties(n) or n {.*}
    » [‘’“”]                             => Retype the quotes as plain ' or "
    \\) (< )?- » [>(]|\\] » [>(]         => An arrow has two hyphens, as in (a)-->(b) or (a)-[:TYPE]->(b)
    \\{ \\w+ » =                         => A map is written {key: value}
    [{,] » ' :|\\bAS » '                 => A name has no quotes, or is in backticks
    CREATE (CONSTRAINT|INDEX) .*» ON\\b  => Write CREATE INDEX FOR (n:Label) ON (n.key), or CREATE CONSTRAINT FOR (n:Label) REQUIRE ...
    CREATE BTREE »                       => Leave BTREE out
    CREATE UNIQUE »                      => Use MERGE
    MATCH \\w+ » |(CREATE|MERGE) \\w+ » : => A node is written in parentheses, as in (n:Label)
    MERGE [^»]*\\) » ,                   => Give each path a MERGE of its own
    (LIMIT|SKIP) \\S+ » (ORDER|SKIP)\\b  => The order is ORDER BY, SKIP, LIMIT
    WHERE [^»]*» WHERE                   => Join conditions with AND
    (RETURN|UNWIND) [^»]*» WHERE         => WHERE follows MATCH or WITH. To filter here, write WITH ... WHERE
    [(\\[] (\\w+ )?: \\w+ » (\\w+ [){\\]]|- \\w)|\\. \\w+ » \\w+ [})] => A name with a space or a hyphen goes in backticks
    """;

    private Habits() {}

    /// A sentence to append to an error at a token, or nothing.
    static String advice(List<? extends Token> tokens, int at) {
        StringJoiner around = new StringJoiner(" ");
        for (int index = Math.max(0, at - TOKENS_BEFORE);
                index <= at + TOKENS_AFTER && index < tokens.size();
                index++) {
            around.add((index == at ? "» " : "") + word(tokens.get(index)));
        }
        for (String line : TABLE.lines().toList()) {
            int arrow = line.indexOf(" => ");
            if (Pattern.compile(line.substring(0, arrow).strip()).matcher(around.toString()).find()) {
                return ". " + line.substring(arrow + " => ".length());
            }
        }
        return "";
    }

    /// A sentence on the innermost bracket that is open at a token, if the statement has too few that close its kind.
    static String unclosed(List<? extends Token> tokens, int at) {
        Deque<Token> open = new ArrayDeque<>();
        for (Token token : tokens.subList(0, at)) {
            switch (word(token)) {
                case "(", "[", "{" -> open.push(token);
                case ")", "]", "}" -> open.poll();
                default -> {}
            }
        }
        if (open.isEmpty()) {
            return "";
        }
        Token bracket = open.getFirst();
        String closing = String.valueOf(")]}".charAt("([{".indexOf(word(bracket))));
        return count(tokens, word(bracket)) <= count(tokens, closing)
                ? ""
                : ". The '%s' at %d:%d may lack its '%s'"
                        .formatted(word(bracket), bracket.getLine(), bracket.getCharPositionInLine() + 1, closing);
    }

    private static long count(List<? extends Token> tokens, String word) {
        return tokens.stream().filter(token -> word(token).equals(word)).count();
    }

    private static String word(Token token) {
        return switch (token.getType()) {
            case CypherParser.STRING -> "'";
            case CypherParser.INTEGER, CypherParser.FLOAT, CypherParser.CONSTANT_LIST -> "0";
            case CypherParser.ESCAPED_NAME, CypherParser.PARAMETER -> "_";
            default -> Tokens.keyword(token);
        };
    }
}
