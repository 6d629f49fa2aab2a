/// What the database offers, as SHOW FUNCTIONS, PROCEDURES, DATABASES and SETTINGS list it.
///
/// [FunctionEntry] gathers the three kinds of function: scalar ones from their registry, aggregating ones from theirs,
/// and the forms that the binder lowers itself. [CatalogListing] turns those, and the procedures, into rows. The
/// reference page is written from the same entries.
@NullMarked
package dev.weft.cypher.catalog;

import org.jspecify.annotations.NullMarked;
