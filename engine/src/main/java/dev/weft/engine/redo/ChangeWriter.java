package dev.weft.engine.redo;

import dev.weft.engine.column.Column;
import dev.weft.engine.log.Frame;
import dev.weft.engine.log.FrameKind;
import dev.weft.engine.log.FrameSink;
import dev.weft.engine.packet.IntRuns;
import dev.weft.engine.packet.Packet;
import dev.weft.engine.property.Images;
import dev.weft.engine.property.PropertyStore;
import dev.weft.engine.record.Records;

import org.jspecify.annotations.Nullable;

/// Turns batches of changes into frames. It belongs to one thread, and holds nothing back, so the frames of many
/// writers reach their sink in the order of the changes.
///
/// Every frame starts with its count of rows and their ids. Then come:
///
/// | frame | columns |
/// |---|---|
/// | nodes created; nodes or relationships updated | [Images] |
/// | relationships created | types, starts, ends, [Images] |
/// | nodes relabelled | label sets |
/// | nodes deleted | |
/// | relationships deleted | starts, ends |
public final class ChangeWriter {
    /// Runs take no room in a frame, so only this bounds what a reader allocates for one.
    static final int MOST_ROWS = 1 << 16;

    private final FrameSink sink;
    private final Images images;
    private final Frame frame = new Frame();
    private int[] halves = {};

    public ChangeWriter(PropertyStore properties, FrameSink sink) {
        this.sink = sink;
        this.images = new Images(properties);
    }

    public void nodesCreated(Records versions) {
        writeVersions(FrameKind.CREATE_NODES, versions, null);
    }

    public void relationshipsCreated(Column relationships, Records versions) {
        writeVersions(FrameKind.CREATE_RELATIONSHIPS, versions, relationships);
    }

    public void updated(boolean ofNodes, Records versions) {
        writeVersions(ofNodes ? FrameKind.UPDATE_NODES : FrameKind.UPDATE_RELATIONSHIPS, versions, null);
    }

    public void relabelled(Records nodes) {
        for (int from = 0, to; from < nodes.size; from = to) {
            to = Math.min(nodes.size, from + MOST_ROWS);
            Packet out = start(FrameKind.RELABEL_NODES, nodes, from, to);
            writeHalves(nodes.headers, Integer.SIZE, from, to, out);
            frame.sendTo(sink);
        }
    }

    /// The values of relationships are their ends, as a [Pair].
    public void deleted(boolean ofNodes, Records gone) {
        for (int from = 0, to; from < gone.size; from = to) {
            to = Math.min(gone.size, from + MOST_ROWS);
            Packet out = start(ofNodes ? FrameKind.DELETE_NODES : FrameKind.DELETE_RELATIONSHIPS, gone, from, to);
            if (!ofNodes) {
                writeEnds(gone.values, from, to, out);
            }
            frame.sendTo(sink);
        }
    }

    private void writeVersions(FrameKind kind, Records versions, @Nullable Column relationships) {
        boolean updates = kind == FrameKind.UPDATE_NODES || kind == FrameKind.UPDATE_RELATIONSHIPS;
        for (int from = 0, to; from < versions.size; from = to) {
            to = Math.min(images.measure(versions, from, updates), from + MOST_ROWS);
            Packet out = start(kind, versions, from, to);
            if (relationships != null) {
                writeHalves(relationships.words(), Integer.SIZE, from, to, out);
                writeEnds(relationships.extraWords(), from, to, out);
            }
            images.write(versions, from, to, out);
            frame.sendTo(sink);
        }
    }

    private Packet start(FrameKind kind, Records rows, int from, int to) {
        Packet out = frame.start(kind);
        out.putNumber(to - from);
        IntRuns.write(rows.ids, from, to, 1, out);
        return out;
    }

    private void writeEnds(long[] pairs, int from, int to, Packet out) {
        writeHalves(pairs, Integer.SIZE, from, to, out);
        writeHalves(pairs, 0, from, to, out);
    }

    private void writeHalves(long[] pairs, int shift, int from, int to, Packet out) {
        if (halves.length < to) {
            halves = new int[pairs.length];
        }
        for (int row = from; row < to; row++) {
            halves[row] = (int) (pairs[row] >>> shift);
        }
        IntRuns.write(halves, from, to, 0, out);
    }
}
