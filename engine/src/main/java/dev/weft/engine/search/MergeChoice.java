package dev.weft.engine.search;

import org.apache.lucene.index.FilterMergePolicy;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.MergeTrigger;
import org.apache.lucene.index.SegmentCommitInfo;
import org.apache.lucene.index.SegmentInfos;
import org.apache.lucene.index.TieredMergePolicy;
import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/// Which segments to merge. It is Lucene's usual choice, except that vectors with no graph go first, all together.
final class MergeChoice extends FilterMergePolicy {
    /// Fewer vectors are searched as fast one by one.
    private static final int FEWEST_FOR_GRAPH = 1000;

    private static final long LARGEST_SEGMENT_BYTES = 4L << 30;
    private static final int LIMIT_PER_SEGMENT_BYTE = 8;
    private static final int HEAP_PER_MERGE_BYTE = 8;

    private final Store store;
    private final Content content;
    private final long largestBytes;
    private volatile boolean paused;

    MergeChoice(Store store, Content content) {
        TieredMergePolicy tiers = new TieredMergePolicy();
        super(tiers);
        this.store = store;
        this.content = content;
        this.largestBytes = Math.min(LARGEST_SEGMENT_BYTES, store.memory().limit() / LIMIT_PER_SEGMENT_BYTE);
        // With the usual floor, a graph of thousands of vectors would be built anew to take in a handful.
        tiers.setFloorSegmentMB(1).setMaxMergedSegmentMB(largestBytes / (double) (1 << 20)).setNoCFSRatio(0);
    }

    void pause(boolean pause) {
        paused = pause;
    }

    @Override
    public @Nullable MergeSpecification findMerges(MergeTrigger trigger, SegmentInfos segments, MergeContext context)
            throws IOException {
        if (paused) {
            return null;
        }
        List<SegmentCommitInfo> flat = content instanceof VectorContent ? findFlat(segments, context) : List.of();
        if (flat.isEmpty()) {
            return in.findMerges(trigger, segments, context);
        }
        MergeSpecification merges = new MergeSpecification();
        merges.add(new OneMerge(flat));
        return merges;
    }

    /// As many segments with no graph as there is room to merge, or none if they have too few vectors.
    private List<SegmentCommitInfo> findFlat(SegmentInfos segments, MergeContext context) throws IOException {
        long mostBytes = Math.min(largestBytes, store.memory().room() / Mergers.ROOM_PER_BYTE);
        long mostDocuments = Runtime.getRuntime().maxMemory() / HEAP_PER_MERGE_BYTE / content.mergeBytesPerDocument();
        List<SegmentCommitInfo> flat = new ArrayList<>();
        long bytes = 0;
        long documents = 0;
        for (SegmentCommitInfo segment : segments) {
            if (IndexWriter.SOURCE_FLUSH.equals(segment.info.getDiagnostics().get(IndexWriter.SOURCE))
                    && !context.getMergingSegments().contains(segment)
                    && bytes + segment.sizeInBytes() <= mostBytes
                    && documents + segment.info.maxDoc() <= mostDocuments) {
                flat.add(segment);
                bytes += segment.sizeInBytes();
                documents += segment.info.maxDoc();
            }
        }
        return documents < FEWEST_FOR_GRAPH ? List.of() : flat;
    }
}
