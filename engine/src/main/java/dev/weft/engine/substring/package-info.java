/// The side of a text index that serves CONTAINS and ENDS WITH.
///
/// It does not exist until a query wants it, so imports pay nothing for it. Then a [SubstringIndex] gives each version
/// of each text a Bloom filter of its [Trigrams]. Those need no sorting and no dictionary, so they are built at nearly
/// the speed of a scan, and a new text is simply appended.
///
/// A search passes over all the [Signatures], but reads only a few bits of each. What it finds are candidates: the
/// caller tests its own condition.
@NullMarked
package dev.weft.engine.substring;

import org.jspecify.annotations.NullMarked;
