/// `toInteger`, `toString` and their kin, which an import runs for every field.
///
/// A [ParsingKernel] reads the plain spellings straight from a column's bytes, and leaves the odd ones to the rule.
@NullMarked
package dev.weft.cypher.function.conversion;

import org.jspecify.annotations.NullMarked;
