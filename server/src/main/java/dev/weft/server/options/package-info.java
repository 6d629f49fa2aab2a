/// What several commands' options have in common.
@NullMarked
package dev.weft.server.options;

import org.jspecify.annotations.NullMarked;
