/// The functions on nodes, relationships and paths, and what `target.key` reads from any value.
@NullMarked
package dev.weft.cypher.function.entity;

import org.jspecify.annotations.NullMarked;
