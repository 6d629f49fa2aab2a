/// Sorting by words in place of comparisons.
///
/// [SortWords] cuts any value into 64-bit words that sort as it does. The [WordSorter] orders items by their first
/// words with a radix sort, and asks a [SortLevel] for further words only where those tie.
@NullMarked
package dev.weft.engine.sort;

import org.jspecify.annotations.NullMarked;
