package dev.weft.engine.redo;

import dev.weft.engine.log.Frame;
import dev.weft.engine.log.FrameKind;
import dev.weft.engine.packet.IntRuns;
import dev.weft.engine.packet.Malformed;
import dev.weft.engine.packet.Packet;
import dev.weft.engine.property.Images;
import dev.weft.engine.property.PropertyStore;
import dev.weft.engine.record.Header;
import dev.weft.engine.record.Records;
import dev.weft.engine.token.LabelSets;
import dev.weft.engine.token.Tokens;

import java.util.Arrays;
import java.util.function.Consumer;

/// Reads what a [ChangeWriter] wrote, into columns that last until the next frame. It belongs to one thread.
public final class ChangeReader {
    /// The ids, with their new versions if the frame has any. Those of a deletion are absent.
    public final Records records = new Records();

    /// The relationships' types, or the nodes' label sets.
    public int[] tokens = {};

    public int[] starts = {};
    public int[] ends = {};

    private final Tokens names;
    private final Images images;

    public ChangeReader(Tokens names, PropertyStore properties) {
        this.names = names;
        this.images = new Images(properties);
    }

    /// The caller owns the versions' buffers.
    ///
    /// @param before reads the versions that the frame replaces, if it is an update
    public void read(Frame frame, Consumer<Records> before) {
        Packet in = frame.payload();
        int count = in.smallNumber();
        Malformed.unless(count >= 0 && count <= ChangeWriter.MOST_ROWS, "it has too many rows");
        records.resize(count);
        if (tokens.length < count) {
            tokens = new int[records.ids.length];
            starts = new int[tokens.length];
            ends = new int[tokens.length];
        }
        readIds(in, 1, records.ids);
        FrameKind kind = frame.kind();
        if (kind == FrameKind.CREATE_RELATIONSHIPS || kind == FrameKind.RELABEL_NODES) {
            IntRuns.read(in, 0, tokens, count);
        }
        if (kind == FrameKind.CREATE_RELATIONSHIPS || kind == FrameKind.DELETE_RELATIONSHIPS) {
            readIds(in, 0, starts);
            readIds(in, 0, ends);
        }
        if (kind == FrameKind.DELETE_NODES || kind == FrameKind.DELETE_RELATIONSHIPS) {
            Arrays.fill(records.headers, 0, count, Header.ABSENT);
            Arrays.fill(records.values, 0, count, 0);
        } else if (kind != FrameKind.RELABEL_NODES) {
            images.read(in, records, before);
        }
        checkTokens(kind);
    }

    private void readIds(Packet in, int step, int[] ids) {
        IntRuns.read(in, step, ids, records.size);
        int any = 0;
        for (int row = 0; row < records.size; row++) {
            any |= ids[row];
        }
        Malformed.unless(any >= 0, "an id is negative");
    }

    /// The catalog comes before the changes that use it.
    private void checkTokens(FrameKind kind) {
        boolean ofHeaders = kind == FrameKind.CREATE_NODES || kind == FrameKind.UPDATE_NODES;
        if (ofHeaders || kind == FrameKind.RELABEL_NODES) {
            for (int row = 0, last = LabelSets.EMPTY; row < records.size; row++) {
                int set = ofHeaders ? Header.labelSet(records.headers[row]) : tokens[row];
                if (set != last) {
                    last = set;
                    Malformed.unless(
                            set >= LabelSets.EMPTY && set - LabelSets.EMPTY < names.labelSets().size(),
                            "a set of labels is unknown");
                    int[] labels = names.labelSets().labels(set);
                    Malformed.unless(
                            labels.length == 0 || labels[labels.length - 1] < names.labels().size(),
                            "a label has no name");
                }
            }
        } else if (kind == FrameKind.CREATE_RELATIONSHIPS) {
            int types = names.types().size();
            for (int row = 0; row < records.size; row++) {
                Malformed.unless(tokens[row] >= 0 && tokens[row] < types, "a type has no name");
            }
        }
    }
}
