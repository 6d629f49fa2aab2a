/// Benchmarks of a whole server through Neo4j's Java driver. They use only plain Cypher, so any server of Bolt will do.
///
/// Each client sends its next request as soon as it has read the last one's answer. The CPU of both processes is
/// reported, which shows whose limit a figure is.
@NullMarked
package dev.weft.jmh.driver;

import org.jspecify.annotations.NullMarked;
