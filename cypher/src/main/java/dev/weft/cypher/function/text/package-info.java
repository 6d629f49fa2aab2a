/// The functions and operators on strings.
///
/// Most have their meaning as a loop over columns of UTF-8, and the rule of a [Utf8Function] runs that on one row.
/// Positions and lengths count code points.
@NullMarked
package dev.weft.cypher.function.text;

import org.jspecify.annotations.NullMarked;
