package dev.weft.engine.property;

import dev.weft.engine.record.Records;
import dev.weft.engine.token.Interner;
import dev.weft.engine.work.Spares;

import org.jspecify.annotations.Nullable;

import java.util.Arrays;

/// Turns a batch of property columns into records: it measures the columns, finds their shape, and only then writes.
///
/// An instance belongs to one thread, and makes no garbage while its batches keep to a few shapes.
public final class PropertyEncoder {
    public static final int INLINE_IN_NODE = 8;
    public static final int INLINE_IN_RELATIONSHIP = 12;

    private static final int RECENT_SHAPES = 8;
    private static final Spares<BatchDraft> DRAFTS = new Spares<>(BatchDraft::new);

    private final PropertyStore store;
    private final int inlineBytes;
    private final Tagger tagger;

    // Newest first. They are kept apart so that the roomy shape of a short batch doesn't catch the full ones after it.
    private final int[] recentForBulk = new int[RECENT_SHAPES];
    private final int[] recentForFew = new int[RECENT_SHAPES];

    /// Held only during a batch, unless it has grown too large to be a spare.
    private @Nullable BatchDraft kept;

    public PropertyEncoder(PropertyStore store, int inlineBytes) {
        this.store = store;
        this.inlineBytes = inlineBytes;
        this.tagger = new Tagger(store.largeValues);
    }

    /// Sets the headers and values of `out`, which has a row for each row of the columns. A node's header still needs
    /// its labels. The caller owns the buffers. On failure nothing stays allocated.
    public void encode(PropertyColumns properties, Records out) {
        encode(properties, null, out);
    }

    /// Like [#encode], for listed versions with some changes made to them. They stay listed.
    void amend(Records listed, PropertyColumns changes, Records out) {
        encode(changes, listed, out);
    }

    private void encode(PropertyColumns properties, @Nullable Records beneath, Records out) {
        BatchDraft draft = kept != null ? kept : DRAFTS.take();
        try {
            int shape = beneath != null ? Interner.ABSENT : chooseShape(draft, properties, out.size);
            if (shape == Interner.ABSENT) {
                tagger.finish();
                draft.list(properties, beneath, out.size, tagger);
                shape = Shapes.LISTED;
            }
            store(draft, shape, out);
        } finally {
            tagger.finish();
        }
        if (draft.finish()) {
            DRAFTS.giveBack(draft);
        } else {
            kept = draft;
        }
    }

    /// Measures the batch. Returns [Interner#ABSENT] if it is to be listed.
    private int chooseShape(BatchDraft draft, PropertyColumns properties, int rows) {
        draft.measure(properties, rows, store, tagger);
        return draft.isEmpty() ? Shapes.EMPTY : draft.isBetterListed() ? Interner.ABSENT : findShape(draft);
    }

    private int findShape(BatchDraft draft) {
        int[] recent = draft.isBulk() ? recentForBulk : recentForFew;
        for (int shape : recent) {
            if (draft.fits(store.shapes.get(shape))) {
                return shape;
            }
        }
        int shape = store.shapes.intern(draft.toShape(inlineBytes), draft.isBulk());
        if (shape != Interner.ABSENT) {
            System.arraycopy(recent, 0, recent, 1, RECENT_SHAPES - 1);
            recent[0] = shape;
        }
        return shape;
    }

    private void store(BatchDraft draft, int number, Records out) {
        if (number == Shapes.EMPTY) {
            Arrays.fill(out.headers, 0, out.size, 0);
            Arrays.fill(out.values, 0, out.size, 0);
            return;
        }
        Shape shape = store.shapes.get(number);
        BufferAssembler assembled = draft.assemble(shape);
        if (shape.inline) {
            assembled.storeInline(number, out);
        } else {
            assembled.storeInBuffers(number, store.buffers, out);
            for (int row = 0; row < out.size && store.largeValues.mayBeIn(shape); row++) {
                store.largeValues.holdAll(shape, out.values[row]);
            }
        }
    }
}
