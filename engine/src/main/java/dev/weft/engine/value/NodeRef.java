package dev.weft.engine.value;

import org.jspecify.annotations.Nullable;

import java.util.regex.Pattern;

public record NodeRef(int id) implements EntityRef {
    private static final Pattern ELEMENT_ID = Pattern.compile("n\\d{1,10}");

    /// The node that `id(n) = value` would be true of, if there can be one.
    public static @Nullable NodeRef withId(Object value) {
        int id = EntityRef.idOf(value);
        return id >= 0 ? new NodeRef(id) : null;
    }

    /// The node that `elementId(n) = value` would be true of, if there can be one.
    public static @Nullable NodeRef withElementId(Object value) {
        NodeRef node =
                value instanceof String text && ELEMENT_ID.matcher(text).matches()
                        ? withId(Long.valueOf(text.substring(1)))
                        : null;
        return node != null && node.elementId().equals(value) ? node : null;
    }

    @Override
    public String elementId() {
        return "n" + id;
    }
}
