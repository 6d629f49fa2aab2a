package dev.weft.server.shell;

import dev.weft.api.GraphPath;
import dev.weft.api.Node;
import dev.weft.api.Relationship;
import dev.weft.cypher.syntax.Lexeme;
import dev.weft.cypher.syntax.Secrets;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.value.ValueText;
import dev.weft.server.connection.ClientFailure;
import dev.weft.server.connection.Connection;
import dev.weft.server.output.FailureText;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// The parameters that go with every statement.
public final class Parameters {
    private static final String ASSIGNMENT = "(?s)\\s*\\$?(?:`([^`]+)`|([\\p{L}\\p{N}_]+))\\s*(?:=>|=|:)(.*)";

    private final Connection connection;
    private final Map<String, @Nullable Object> values = new TreeMap<>();

    Parameters(Connection connection) {
        this.connection = connection;
    }

    public void put(String name, String text) {
        values.put(name, text);
    }

    /// Takes `name => expression`, `name=expression` or a map. The database works the value out, once.
    public void assign(String assignment) {
        Matcher named = Pattern.compile(ASSIGNMENT).matcher(assignment);
        if (named.matches()) {
            values.put(Objects.requireNonNullElse(named.group(1), named.group(2)), evaluate(named.group(3)));
        } else if (assignment.strip().startsWith("{") && evaluate(assignment) instanceof Map<?, ?> map) {
            map.forEach((name, value) -> values.put((String) name, value));
        } else {
            throw new ClientFailure("A parameter needs a name and a value, as in age=42 or {age: 42}.");
        }
    }

    Map<String, @Nullable Object> values() {
        return Collections.unmodifiableMap(values);
    }

    /// A name and a literal in each, but for passwords.
    List<List<@Nullable Object>> rows() {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        Secrets.blank(values).forEach((name, value) -> rows.add(Arrays.asList(name, ValueText.literal(value))));
        return rows;
    }

    void clear() {
        values.clear();
    }

    private @Nullable Object evaluate(String expression) {
        List<List<@Nullable Object>> rows;
        try {
            rows = ask(expression);
        } catch (WeftException failure) {
            String problem = FailureText.of(String.valueOf(failure.getMessage()), 1, 0).problem();
            String advice =
                    failure.code() == ErrorCode.SYNTAX
                            ? "\nThe value is Cypher, so text needs quotes, as in name='Ann'."
                            : "";
            throw new ClientFailure("Cannot work out the parameter: " + problem + advice, failure);
        }
        if (rows.size() != 1 || rows.getFirst().size() != 1) {
            throw new ClientFailure("A parameter has one value. Put several in a list, as in ids=[1, 2].");
        }
        Object value = rows.getFirst().getFirst();
        if (holdsGraph(value)) {
            throw new ClientFailure("A parameter cannot hold a node, relationship or path. Use its elementId().");
        }
        return value;
    }

    /// Any string may be a password, and a server logs a statement's text. So each goes as a parameter, under a name
    /// that SHOW TRANSACTIONS blanks.
    private List<List<@Nullable Object>> ask(String expression) {
        Map<String, @Nullable Object> sent = new HashMap<>(values);
        var query = new StringBuilder("RETURN ");
        int copied = 0;
        for (Lexeme token : Lexeme.scan(expression)) {
            if (token.kind() == Lexeme.Kind.STRING) {
                String name = "text_or_password_" + token.start();
                sent.put(name, token.value());
                query.append(expression, copied, token.start()).append('$').append(name).append(' ');
                copied = token.end();
            }
        }
        return connection.ask(query + expression.substring(copied), sent);
    }

    private static boolean holdsGraph(@Nullable Object value) {
        return switch (value) {
            case Node _, Relationship _, GraphPath _ -> true;
            case List<?> list -> list.stream().anyMatch(Parameters::holdsGraph);
            case Map<?, ?> map -> map.values().stream().anyMatch(Parameters::holdsGraph);
            case null, default -> false;
        };
    }
}
