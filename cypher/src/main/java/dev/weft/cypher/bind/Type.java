package dev.weft.cypher.bind;

import org.jspecify.annotations.Nullable;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/// What is known of a value before it is computed. Any of them may also be null.
///
/// @param element for a list, the type of all its elements, if that is known
record Type(Kind kind, @Nullable Type element) {
    enum Kind {
        ANY,
        BOOLEAN,
        INTEGER,
        FLOAT,
        STRING,
        LIST,
        MAP,
        NODE,
        RELATIONSHIP,
        PATH;

        String display() {
            return name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT);
        }
    }

    static final Type ANY = new Type(Kind.ANY, null);
    static final Type BOOLEAN = new Type(Kind.BOOLEAN, null);
    static final Type INTEGER = new Type(Kind.INTEGER, null);
    static final Type FLOAT = new Type(Kind.FLOAT, null);
    static final Type STRING = new Type(Kind.STRING, null);
    static final Type MAP = new Type(Kind.MAP, null);
    static final Type NODE = new Type(Kind.NODE, null);
    static final Type RELATIONSHIP = new Type(Kind.RELATIONSHIP, null);
    static final Type PATH = new Type(Kind.PATH, null);

    static Type of(@Nullable Object constant) {
        if (constant instanceof String) {
            return STRING;
        }
        if (constant instanceof Number) {
            return constant instanceof Long ? INTEGER : FLOAT;
        }
        if (constant instanceof List) {
            return listOf(ANY);
        }
        return constant instanceof Boolean ? BOOLEAN : ANY;
    }

    /// Keeps only the kind of the elements, so that types stay shallow however lists are wrapped.
    static Type listOf(Type element) {
        return new Type(Kind.LIST, new Type(element.kind, null));
    }

    static Type common(List<Type> types) {
        for (Type type : types) {
            if (type.kind != types.getFirst().kind || type.elements().kind != types.getFirst().elements().kind) {
                return ANY;
            }
        }
        return types.isEmpty() ? ANY : types.getFirst();
    }

    Type elements() {
        return element == null ? ANY : element;
    }

    boolean is(Kind other) {
        return kind == other;
    }

    boolean isNumber() {
        return kind == Kind.INTEGER || kind == Kind.FLOAT;
    }

    boolean mayBe(Kind... kinds) {
        return kind == Kind.ANY || Arrays.asList(kinds).contains(kind);
    }

    String mismatch(Kind... expected) {
        List<String> names = Arrays.stream(expected).map(Kind::display).toList();
        String others = String.join(", ", names.subList(0, names.size() - 1));
        return "Type mismatch: expected %s%s but was %s"
                .formatted(others.isEmpty() ? "" : others + " or ", names.getLast(), kind.display());
    }
}
