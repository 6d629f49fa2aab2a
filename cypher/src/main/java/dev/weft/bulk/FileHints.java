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
        boolean trimStrings) {}
