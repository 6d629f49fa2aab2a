/// The operators that find things in the graph: scans, seeks, single hops and their counts.
///
/// Each is a thin shell around one of the store's cursors, which does the work a batch at a time. Rows keep their
/// order, and gain a column or two.
@NullMarked
package dev.weft.cypher.read;

import org.jspecify.annotations.NullMarked;
