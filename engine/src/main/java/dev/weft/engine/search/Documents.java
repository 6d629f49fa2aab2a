package dev.weft.engine.search;

import org.apache.lucene.document.Field;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.Term;
import org.apache.lucene.util.BytesRef;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/// The fields that tie a document to its entity. No property has a null byte in its name, as they do.
final class Documents {
    static final String ID = "\0id";
    private static final String FINGERPRINT = "\0fingerprint";

    interface Visitor {
        void visit(int id, long fingerprint);
    }

    private Documents() {}

    static List<IndexableField> of(int id, long fingerprint, List<IndexableField> content) {
        List<IndexableField> fields = new ArrayList<>(content);
        fields.add(new StringField(ID, term(id).bytes(), Field.Store.NO));
        fields.add(new NumericDocValuesField(ID, id));
        fields.add(new NumericDocValuesField(FINGERPRINT, fingerprint));
        return fields;
    }

    /// It is big-endian, so that terms sort as ids do.
    static Term term(int id) {
        return new Term(ID, new BytesRef(ByteBuffer.allocate(Integer.BYTES).putInt(id).array()));
    }

    static NumericDocValues ids(LeafReader leaf) throws IOException {
        return DocValues.getNumeric(leaf, ID);
    }

    /// Documents must come in ascending order.
    static int id(NumericDocValues ids, int document) throws IOException {
        ids.advanceExact(document);
        return (int) ids.longValue();
    }

    static boolean isLive(LeafReader leaf, int document) {
        return leaf.getLiveDocs() == null || leaf.getLiveDocs().get(document);
    }

    static void forEach(IndexReader reader, Visitor visitor) throws IOException {
        for (LeafReaderContext context : reader.leaves()) {
            LeafReader leaf = context.reader();
            NumericDocValues ids = ids(leaf);
            NumericDocValues fingerprints = DocValues.getNumeric(leaf, FINGERPRINT);
            for (int document = 0; document < leaf.maxDoc(); document++) {
                if (isLive(leaf, document) && fingerprints.advanceExact(document)) {
                    visitor.visit(id(ids, document), fingerprints.longValue());
                }
            }
        }
    }
}
