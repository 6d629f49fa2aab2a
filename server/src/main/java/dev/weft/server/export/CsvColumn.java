package dev.weft.server.export;

import static java.time.temporal.ChronoField.YEAR;
import static java.util.Objects.requireNonNull;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.value.Lists;
import dev.weft.engine.value.ValueText;
import dev.weft.server.output.Formulas;

import java.time.temporal.Temporal;
import java.time.temporal.ValueRange;
import java.util.BitSet;
import java.util.List;
import java.util.StringJoiner;

/// One column of an exported file: the values of one type for one key. It sees them all before it writes any.
///
/// Three options in its heading keep the round trip exact. Under `guarded`, an apostrophe in front of a field is not
/// part of it. Under `terminator`, that character follows each element of a list, for lists that semicolons can't
/// separate. Under `empty`, the empty text is an empty list, where it would otherwise be no property.
final class CsvColumn {
    private static final char SEPARATOR = ';';
    private static final char FIRST_TERMINATOR = '|';

    /// A date outside these years starts with a sign.
    private static final ValueRange UNSIGNED_YEARS = ValueRange.of(0, 9999);

    /// Among the fields of a row, once all columns are known.
    int place;

    private final String name;
    private final String type;
    private final boolean raw;
    private final BitSet inElements = new BitSet();
    private boolean needsTerminator;
    private boolean guarded;
    private boolean hasEmptyList;

    /// If it is `raw`, formulas are written as they are.
    CsvColumn(String name, String type, boolean raw) {
        this.name = name;
        this.type = type;
        this.raw = raw;
        this.guarded = hasOddName();
    }

    void survey(Column values, int row) {
        if (values.kind() != ColumnKind.INTEGER) {
            survey(requireNonNull(values.get(row)));
        }
    }

    void survey(Object value) {
        if (Lists.isList(value)) {
            List<?> elements = Lists.elements(value);
            for (Object element : elements) {
                if (element instanceof String text) {
                    text.chars().forEach(inElements::set);
                }
            }
            hasEmptyList |= elements.isEmpty();
            needsTerminator |= inElements.get(SEPARATOR) || elements.equals(List.of(""));
        }
        guarded = guarded || (!raw && mayBeFormula(value) && Formulas.isFormula(text(value, SEPARATOR, false)));
    }

    void printHeading(StringBuilder out) {
        var options = new StringJoiner(",", "{", "}").setEmptyValue("");
        if (guarded) {
            options.add("guarded:true");
        }
        if (needsTerminator) {
            options.add("terminator:U+%04X".formatted((int) terminator()));
        } else if (hasEmptyList) {
            options.add("empty:true");
        }
        boolean needsGuard = hasOddName() || (guarded && name.startsWith(Formulas.GUARD));
        quote((needsGuard ? Formulas.GUARD : "") + name + ":" + type + options, out);
    }

    void print(Column values, int row, StringBuilder out) {
        long word = values.words()[row];
        if (values.kind() == ColumnKind.INTEGER) {
            out.append(word);
        } else if (values.kind() == ColumnKind.FLOAT && !guarded) {
            out.append(Double.longBitsToDouble(word));
        } else {
            print(requireNonNull(values.get(row)), out);
        }
    }

    /// All but numbers get quotes, which tell an empty text from a null.
    void print(Object value, StringBuilder out) {
        String text = text(value, needsTerminator ? terminator() : SEPARATOR, needsTerminator);
        if (guarded && (text.startsWith(Formulas.GUARD) || (!raw && Formulas.isFormula(text)))) {
            quote(Formulas.GUARD + text, out);
        } else if (value instanceof Number) {
            out.append(text);
        } else {
            quote(text, out);
        }
    }

    private static void quote(String text, StringBuilder out) {
        out.append('"').append(text.replace("\"", "\"\"")).append('"');
    }

    /// Rules most numbers and dates out without spelling them.
    private static boolean mayBeFormula(Object value) {
        return switch (value) {
            case Double number -> number.isInfinite();
            case Temporal time -> time.isSupported(YEAR) && !UNSIGNED_YEARS.isValidValue(time.getLong(YEAR));
            default -> true;
        };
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
