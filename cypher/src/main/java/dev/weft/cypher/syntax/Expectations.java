package dev.weft.cypher.syntax;

import static dev.weft.cypher.grammar.CypherParser.*;

import dev.weft.cypher.grammar.CypherParser;

import org.antlr.v4.runtime.NoViableAltException;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.ATNConfig;
import org.antlr.v4.runtime.atn.Transition;
import org.antlr.v4.runtime.misc.IntervalSet;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/// Words a failure to parse. Where a whole family of tokens could have come, it names the family.
final class Expectations {
    private static final int LONGEST_QUOTE = 40;

    private Expectations() {}

    static String describe(RecognitionException failure, List<? extends Token> tokens) {
        Token found = failure.getOffendingToken();
        IntervalSet expected = expected(failure);
        String text = found.getType() == EOF ? "" : found.getText();
        String advice = Habits.advice(tokens, found.getTokenIndex());
        if (advice.isEmpty() && Tokens.isName(found.getType()) && !expected.contains(IDENTIFIER)) {
            advice = NearNames.suggest(text, spellings(expected.and(IntervalSet.of(1, IDENTIFIER))));
        }
        if (advice.isEmpty()) {
            advice = Habits.unclosed(tokens, found.getTokenIndex());
        }
        List<String> choices = choices(expected);
        String last = choices.removeLast();
        return "Invalid input '%s': expected %s%s"
                .formatted(
                        text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text,
                        choices.isEmpty() ? last : String.join(", ", choices) + " or " + last,
                        advice);
    }

    private static IntervalSet expected(RecognitionException failure) {
        IntervalSet expected = new IntervalSet();
        if (failure instanceof NoViableAltException deadEnd && deadEnd.getDeadEndConfigs() != null) {
            // The lookahead failed some tokens past the choice, so ask the states that it had reached.
            for (ATNConfig configuration : deadEnd.getDeadEndConfigs()) {
                for (Transition transition : configuration.state.getTransitions()) {
                    expected.addAll(transition.label());
                }
            }
        }
        return expected.isNil() ? expected.addAll(failure.getExpectedTokens()) : expected;
    }

    private static List<String> choices(IntervalSet expected) {
        List<String> choices = new ArrayList<>();
        Set<Integer> rest = new TreeSet<>(expected.toList());
        if (rest.contains(STRING) && rest.contains(IDENTIFIER) && rest.contains(LBRACKET)) {
            choices.add("an expression");
            rest.removeAll(firstOf(RULE_condition));
        } else if (rest.contains(IDENTIFIER) && rest.contains(ESCAPED_NAME)) {
            choices.add("a name");
            rest.removeAll(firstOf(RULE_name));
        }
        if (rest.contains(AND) || rest.contains(SLASH)) {
            choices.add("an operator");
            rest.removeAll(firstOf(RULE_test));
            rest.remove(COLON);
            rest.removeAll(firstOf(RULE_comparator));
            rest.removeAll(firstOf(RULE_access));
            rest.removeAll(List.of(AND, OR, XOR, PLUS, MINUS, STAR, SLASH, PERCENT, CARET, CONCAT, LPAREN, LBRACE));
        }
        if (rest.contains(SHOW)) {
            choices.add("a statement, such as MATCH, CREATE, LOAD CSV or RETURN");
            rest.removeAll(firstOf(RULE_statement));
        } else if (rest.contains(UNWIND)) {
            choices.add("a clause");
            rest.removeAll(firstOf(RULE_clause));
            rest.removeAll(firstOf(RULE_paging));
            rest.remove(UNION);
        }
        // These are only ever other spellings of a hyphen and of a list.
        rest.remove(DASH);
        rest.remove(CONSTANT_LIST);
        boolean end = rest.remove(EOF);
        if (end) {
            rest.remove(SEMICOLON);
        }
        rest.stream().map(Expectations::display).distinct().forEach(choices::add);
        if (end) {
            choices.add("the end of the statement");
        }
        return choices;
    }

    private static Set<Integer> firstOf(int rule) {
        return CypherParser._ATN.nextTokens(CypherParser._ATN.ruleToStartState[rule]).toSet();
    }

    private static List<String> spellings(IntervalSet keywords) {
        return keywords.toList().stream().map(type -> display(type).replace("'", "")).toList();
    }

    private static String display(int type) {
        return switch (type) {
            case IDENTIFIER, ESCAPED_NAME -> "a name";
            case INTEGER -> "an integer";
            case FLOAT -> "a float";
            case STRING -> "a string";
            case PARAMETER -> "a parameter";
            case NOT_EQ -> "'<>'";
            case LINKED_LPAREN -> display(LPAREN);
            case COMPREHENSION_LBRACKET -> display(LBRACKET);
            case BODY_BAR -> display(BAR);
            case FIRST_WHEN -> display(WHEN);
            default -> CypherParser.VOCABULARY.getDisplayName(type);
        };
    }
}
