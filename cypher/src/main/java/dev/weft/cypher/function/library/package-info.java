/// Finds any scalar function or operator by name. It is the one package that knows every family.
@NullMarked
package dev.weft.cypher.function.library;

import org.jspecify.annotations.NullMarked;
