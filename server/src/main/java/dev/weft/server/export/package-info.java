/// Writes a whole graph out, from one snapshot, through the embedded API.
///
/// A [CsvExport] is a folder in the format of `neo4j-admin database import`, with two options of Weft's own in a header
/// where that format could not be exact. A [CypherExport] is a script that Neo4j runs too. Both go through the graph in
/// the same [Part]s.
@NullMarked
package dev.weft.server.export;

import org.jspecify.annotations.NullMarked;
