/// The functions of the APOC library that Weft has, and the JSON that they read and write.
@NullMarked
package dev.weft.cypher.function.apoc;

import org.jspecify.annotations.NullMarked;
