package dev.weft.engine.search;

import dev.weft.engine.column.Column;

import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.codecs.Codec;
import org.apache.lucene.index.IndexableField;
import org.jspecify.annotations.Nullable;

import java.util.List;

/// What one kind of index makes of an entity's values.
sealed interface Content permits TextContent, VectorContent {
    /// The fingerprint differs from that of any other fields, but for a chance of one in 2⁶³.
    record Entry(long fingerprint, List<IndexableField> fields) {}

    /// Null if there is nothing to index. Each of the `values` has one row, and is for one of the index's keys.
    @Nullable Entry entry(List<Column> values);

    /// The caller closes it.
    Analyzer newAnalyzer();

    Codec newCodec(int threads);

    /// The heap that a merge needs for each document.
    int mergeBytesPerDocument();
}
