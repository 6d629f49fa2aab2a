package dev.weft.cypher.function.apoc;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.value.ValueText;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// The part of JSONPath that names members and elements: `$.a['b c'][0][*]`.
final class JsonPath {
    private static final Pattern STEP =
            Pattern.compile(
                    "(?<all>\\.\\*|\\[\\*])|\\.(?<name>[^.\\[*(]+)|\\['(?<quoted>[^']*)']|\\[(?<index>-?\\d{1,9})]");

    private JsonPath() {}

    /// Null if nothing is there. After a `*` the result is the list of all that is.
    static @Nullable Object select(@Nullable Object document, String path) {
        String steps =
                path.startsWith("$") ? path.substring(1) : path.isEmpty() || path.startsWith("[") ? path : "." + path;
        List<@Nullable Object> found = Collections.singletonList(document);
        boolean several = false;
        Matcher step = STEP.matcher(steps);
        for (int at = 0; at < steps.length(); at = step.end()) {
            if (!step.region(at, steps.length()).lookingAt()) {
                throw new WeftException(
                        ErrorCode.UNSUPPORTED,
                        "The JSON path %s is not supported. Use only .name, ['name'], [index] and [*], and do the rest in Cypher."
                                .formatted(ValueText.brief(path)));
            }
            several |= step.group("all") != null;
            List<@Nullable Object> next = new ArrayList<>();
            found.forEach(value -> follow(value, step, next));
            found = next;
        }
        return several ? found : found.isEmpty() ? null : found.getFirst();
    }

    private static void follow(@Nullable Object value, Matcher step, List<@Nullable Object> found) {
        if (step.group("all") != null) {
            found.addAll(
                    value instanceof Map<?, ?> map ? map.values() : value instanceof List<?> list ? list : List.of());
        } else if (step.group("index") != null) {
            int index = Integer.parseInt(step.group("index"));
            if (value instanceof List<?> list && index >= -list.size() && index < list.size()) {
                found.add(list.get(index < 0 ? list.size() + index : index));
            }
        } else if (value instanceof Map<?, ?> map) {
            found.add(map.get(Objects.requireNonNullElse(step.group("name"), step.group("quoted"))));
        }
    }
}
