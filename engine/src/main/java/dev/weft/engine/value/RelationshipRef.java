package dev.weft.engine.value;

import org.jspecify.annotations.Nullable;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Carries its type's token and its ends, because the store keeps those only in the adjacency lists.
public record RelationshipRef(int id, int type, int start, int end) implements EntityRef {
    /// What an element id tells of its relationship.
    public record Name(int id, int start) {
        private static final Pattern ELEMENT_ID = Pattern.compile("r(\\d{1,10})n(\\d{1,10})");

        /// Null if the value can't be an element id.
        public static @Nullable Name parse(Object value) {
            Matcher parts = ELEMENT_ID.matcher(value instanceof String text ? text : "");
            if (!parts.matches()) {
                return null;
            }
            int id = EntityRef.idOf(Long.valueOf(parts.group(1)));
            int start = EntityRef.idOf(Long.valueOf(parts.group(2)));
            return id >= 0 && start >= 0 ? new Name(id, start) : null;
        }
    }

    /// Names the start node too, which is where a seek finds the relationship.
    @Override
    public String elementId() {
        return "r" + id + "n" + start;
    }

    public int otherEnd(int node) {
        return node == start ? end : start;
    }
}
