package dev.weft.engine.adjacency;

import dev.weft.engine.mvcc.RecordTable;
import dev.weft.engine.record.Header;
import dev.weft.engine.record.Records;

/// Tells the [Census] the labels and the pages of the nodes that one [Linker] is about to link.
///
/// Every version that anyone may still see is reported: a reader of the new relationship need not see the newest.
final class EndSurvey {
    private final RecordTable nodes;
    private final Census census;
    private final Records versions = new Records();

    private int type;
    private boolean start;

    // A run of nodes with one label set.
    private int labelSet;
    private long entries;

    EndSurvey(RecordTable nodes, Census census) {
        this.nodes = nodes;
        this.census = census;
    }

    /// @param places those of the nodes in their range
    /// @param counts how many entries each place gets
    void report(long key, boolean out, int[] places, int size, int[] counts) {
        type = Buckets.type(key);
        start = out;
        entries = 0;
        int pages = 0;
        for (int i = 0; i < size; i++) {
            pages |= 1 << (places[i] / RecordTable.PAGE_IDS);
            readVersions(Buckets.firstNode(key) + places[i]);
            for (int version = 0; version < versions.size; version++) {
                add(Header.labelSet(versions.headers[version]), counts[places[i]]);
            }
        }
        endRun();
        census.notePages(type, out, Buckets.firstNode(key) / RecordTable.PAGE_IDS, pages);
    }

    private void readVersions(int node) {
        if (!nodes.readNewestVersions(node, 0, versions.resize(0))) {
            synchronized (nodes.latch(node)) {
                nodes.readAllVersions(node, versions.resize(0));
            }
        }
    }

    private void add(int set, int count) {
        if (set != labelSet) {
            endRun();
            labelSet = set;
        }
        entries += count;
    }

    /// A deleted node has no set.
    private void endRun() {
        if (entries > 0 && labelSet != 0) {
            census.noteEnds(type, start, labelSet, entries);
        }
        entries = 0;
    }
}
