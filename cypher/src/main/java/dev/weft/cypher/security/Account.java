package dev.weft.cypher.security;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/// One user.
///
/// @param id what logins know the account by. It is not stored, and a new one ends them
/// @param passwordSetBy the [Login#id] that chose the password, which is the only older login that outlives the change
record Account(
        long id,
        String name,
        PasswordHash password,
        long passwordSetBy,
        Set<Role> roles,
        boolean mustChangePassword,
        boolean suspended) {
    private static final AtomicLong LAST_ID = new AtomicLong();

    Account {
        roles = Set.copyOf(roles);
    }

    Account(String name, PasswordHash password, Set<Role> roles, boolean mustChangePassword, boolean suspended) {
        this(LAST_ID.incrementAndGet(), name, password, Login.NONE, roles, mustChangePassword, suspended);
    }

    /// The highest that its roles give.
    Right right() {
        return roles.isEmpty() ? Right.OWN_ACCOUNT : Collections.max(roles).right;
    }

    boolean has(Right needed) {
        return needed.compareTo(mustChangePassword ? Right.OWN_ACCOUNT : right()) <= 0;
    }

    /// Of SHOW USERS.
    Map<String, Object> row() {
        return Map.of(
                "user",
                name,
                "roles",
                roleNames(),
                "passwordChangeRequired",
                mustChangePassword,
                "suspended",
                suspended);
    }

    List<String> roleNames() {
        return Stream.concat(roles.stream().map(Role::text).sorted(), Stream.of(Role.PUBLIC)).toList();
    }

    Account withName(String newName) {
        return new Account(id, newName, password, passwordSetBy, roles, mustChangePassword, suspended);
    }

    Account withPassword(PasswordHash hash, long setBy) {
        return new Account(id, name, hash, setBy, roles, mustChangePassword, suspended);
    }

    Account withMustChangePassword(boolean mustChange) {
        return new Account(id, name, password, passwordSetBy, roles, mustChange, suspended);
    }

    Account withRoles(Set<Role> newRoles) {
        return new Account(id, name, password, passwordSetBy, newRoles, mustChangePassword, suspended);
    }

    /// A change of status ends the logins, so that those from before a suspension don't come back after it.
    Account withSuspended(boolean now) {
        return now == suspended ? this : new Account(name, password, roles, mustChangePassword, now);
    }
}
