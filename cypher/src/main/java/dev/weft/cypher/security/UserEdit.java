package dev.weft.cypher.security;

import org.jspecify.annotations.Nullable;

/// A command that changes users. Its names and passwords come apart from it, as a list of arguments, since they may be
/// parameters.
public sealed interface UserEdit {
    /// Takes a name and a password.
    record Create(boolean replace, boolean ifAbsent, boolean mustChangePassword, boolean suspended)
            implements UserEdit {}

    /// Takes a name, and perhaps a password. What is null stays as it is.
    record Alter(boolean ifExists, @Nullable Boolean mustChangePassword, @Nullable Boolean suspended)
            implements UserEdit {}

    /// Takes the old password and the new one.
    record ChangeOwnPassword() implements UserEdit {}

    /// Takes a name.
    record Drop(boolean ifExists) implements UserEdit {}

    /// Takes the old name and the new one.
    record Rename(boolean ifExists) implements UserEdit {}

    /// Takes so many roles, and then users.
    record ChangeRoles(boolean grant, int roles) implements UserEdit {}

    default Right right() {
        return this instanceof ChangeOwnPassword ? Right.OWN_ACCOUNT : Right.ADMINISTER;
    }
}
