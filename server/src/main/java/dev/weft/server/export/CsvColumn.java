package dev.weft.server.export;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.value.Lists;
import dev.weft.engine.value.ValueText;
import dev.weft.engine.value.ValueType;
import dev.weft.server.output.Formulas;

import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// One column of an exported file: the values of one type for one key. It sees them all before it writes any.
///
/// Two options in its heading keep the round trip exact. Under `guarded`, an apostrophe in front of a field is not part
/// of it. Under `terminator`, that character follows each element of a list, for lists that semicolons can't separate.
final class CsvColumn {
    private static final char SEPARATOR = ';';
    private static final char FIRST_TERMINATOR = '|';

    /// Naming a type takes longer than writing a value.
    private static final Map<ValueType, String> TYPE_NAMES =
            Stream.of(ValueType.values())
                    .collect(
                            Collectors.toMap(
                                    type -> type,
                                    type ->
                                            type.toString()
                                                    .replace("ZONED", "")
                                                    .replace(" ", "")
                                                    .toLowerCase(Locale.ROOT)));

    /// Among the fields of a row, once all columns are known.
    int place;

    private final String name;
    private final String type;
    private final boolean raw;
    private final BitSet inElements = new BitSet();
    private boolean needsTerminator;
    private boolean guarded;

    /// If it is `raw`, formulas are written as they are.
    CsvColumn(String name, String type, boolean raw) {
        this.name = name;
        this.type = type;
        this.raw = raw;
        this.guarded = hasOddName();
    }

    /// The name that a heading gives the type of a property's value.
    static String typeOf(Object value) {
        return switch (value) {
            case byte[] _ -> "byte[]";
            case List<?> list -> (list.isEmpty() ? "string" : typeOf(requireNonNull(list.getFirst()))) + "[]";
            case Long _ -> "long";
            case Double _ -> "double";
            default -> requireNonNull(TYPE_NAMES.get(ValueType.of(value)));
        };
    }

    void survey(Object value) {
        if (Lists.isList(value)) {
            List<?> elements = Lists.elements(value);
            for (Object element : elements) {
                if (element instanceof String text) {
                    text.chars().forEach(inElements::set);
                }
            }
            needsTerminator |= inElements.get(SEPARATOR) || elements.equals(List.of(""));
        }
        guarded = guarded || (!raw && !isPlainNumber(value) && Formulas.isFormula(text(value, SEPARATOR, false)));
    }

    String heading() {
        var options = new StringJoiner(",", "{", "}").setEmptyValue("");
        if (guarded) {
            options.add("guarded:true");
        }
        if (needsTerminator) {
            options.add("terminator:U+%04X".formatted((int) terminator()));
        }
        return (hasOddName() || (guarded && name.startsWith(Formulas.GUARD)) ? Formulas.GUARD : "")
                + name
                + ":"
                + type
                + options;
    }

    /// A number is returned as it is, and so gets no quotes.
    Object field(Object value) {
        if (isPlainNumber(value)) {
            return value;
        }
        String text = text(value, needsTerminator ? terminator() : SEPARATOR, needsTerminator);
        if (guarded && (text.startsWith(Formulas.GUARD) || (!raw && Formulas.isFormula(text)))) {
            return Formulas.GUARD + text;
        }
        return value instanceof Number ? value : text;
    }

    private static boolean isPlainNumber(Object value) {
        return value instanceof Long || (value instanceof Double number && Double.isFinite(number));
    }

    /// A name is read without its padding, unless it is guarded.
    private boolean hasOddName() {
        return !name.equals(name.strip()) || (!raw && Formulas.isFormula(name + ":"));
    }

    private char terminator() {
        int free = inElements.nextClearBit(FIRST_TERMINATOR);
        if (free >= Character.MIN_SURROGATE) {
            throw new WeftException(
                    ErrorCode.ARGUMENT,
                    "The lists of %s use every character that could separate their elements. Export with --format cypher."
                            .formatted(ValueText.brief(name)));
        }
        return (char) free;
    }

    private static String text(Object value, char separator, boolean afterLast) {
        if (!Lists.isList(value)) {
            return requireNonNull(ValueText.scalar(value));
        }
        String mark = String.valueOf(separator);
        var list = new StringJoiner(mark, "", afterLast ? mark : "").setEmptyValue("");
        Lists.elements(value).forEach(element -> list.add(ValueText.scalar(requireNonNull(element))));
        return list.toString();
    }
}
