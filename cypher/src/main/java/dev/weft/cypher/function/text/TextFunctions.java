package dev.weft.cypher.function.text;

import static dev.weft.cypher.function.text.Utf8Function.Parameter.COUNT;
import static dev.weft.cypher.function.text.Utf8Function.Parameter.TEXT;

import dev.weft.cypher.function.Call;
import dev.weft.cypher.function.Columns;
import dev.weft.cypher.function.Family;
import dev.weft.cypher.function.TypedKernel;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.value.ValueText;

import java.text.Normalizer;
import java.util.List;

/// The functions on strings. Positions and lengths count code points, so no function splits a surrogate pair.
public final class TextFunctions {
    private static final String TO_STRING = "(input :: STRING) :: STRING";
    private static final String TRIM = "(input :: STRING, trimCharacterString? :: STRING) :: STRING";
    private static final String END = "(original :: STRING, length :: INTEGER) :: STRING";

    private TextFunctions() {}

    public static void declare(Family family) {
        for (String name : List.of("trim", "btrim")) {
            new Utf8Function(Trim.BOTH, TEXT, TEXT)
                    .declare(family, name, TRIM, "Removes whitespace, or the given characters, from both ends.");
        }
        new Utf8Function(Trim.LEADING, TEXT, TEXT)
                .declare(family, "ltrim", TRIM, "Removes whitespace, or the given characters, from the start.");
        new Utf8Function(Trim.TRAILING, TEXT, TEXT)
                .declare(family, "rtrim", TRIM, "Removes whitespace, or the given characters, from the end.");
        for (String name : List.of("toLower", "lower")) {
            family.add(name, TO_STRING, "A string in lower case.", LetterCase.LOWER)
                    .typedPerThread(LetterCase.LOWER::kernel);
        }
        for (String name : List.of("toUpper", "upper")) {
            family.add(name, TO_STRING, "A string in upper case.", LetterCase.UPPER)
                    .typedPerThread(LetterCase.UPPER::kernel);
        }
        for (String name : List.of("char_length", "character_length")) {
            Utf8Function.of(Substrings::length, TEXT)
                    .declare(family, name, "(input :: STRING) :: INTEGER", "The number of characters in a string.");
        }
        Utf8Function.of(Substrings::left, TEXT, COUNT)
                .declare(family, "left", END, "The first characters of a string.");
        Utf8Function.of(Substrings::right, TEXT, COUNT)
                .declare(family, "right", END, "The last characters of a string.");
        Utf8Function.of(Substrings::substring, TEXT, COUNT, COUNT)
                .declare(
                        family,
                        "substring",
                        "(original :: STRING, start :: INTEGER, length? :: INTEGER) :: STRING",
                        "Part of a string, counting from 0.");
        new Utf8Function(Replacement::apply, TEXT, TEXT, TEXT)
                .declare(
                        family,
                        "replace",
                        "(original :: STRING, search :: STRING, replace :: STRING) :: STRING",
                        "Replaces every occurrence of one string with another.");
        family.add(
                        "split",
                        "(original :: STRING, splitDelimiters :: STRING | LIST<STRING>) :: LIST<STRING>",
                        "The parts of a string between delimiters.",
                        Splitting::rule)
                .typedPerThread(new Utf8Function(Splitting::apply, TEXT, TEXT)::kernel);
        family.add(
                        "normalize",
                        "(input :: STRING, normalForm? :: STRING) :: STRING",
                        "A string in a Unicode normal form: NFC (the default), NFD, NFKC or NFKD.",
                        TextFunctions::normalize)
                .typedPerThread(TextFunctions::normalizeKernel);
    }

    private static String normalize(Call call) {
        String name = call.count() > 1 ? call.text(1) : "NFC";
        for (Normalizer.Form form : Normalizer.Form.values()) {
            if (form.name().equalsIgnoreCase(name)) {
                return Normalizer.normalize(call.text(0), form);
            }
        }
        throw call.failure(
                ErrorCode.ARGUMENT,
                "the normal form must be NFC, NFD, NFKC or NFKD, but got " + ValueText.brief(name) + ".");
    }

    /// ASCII is in every normal form. The rule takes the other rows, and the first, for which it checks the form.
    private static TypedKernel normalizeKernel(Call call) {
        return (arguments, rows, out) -> {
            Column texts = arguments[0];
            if (texts.kind() != ColumnKind.TEXT || (arguments.length > 1 && !Columns.isOneText(arguments[1], rows))) {
                return false;
            }
            out.clear();
            for (int row = 0; row < rows; row++) {
                if (out.kind() == ColumnKind.TEXT && Utf8Text.isAscii(texts.bytes(), texts.words()[row])) {
                    out.appendRow(texts, row);
                } else {
                    out.append(call.evaluate(arguments, row));
                }
            }
            return true;
        };
    }
}
