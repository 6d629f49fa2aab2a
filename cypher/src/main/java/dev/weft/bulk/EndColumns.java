package dev.weft.bulk;

import org.jspecify.annotations.Nullable;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/// Finds a relationship's start and end by the names of a plain file's columns.
///
/// Where both labels have keys that count up from 1, a file whose ends are the other way round would load without a
/// fault, and join the wrong nodes.
final class EndColumns {
    private static final List<List<String>> PAIRS =
            List.of(List.of("from", "to"), List.of("source", "target"), List.of("src", "dst"), List.of("start", "end"));

    /// A column with one of these names is as likely to be about the relationship itself.
    private static final Set<String> COMMON_KEYS = Set.of("id", "key", "name", "code", "number", "title");

    private final List<Field> columns;
    private final List<Field> first;

    /// There are two `columns` or more.
    EndColumns(List<Field> columns) {
        this.columns = columns;
        this.first = columns.subList(0, 2);
    }

    /// The first two columns, if no names say otherwise. `labels` are those of the ends, or empty.
    List<Field> choose(List<String> labels, Function<String, List<String>> keysOf) {
        Field start = labels.isEmpty() ? null : namedAfter(labels.get(0), keysOf.apply(labels.get(0)));
        Field end = labels.isEmpty() ? null : namedAfter(labels.get(1), keysOf.apply(labels.get(1)));
        List<Field> named = start == null || end == null || start.equals(end) ? null : List.of(start, end);
        for (List<String> pair : PAIRS) {
            List<Field> ends = pair.stream().map(name -> sole(name::equals)).filter(Objects::nonNull).toList();
            // Further back, or beside columns that are named after both labels, a pair is more likely a span of time.
            if (ends.size() == 2 && (named == null ? !Collections.disjoint(ends, first) : first.containsAll(ends))) {
                return ends;
            }
        }
        if (named != null) {
            return named;
        }
        if (Objects.equals(start, end)) {
            return first;
        }
        return first.get(1).equals(start) || first.get(0).equals(end) ? first.reversed() : first;
    }

    /// Such as `product_sku`, `SKU` or `Product`. The last may as well hold a name beside the key, so it counts only
    /// near the front.
    private @Nullable Field namedAfter(String label, List<String> keys) {
        String own = bare(label);
        List<String> bareKeys = keys.stream().map(EndColumns::bare).toList();
        Field byLabel = sole(own::equals);
        return Stream.of(
                        sole(
                                name ->
                                        name.equals(own + "id")
                                                || bareKeys.stream().anyMatch(key -> name.equals(own + key))),
                        sole(name -> bareKeys.contains(name) && !COMMON_KEYS.contains(name)),
                        byLabel != null && columns.indexOf(byLabel) <= 2 ? byLabel : null)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    private @Nullable Field sole(Predicate<String> bareName) {
        List<Field> found = columns.stream().filter(column -> bareName.test(bare(column.heading.name()))).toList();
        return found.size() == 1 ? found.getFirst() : null;
    }

    private static String bare(String name) {
        return name.replaceAll("[^\\p{L}\\p{N}]", "").toLowerCase(Locale.ROOT);
    }
}
