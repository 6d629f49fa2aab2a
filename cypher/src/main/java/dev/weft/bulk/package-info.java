/// From files to a graph with no Cypher from the user: an [Import] writes the Cypher, and runs it in one transaction.
///
/// ```
/// ImportRequest ─► TableOpener ─► Table ─► Typing ─► KeySpaces ─► Statements ─► Loader ─► Rejects
///                  headers and    its      each      how ends     LOAD CSV,     runs      explains the rows
///                  the roles of   fields,  field's   find their   for each      them      that made nothing
///                  columns        surveyed type      nodes        table
/// ```
///
/// The [Roles] of columns follow from their names and places, with [PropertyNames] and [DeclaredTypes].
///
/// A text file is surveyed by the importer, and a file with types of its own by a [TypedSurvey]. Everything that the
/// files alone can settle is settled by the [Planner], before the first write. What depends on the graph, a duplicate
/// key or a missing end, is assumed not to happen: the plain statement runs at full speed, and only if it falls short
/// do slower ones find the rows at fault.
///
/// This package uses only the embedded API, so an import has the reader and the write path of any other statement.
@NullMarked
package dev.weft.bulk;

import org.jspecify.annotations.NullMarked;
