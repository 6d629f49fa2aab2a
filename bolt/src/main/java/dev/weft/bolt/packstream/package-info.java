/// PackStream, the binary form of Cypher's values.
///
/// A value is a marker byte, then a size if it has one, then its content; numbers are big-endian. Small integers and
/// small sizes sit in the marker itself. Whatever is not a scalar, a list or a map is a *structure*: a tag and a few
/// fields. So is every Bolt message.
///
/// Values in bulk are never boxed. The maps of a long list are decoded into columns by [TableReader], and
/// [PackStreamWriter] takes a result's rows as a [dev.weft.api.wire.RowSink].
@NullMarked
package dev.weft.bolt.packstream;

import org.jspecify.annotations.NullMarked;
