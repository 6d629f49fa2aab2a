/// The operators and functions that take values of many types: arithmetic, comparison, and tests of null and of type.
@NullMarked
package dev.weft.cypher.function.operator;

import org.jspecify.annotations.NullMarked;
