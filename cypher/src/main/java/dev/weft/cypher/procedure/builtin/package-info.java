/// The procedures that come with Neo4j: those on the graph, the search indexes and the server.
///
/// Each database has its own [Procedures]: these, APOC's, and any that it was given when it was made.
@NullMarked
package dev.weft.cypher.procedure.builtin;

import org.jspecify.annotations.NullMarked;
