/// How properties are laid out in memory.
///
/// Keys, types and offsets are kept once, in a [Shape]; a record or its buffer holds only values. The [PropertyEncoder]
/// looks at a whole batch of columns, picks the narrowest [Encoding] for each, and so knows every buffer's size before
/// it writes a byte. A buffer is written once and never changed: for an update, the [PropertyMerger] makes a new one.
///
/// | the data is | it is stored |
/// |---|---|
/// | 8 bytes or less in all (12 for a relationship) | in the record, with no buffer |
/// | integers, dates, date-times, booleans | in as many bytes as the batch's widest needs |
/// | short text that repeats | as a code in the key's [Dictionary] |
/// | text of one length, such as hashes | with no length |
/// | any other type, or several in one column | with a tag, by [ValueCodec] |
/// | a list of floats that have only 32 bits | in 4 bytes each, by [ListCodec] |
/// | a value over 2 KB | once, in [LargeValues], shared by all versions |
/// | mostly empty columns, keys without end, or a few very wide rows | as a [PropertyList] of keys and tagged values |
///
/// A buffer keeps a node's values together, which suits lookups. For scans of one key there is the [ColumnCache].
@NullMarked
package dev.weft.engine.property;

import org.jspecify.annotations.NullMarked;
