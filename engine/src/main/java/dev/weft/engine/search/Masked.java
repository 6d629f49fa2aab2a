package dev.weft.engine.search;

import dev.weft.engine.work.Cancellation;

import org.apache.lucene.index.FilterLeafReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

import java.io.IOException;

/// A shared segment in which one reader counts some more documents as deleted.
final class Masked extends FilterLeafReader {
    /// Null until one is hidden.
    private @Nullable FixedBitSet live;

    private int hidden;

    Masked(LeafReader segment) {
        super(segment);
    }

    void hide(IdSet entities, Cancellation cancellation) throws IOException {
        TermsEnum terms = Terms.getTerms(in, Documents.ID).iterator();
        PostingsEnum documents = null;
        for (var ids = entities.stream().iterator(); ids.hasNext(); ) {
            cancellation.check();
            if (terms.seekExact(Documents.term(ids.nextInt()).bytes())) {
                documents = terms.postings(documents, PostingsEnum.NONE);
                while (documents.nextDoc() != PostingsEnum.NO_MORE_DOCS) {
                    hidden += ownLiveDocs().getAndClear(documents.docID()) ? 1 : 0;
                }
            }
        }
    }

    @Override
    public @Nullable Bits getLiveDocs() {
        return live != null ? live : in.getLiveDocs();
    }

    @Override
    public int numDocs() {
        return in.numDocs() - hidden;
    }

    @Override
    public CacheHelper getCoreCacheHelper() {
        return in.getCoreCacheHelper();
    }

    @Override
    public @Nullable CacheHelper getReaderCacheHelper() {
        return null;
    }

    private FixedBitSet ownLiveDocs() {
        if (live == null) {
            live = new FixedBitSet(maxDoc());
            live.set(0, maxDoc());
            if (in.getLiveDocs() != null) {
                in.getLiveDocs().applyMask(live, 0);
            }
        }
        return live;
    }
}
