/// The database that `query` and `shell` talk to: one in this process, or a server through Neo4j's Java driver.
///
/// Both give the embedded API's results, values and failures, so all that prints them is written once. Only the classes
/// named `Remote…` know the driver, and nothing loads them without `--uri`.
@NullMarked
package dev.weft.server.connection;

import org.jspecify.annotations.NullMarked;
