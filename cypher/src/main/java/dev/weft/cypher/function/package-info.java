/// Cypher's scalar functions and operators, found by name in [Functions].
///
/// Each is declared once, in the class of its family, with a *rule* over boxed values. The rule is the meaning. A
/// [Kernel] applies it to whole columns: by default it boxes each row, and where speed matters the declaration adds a
/// *typed kernel*, a loop over the columns' words that takes the batches whose kinds it knows and declines the rest. A
/// typed kernel calls the same primitive code as the rule, and a property test holds the two together.
///
/// For most functions on strings it is the other way round: the meaning is a loop over UTF-8, and the rule of a
/// [Utf8Function] runs that on one row. `split` and comprehensions make lists that are not boxed, which [ListKernels]
/// read as they are.
///
/// Anything that decides which of its operands to evaluate, such as AND, CASE and `coalesce`, is not a function here.
@NullMarked
package dev.weft.cypher.function;

import org.jspecify.annotations.NullMarked;
