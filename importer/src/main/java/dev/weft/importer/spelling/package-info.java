/// Numbers, dates and times as people and spreadsheets write them, turned into their plain spellings.
///
/// Some text can be read in two ways: `1,234`, `03/04/2020`. The caller says which, so nothing here guesses. An import
/// tries both on a whole column, and the query that it then runs respells each value by the same rule. So each value is
/// read up to three times, with a [Cursor] and no regular expression.
@NullMarked
package dev.weft.importer.spelling;

import org.jspecify.annotations.NullMarked;
