package dev.weft.cypher.security;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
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

    /// In the order of SHOW ROLES.
    static List<String> names() {
        return Stream.concat(Stream.of(PUBLIC), Stream.of(values()).map(Role::text)).sorted().toList();
    }

    static Role named(String text) {
        return Stream.of(values())
                .filter(role -> role.text().equals(text))
                .findAny()
                .orElseThrow(
                        () ->
                                new WeftException(
                                        ErrorCode.ARGUMENT,
                                        "Only these roles can be granted or revoked: "
                                                + Stream.of(values()).map(Role::text).collect(Collectors.joining(", "))
                                                + "."));
    }

    static Role weakestWith(Right needed) {
        return Stream.of(values()).filter(role -> role.right.compareTo(needed) >= 0).findFirst().orElseThrow();
    }

    String text() {
        return name().toLowerCase(Locale.ROOT);
    }
}
