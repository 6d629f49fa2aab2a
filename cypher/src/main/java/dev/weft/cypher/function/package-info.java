/// How a scalar function or an operator is declared and applied. Each family of them has a package below this one.
///
/// A function is declared once, to its [Family], with a [Rule] over boxed values. The rule is the meaning. A [Kernel]
/// applies it to whole columns: by default it boxes each row, and where speed matters the declaration adds a
/// [TypedKernel], a loop over the columns' words that takes the batches whose kinds it knows and declines the rest. A
/// typed kernel calls the same primitive code as the rule, and a property test holds the two together.
///
/// Anything that decides which of its operands to evaluate, such as AND, CASE and `coalesce`, is not a function here.
@NullMarked
package dev.weft.cypher.function;

import org.jspecify.annotations.NullMarked;
