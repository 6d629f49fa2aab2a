/// The functions and operators on lists and maps.
///
/// A short list often lies unboxed in its column, where [ListKernels] read it. A long one is boxed, and shares its
/// storage with its slices and with what is appended to it. An [IntegerRange] has no storage at all.
@NullMarked
package dev.weft.cypher.function.list;

import org.jspecify.annotations.NullMarked;
