/// Numbers and dates, read straight from UTF-8 bytes.
///
/// Each parser knows only the plain spellings, which files use nearly always, and answers "not plain" for anything else
/// without an exception or an allocation. What the odd spellings mean is for the query language to say.
///
/// Ranges must have [dev.weft.engine.bytes.Bytes#PADDING] after them. A parser's column loop takes a text column, keeps
/// its nulls, and adds the rows that were not plain to `notPlain`, in order. Those rows hold 0 until the caller sets
/// their word or makes them null.
@NullMarked
package dev.weft.importer.parse;

import org.jspecify.annotations.NullMarked;
