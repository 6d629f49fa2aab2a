/// What several commands' options have in common, and how an option is read from the [Environment].
@NullMarked
package dev.weft.server.options;

import org.jspecify.annotations.NullMarked;
