/// Writes a whole graph out, from one snapshot, through the embedded API.
///
/// A [CsvExport] is a folder in the format of `neo4j-admin database import`, with a few options of Weft's own in a
/// header where that format could not be exact. A [CypherExport] is a script that Neo4j runs too. Both go through the
/// graph in the same [Part]s. A part's query returns a column for each key, so all cores read the graph in batches
/// while the calling thread spells the values.
@NullMarked
package dev.weft.server.export;

import org.jspecify.annotations.NullMarked;
