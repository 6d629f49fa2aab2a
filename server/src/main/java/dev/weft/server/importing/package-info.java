/// The command line of `weft import`: its options, the files that they name, and what it shows while it runs. The
/// import itself is [dev.weft.bulk.Import].
@NullMarked
package dev.weft.server.importing;

import org.jspecify.annotations.NullMarked;
