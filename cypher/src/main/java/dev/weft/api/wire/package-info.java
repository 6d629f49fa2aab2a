/// What a server needs in order to encode rows without boxing their values. An application has no use for it.
@NullMarked
package dev.weft.api.wire;

import org.jspecify.annotations.NullMarked;
