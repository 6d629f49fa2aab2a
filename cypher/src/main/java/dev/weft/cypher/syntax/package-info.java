/// From text to a syntax tree.
///
/// A [Source] is the text split into tokens, which is cheap, and is all that the plan cache needs to recognise a
/// statement. A long list of constants is one token of it: see [ConstantLists]. [Source#parse()] does the rest:
/// [Retagger] settles what would need long lookahead, [StatementParser] runs the ANTLR grammar, and the builders turn
/// its parse tree into the records of `dev.weft.cypher.ast`. The grammar covers more than Weft runs, so that the
/// builders can refuse the rest by name instead of calling it a syntax error.
///
/// Everything downstream recurses over the tree, so its depth is limited here: brackets, subqueries and CASE nest 100
/// deep at most, and 500 operators at most apply one to the result of another. AND and OR chain without limit.
@NullMarked
package dev.weft.cypher.syntax;

import org.jspecify.annotations.NullMarked;
