package dev.weft.bulk;

import org.jspecify.annotations.Nullable;

/// What the user says about the files. A null leaves it to be found out, or at its default.
///
/// @param headerLine 0 to have it found
/// @param firstYear of the hundred that a year of two digits lies in
/// @param integerIds whether the `:ID` columns of Neo4j's files hold integers and not text
/// @param keepCase whether a header in capitals gives property keys in capitals
public record FileHints(
        @Nullable String delimiter,
        @Nullable String quote,
        @Nullable String escape,
        @Nullable String encoding,
        @Nullable String nullText,
        long headerLine,
        @Nullable Boolean decimalComma,
        @Nullable Boolean dayFirst,
        @Nullable Integer firstYear,
        String arrayDelimiter,
        boolean integerIds,
        boolean keepCase,
        boolean ignoreExtraColumns,
        boolean ignoreEmptyStrings,
        boolean trimStrings) {
    /// The character that a spelling of `neo4j-admin` stands for, such as `TAB`, `\9` or `U+007C`. Other text stays.
    public static String character(String text) {
        if (text.equals("\\t") || text.equalsIgnoreCase("TAB")) {
            return "\t";
        }
        if (text.matches("U\\+\\p{XDigit}{4}")) {
            return Character.toString(Integer.parseInt(text.substring(2), 16));
        }
        return text.matches("\\\\\\d{1,5}") ? Character.toString(Integer.parseInt(text.substring(1))) : text;
    }
}
