package dev.weft.importer.parquet;

import dev.hardwood.internal.reader.NestedLevelComputer;
import dev.hardwood.reader.Validity;
import dev.weft.engine.bytes.Bytes;
import dev.weft.engine.column.Slice;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/// A chunk's values of one leaf of the schema, and the lists and optional structs around them, outermost first. One
/// thread fills it again for each of its chunks.
final class Leaves {
    /// Those that are bytes lie end to end.
    final Values values = new Values();

    final Validity[] layerValidity;
    Validity validity = Validity.NO_NULLS;
    int[][] layerOffsets = {};

    private final LeafCursor cursor;

    /// Whether no page of the chunk has a null, so that the definition levels were not copied.
    private boolean allDefined;

    Leaves(LeafCursor cursor) {
        this.cursor = cursor;
        layerValidity = new Validity[cursor.layers.count()];
    }

    /// Decodes the pages that no other thread has.
    void fill(List<LeafCursor.Span> spans, int rows) throws IOException {
        int count = join(spans);
        int defined = cursor.leaf.maxDefinitionLevel();
        int[] definitions = allDefined ? null : values.definitions;
        if (layerValidity.length == 0) {
            validity = Validity.of(NestedLevelComputer.computeElementValidity(definitions, count, defined));
            return;
        }
        int[] repetitions = cursor.leaf.maxRepetitionLevel() == 0 ? null : values.repetitions;
        var view = NestedLevelComputer.computeRealView(definitions, repetitions, count, rows, defined, cursor.layers);
        Arrays.setAll(layerValidity, layer -> Validity.of(view.layerValidity()[layer]));
        layerOffsets = view.layerOffsets();
        validity = Validity.of(view.leafValidity());
        // A page has a value for each list that is empty or null, which is no element.
        int[] kept = view.realToRawLeaf();
        for (int to = 0; kept != null && to < view.valueCount(); to++) {
            values.words[to] = values.words[kept[to]];
        }
    }

    long word(int index) {
        return values.words[index];
    }

    /// A copy of one value's bytes.
    byte[] bytes(int index) {
        int start = Slice.start(word(index));
        return Arrays.copyOfRange(values.bytes, start, start + Slice.length(word(index)));
    }

    /// Copies the spans' values, and returns how many they are.
    private int join(List<LeafCursor.Span> spans) throws IOException {
        boolean holdsBytes = PageDecoder.holdsBytes(cursor.leaf);
        int count = 0;
        long size = 0;
        allDefined = true;
        // Last first, as the thread with the chunk before may be at work on the first.
        for (LeafCursor.Span span : spans.reversed()) {
            Values page = span.page().values();
            allDefined &= page.stored == span.page().valueCount();
            count += span.count();
            size += holdsBytes ? Slice.totalLength(page.words, span.from(), span.from() + span.count()) : 0;
        }
        values.words = Values.grown(values.words, count);
        values.bytes = Values.grown(values.bytes, size);
        values.definitions = Values.grown(values.definitions, allDefined ? 0 : count);
        values.repetitions = Values.grown(values.repetitions, cursor.leaf.maxRepetitionLevel() == 0 ? 0 : count);
        int to = 0;
        int bytesEnd = 0;
        for (LeafCursor.Span span : spans) {
            Values page = span.page().values();
            System.arraycopy(page.words, span.from(), values.words, to, span.count());
            if (holdsBytes) {
                bytesEnd = copyBytes(span.page().bytes(), to, to + span.count(), bytesEnd);
            }
            if (!allDefined) {
                System.arraycopy(page.definitions, span.from(), values.definitions, to, span.count());
            }
            if (cursor.leaf.maxRepetitionLevel() > 0) {
                System.arraycopy(page.repetitions, span.from(), values.repetitions, to, span.count());
            }
            to += span.count();
            span.page().release(span.count());
        }
        return count;
    }

    /// Makes some slices of `source` slices of its own bytes, from `start` on. Returns where they end.
    private int copyBytes(byte[] source, int from, int to, int start) {
        long[] slices = values.words;
        byte[] bytes = values.bytes;
        int at = start;
        for (int i = from; i < to; i++) {
            int length = Slice.length(slices[i]);
            if (length > 0) {
                copyWords(source, Slice.start(slices[i]), bytes, at, length);
            }
            slices[i] = Slice.of(at, length);
            at += length;
        }
        return at;
    }

    /// Keys and names are often a little too long for [Bytes#copyLoosely] to do without a call.
    private static void copyWords(byte[] from, int start, byte[] to, int at, int length) {
        int first = Math.min(length, Bytes.PADDING);
        Bytes.copyLoosely(from, start, to, at, first);
        Bytes.copyLoosely(from, start + first, to, at + first, length - first);
    }
}
