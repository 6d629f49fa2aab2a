package dev.weft.cypher.security;

import org.jspecify.annotations.Nullable;

import java.util.Locale;
import java.util.stream.Stream;

/// Neo4j's built-in roles, the weakest first.
enum Role {
    READER(Right.READ),
    EDITOR(Right.WRITE),
    PUBLISHER(Right.WRITE),
    ARCHITECT(Right.SCHEMA),
    ADMIN(Right.ADMINISTER);

    /// The role that everyone has, which gives no right.
    static final String PUBLIC = "PUBLIC";

    final Right right;

    Role(Right right) {
        this.right = right;
    }

    /// Null if there is none of that name.
    static @Nullable Role named(String text) {
        return Stream.of(values()).filter(role -> role.text().equals(text)).findAny().orElse(null);
    }

    static Role weakestWith(Right needed) {
        return Stream.of(values()).filter(role -> role.right.compareTo(needed) >= 0).findFirst().orElseThrow();
    }

    String text() {
        return name().toLowerCase(Locale.ROOT);
    }
}
