/// Arithmetic on integers and floats, and the mathematical functions.
@NullMarked
package dev.weft.cypher.function.number;

import org.jspecify.annotations.NullMarked;
