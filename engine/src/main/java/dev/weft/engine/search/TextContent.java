package dev.weft.engine.search;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.bytes.Bytes;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Slice;
import dev.weft.engine.schema.Rule;
import dev.weft.engine.schema.Setting;

import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.codecs.Codec;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.IndexableField;
import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/// Strings and lists of strings, as the words that an analyzer finds in them. Each property is a field.
final class TextContent implements Content {
    private final List<String> keys;
    private final String analyzer;

    TextContent(Rule rule) {
        this.keys = rule.subject().keys();
        this.analyzer = (String) requireNonNull(rule.settings().get(Setting.ANALYZER));
    }

    @Override
    public @Nullable Entry entry(List<Column> values) {
        List<IndexableField> fields = new ArrayList<>();
        long fingerprint = 0;
        for (int key = 0; key < keys.size(); key++) {
            Column value = values.get(key);
            Column texts = Objects.requireNonNullElse(value.elements(), value);
            int count = !value.isNull(0) && texts.kind() == ColumnKind.TEXT ? texts.size() : 0;
            for (int row = 0; row < count; row++) {
                long slice = texts.words()[row];
                fingerprint =
                        Bytes.mix(
                                Bytes.mix(fingerprint, key),
                                Bytes.hash(texts.bytes(), Slice.start(slice), Slice.length(slice)));
                fields.add(new TextField(keys.get(key), (String) texts.get(row), Field.Store.NO));
            }
        }
        return fields.isEmpty() ? null : new Entry(fingerprint, fields);
    }

    @Override
    public Analyzer newAnalyzer() {
        return Analyzers.create(analyzer);
    }

    @Override
    public Codec newCodec(int threads) {
        return Codec.getDefault();
    }

    /// For the maps from old numbers to new.
    @Override
    public int mergeBytesPerDocument() {
        return Long.BYTES;
    }
}
