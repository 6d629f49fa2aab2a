package dev.weft.importer.parquet;

import static java.util.Objects.requireNonNull;

import dev.hardwood.internal.reader.NestedLevelComputer;
import dev.hardwood.internal.reader.Page;
import dev.hardwood.reader.Validity;
import dev.weft.engine.bytes.Bytes;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/// A chunk's values of one leaf of the schema, and the lists and optional structs around them, outermost first.
final class Leaves {
    private static final int[] NO_OFFSETS = {};

    /// An array of the physical type. Bytes lie end to end, with [Bytes#PADDING] after them and [#offsets] into them.
    final Object values;

    final int[] offsets;
    final Validity validity;
    final Validity[] layerValidity;
    final int[][] layerOffsets;

    /// Decodes the pages that no other thread has.
    Leaves(LeafCursor cursor, List<LeafCursor.Span> spans, int rows) throws IOException {
        int count = 0;
        for (LeafCursor.Span span : spans.reversed()) {
            span.page().values(); // Last first, as the thread with the chunk before may be at work on the first.
            count += span.count();
        }
        int defined = cursor.leaf.maxDefinitionLevel();
        int[] definitions = (int[]) join(spans, count, Page::definitionLevels);
        Object all = requireNonNull(join(spans, count, Leaves::arrayOf));
        layerValidity = new Validity[cursor.layers.count()];
        if (layerValidity.length == 0) {
            layerOffsets = new int[0][];
            validity = Validity.of(NestedLevelComputer.computeElementValidity(definitions, count, defined));
        } else {
            int[] repetitions = (int[]) join(spans, count, Page::repetitionLevels);
            var view =
                    NestedLevelComputer.computeRealView(definitions, repetitions, count, rows, defined, cursor.layers);
            Arrays.setAll(layerValidity, layer -> Validity.of(view.layerValidity()[layer]));
            layerOffsets = view.layerOffsets();
            validity = Validity.of(view.leafValidity());
            count = view.valueCount();
            dropPlaceholders(all, view.realToRawLeaf());
        }
        offsets = all instanceof byte[][] each ? offsetsOf(each, count) : NO_OFFSETS;
        values = all instanceof byte[][] each ? endToEnd(each, offsets) : all;
    }

    /// A copy of one value's bytes.
    byte[] bytes(int index) {
        return Arrays.copyOfRange((byte[]) values, offsets[index], offsets[index + 1]);
    }

    /// One array for all the spans. Null if their pages have none, as with levels that can only be 0.
    private static @Nullable Object join(List<LeafCursor.Span> spans, int count, Function<Page, @Nullable Object> part)
            throws IOException {
        Object first = part.apply(spans.getFirst().page().values());
        if (first == null) {
            return null;
        }
        Object all = Array.newInstance(first.getClass().getComponentType(), count);
        int at = 0;
        for (LeafCursor.Span span : spans) {
            System.arraycopy(requireNonNull(part.apply(span.page().values())), span.from(), all, at, span.count());
            at += span.count();
        }
        return all;
    }

    private static Object arrayOf(Page page) {
        return switch (page) {
            case Page.BooleanPage typed -> typed.values();
            case Page.IntPage typed -> typed.values();
            case Page.LongPage typed -> typed.values();
            case Page.FloatPage typed -> typed.values();
            case Page.DoublePage typed -> typed.values();
            case Page.ByteArrayPage typed -> typed.values();
        };
    }

    /// A page has a value for each list that is empty or null, which is no element.
    private static void dropPlaceholders(Object values, int @Nullable [] kept) {
        for (int to = 0; kept != null && to < kept.length; to++) {
            if (kept[to] != to) {
                System.arraycopy(values, kept[to], values, to, 1);
            }
        }
    }

    private static int[] offsetsOf(byte[][] each, int count) {
        int[] offsets = new int[count + 1];
        for (int i = 0; i < count; i++) {
            offsets[i + 1] = Math.addExact(offsets[i], each[i] == null ? 0 : each[i].length);
        }
        return offsets;
    }

    private static byte[] endToEnd(byte[][] each, int[] offsets) {
        byte[] bytes = new byte[offsets[offsets.length - 1] + Bytes.PADDING];
        for (int i = 0; i < offsets.length - 1; i++) {
            if (each[i] != null) {
                System.arraycopy(each[i], 0, bytes, offsets[i], each[i].length);
            }
        }
        return bytes;
    }
}
