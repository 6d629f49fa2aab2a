package dev.weft.cypher.syntax;

import dev.weft.cypher.grammar.CypherLexer;
import dev.weft.cypher.grammar.CypherParser;
import dev.weft.engine.value.ArrayMap;
import dev.weft.engine.value.MapKeys;

import org.antlr.v4.runtime.CommonToken;
import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// Makes one literal of each long list that holds only constants, as programs write for IN and UNWIND. It then costs
/// what a parameter does: there is no tree for its elements, and lists of any length share a plan.
final class ConstantLists {
    private static final int FEWEST_ELEMENTS = 16;

    /// It is such a list itself, so no other text has the same shape.
    static final String SHAPE = " [0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0] ";

    private static final Object NOT_CONSTANT = new Object();

    private final List<CommonToken> tokens;
    private final List<@Nullable Object> values;
    private final Map<List<String>, MapKeys> sharedKeys = new HashMap<>();
    private int next;

    /// @param values one for each token, null for those that are not literals
    ConstantLists(List<CommonToken> tokens, List<@Nullable Object> values) {
        this.tokens = tokens;
        this.values = values;
    }

    void collapse() {
        int kept = 0;
        for (int first = 0; first < tokens.size(); first++, kept++) {
            CommonToken token = tokens.get(first);
            Object value = values.get(first);
            next = first;
            if (token.getType() == CypherLexer.LBRACKET
                    && constant(0) instanceof List<?> list
                    && list.size() >= FEWEST_ELEMENTS) {
                first = next - 1;
                token.setType(CypherParser.CONSTANT_LIST);
                token.setStopIndex(tokens.get(first).getStopIndex());
                value = list;
            }
            token.setTokenIndex(kept);
            tokens.set(kept, token);
            values.set(kept, value);
        }
        tokens.subList(kept, tokens.size()).clear();
        values.subList(kept, values.size()).clear();
    }

    private @Nullable Object constant(int depth) {
        boolean negative = take(CypherLexer.MINUS);
        Object value = values.get(next);
        int type = tokens.get(next++).getType();
        if (negative) {
            return value instanceof Long whole
                    ? (Object) (-whole)
                    : value instanceof Double real ? (Object) (-real) : NOT_CONSTANT;
        }
        return switch (type) {
            case CypherLexer.INTEGER, CypherLexer.FLOAT, CypherLexer.STRING ->
                    Literals.needsSign(value) ? NOT_CONSTANT : value;
            case CypherLexer.TRUE, CypherLexer.FALSE -> type == CypherLexer.TRUE;
            case CypherLexer.NULL -> null;
            case CypherLexer.LBRACKET -> depth < StatementParser.MAX_NESTING ? list(depth + 1) : NOT_CONSTANT;
            case CypherLexer.LBRACE -> depth < StatementParser.MAX_NESTING ? map(depth + 1) : NOT_CONSTANT;
            default -> NOT_CONSTANT;
        };
    }

    private Object list(int depth) {
        List<@Nullable Object> list = new ArrayList<>();
        while (!take(CypherLexer.RBRACKET)) {
            Object element = list.isEmpty() || take(CypherLexer.COMMA) ? constant(depth) : NOT_CONSTANT;
            if (element == NOT_CONSTANT) {
                return NOT_CONSTANT;
            }
            list.add(element);
        }
        return Collections.unmodifiableList(list);
    }

    private Object map(int depth) {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        while (!take(CypherLexer.RBRACE)) {
            boolean parted = map.isEmpty() || take(CypherLexer.COMMA);
            CommonToken key = tokens.get(next++);
            Object value =
                    parted && Tokens.isName(key.getType()) && take(CypherLexer.COLON) ? constant(depth) : NOT_CONSTANT;
            if (value == NOT_CONSTANT) {
                return NOT_CONSTANT;
            }
            map.put(Tokens.name(key.getText()), value);
        }
        return new ArrayMap(
                sharedKeys.computeIfAbsent(List.copyOf(map.keySet()), MapKeys::new), map.values().toArray());
    }

    private boolean take(int type) {
        boolean found = tokens.get(next).getType() == type;
        next += found ? 1 : 0;
        return found;
    }
}
