package dev.weft.cypher.function.list;

import dev.weft.cypher.function.Call;
import dev.weft.cypher.function.Family;
import dev.weft.cypher.function.entity.KeyedReads;
import dev.weft.cypher.function.entity.Properties;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.value.ArrayMap;
import dev.weft.engine.value.Lists;
import dev.weft.engine.value.SharedList;
import dev.weft.engine.value.ValueText;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/// The functions and operators on lists and maps.
public final class ListFunctions {
    private static final String TO_ELEMENT = "(list :: LIST<ANY>) :: ANY";

    private ListFunctions() {}

    public static void declare(Family family) {
        family.add(
                        "[]",
                        "(container :: ANY, key :: INTEGER | STRING) :: ANY",
                        "A list's element, from the end if the index is negative; or the value of a key.",
                        ListFunctions::subscript)
                .readingGraph()
                .typedPerThread(call -> new ListKernels.Subscript(0).orElse(new KeyedReads(call.graph())));
        family.add(
                        "[..]",
                        "(list :: LIST<ANY>, from :: INTEGER, to :: INTEGER) :: LIST<ANY>",
                        "The elements from one index up to, but not including, another.",
                        call -> slice(call.list(0), call.wholePart(1), call.wholePart(2)))
                .typed(ListKernels::slices);
        family.add(
                "merge maps",
                "(left :: MAP, right :: MAP) :: MAP",
                "The entries of both maps. The right one wins.",
                call -> ArrayMap.of(call.map(0)).with(ArrayMap.of(call.map(1))));
        family.add(
                        "range",
                        "(start :: INTEGER, end :: INTEGER, step? :: INTEGER) :: LIST<INTEGER>",
                        "The integers from start to end, both included.",
                        ListFunctions::range)
                .seeingNulls();
        family.add(
                        "size",
                        "(input :: STRING | LIST<ANY>) :: INTEGER",
                        "The number of elements in a list, or of characters in a string.",
                        ListFunctions::size)
                .typed(ListKernels::sizes);
        family.add(
                        "isEmpty",
                        "(input :: STRING | MAP | LIST<ANY>) :: BOOLEAN",
                        "Whether a list, a map or a string is empty.",
                        ListFunctions::isEmpty)
                .typed(ListKernels::emptiness);
        family.add("head", TO_ELEMENT, "The first element of a list.", call -> element(call.list(0), 0))
                .typedPerThread(_ -> new ListKernels.Subscript(0));
        family.add("last", TO_ELEMENT, "The last element of a list.", call -> element(call.list(0), -1))
                .typedPerThread(_ -> new ListKernels.Subscript(-1));
        family.add(
                        "tail",
                        "(list :: LIST<ANY>) :: LIST<ANY>",
                        "All but the first element of a list.",
                        call -> slice(call.list(0), 1, Long.MAX_VALUE))
                .typed(ListKernels::slices);
        family.add(
                        "reverse",
                        "(input :: STRING | LIST<ANY>) :: STRING | LIST<ANY>",
                        "A list or a string, backwards.",
                        ListFunctions::reverse)
                .typed(ListKernels::reversals);
    }

    private static @Nullable Object subscript(Call call) {
        if (Lists.isList(call.value(0))) {
            return element(call.list(0), call.integer(1));
        }
        if (call.value(1) instanceof String key) {
            return Properties.of(call.value(0), key, call.graph());
        }
        throw call.mismatchedOperands();
    }

    private static @Nullable Object element(List<?> list, long index) {
        long size = longSize(list);
        long position = ListKernels.position(index, size);
        if (position < 0 || position >= size) {
            return null;
        }
        return list instanceof IntegerRange range ? (Object) range.longAt(position) : list.get((int) position);
    }

    private static List<?> slice(List<?> list, long from, long to) {
        long size = longSize(list);
        long start = Math.clamp(ListKernels.position(from, size), 0, size);
        long end = Math.clamp(ListKernels.position(to, size), start, size);
        return list instanceof IntegerRange range
                ? range.slice(start, end)
                : SharedList.slice(list, (int) start, (int) end);
    }

    private static long longSize(List<?> list) {
        return list instanceof IntegerRange range ? range.longSize() : list.size();
    }

    private static IntegerRange range(Call call) {
        for (int i = 0; i < call.count(); i++) {
            if (!(call.nullable(i) instanceof Long)) {
                throw call.failure(
                        ErrorCode.ARGUMENT,
                        "expected an INTEGER, but got " + ValueText.describe(call.nullable(i)) + ".");
            }
        }
        return IntegerRange.inclusive(call.integer(0), call.integer(1), call.count() > 2 ? call.integer(2) : 1);
    }

    private static long size(Call call) {
        return call.value(0) instanceof String text
                ? text.codePointCount(0, text.length())
                : longSize(listRatherThanText(call));
    }

    private static boolean isEmpty(Call call) {
        return call.value(0) instanceof Map<?, ?> map ? map.isEmpty() : size(call) == 0;
    }

    private static Object reverse(Call call) {
        if (call.value(0) instanceof String text) {
            return new StringBuilder(text).reverse().toString();
        }
        List<@Nullable Object> reversed = new ArrayList<>(listRatherThanText(call));
        Collections.reverse(reversed);
        return SharedList.of(reversed);
    }

    private static List<?> listRatherThanText(Call call) {
        if (!Lists.isList(call.value(0))) {
            throw call.mismatch(0, "a STRING or a LIST");
        }
        return call.list(0);
    }
}
