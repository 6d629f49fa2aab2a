/// The command line: `weft serve` puts a database behind Bolt and HTTP, and `weft query` and `weft shell` run
/// statements, in their own process or on a server. `weft check` and `weft backup` work on a data directory. A command
/// gets its streams and variables from [Surroundings], so that tests and training can run one without touching the
/// process's own.
///
/// Results go to standard output and everything else to standard error. The exit code is 0 on success, 1 when the work
/// failed and 2 for wrong usage.
@NullMarked
package dev.weft.server;

import org.jspecify.annotations.NullMarked;
