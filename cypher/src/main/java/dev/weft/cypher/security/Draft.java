package dev.weft.cypher.security;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;

import org.jspecify.annotations.Nullable;

import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/// A [Roster] that is being edited, with the rules that its edits keep.
final class Draft {
    /// Neo4j's alphabet, which also keeps a name harmless in a log or a terminal.
    private static final Pattern NAME = Pattern.compile("[!-~&&[^,:]]{1,256}");

    /// Who makes the edits, if a user does.
    private final @Nullable Login editor;

    private Roster roster;
    private int updates;

    Draft(Roster roster, @Nullable Login editor) {
        this.roster = roster;
        this.editor = editor;
    }

    /// Fails if the edits have left nobody who could manage the users. So once there are users, there always are.
    Roster finish() {
        if (updates > 0
                && roster.accounts().stream()
                        .noneMatch(account -> account.right() == Right.ADMINISTER && !account.suspended())) {
            throw new WeftException(
                    ErrorCode.ARGUMENT,
                    "That would leave no active user with the role admin. Grant it to another user first.");
        }
        return roster;
    }

    int updates() {
        return updates;
    }

    /// The first user is an admin, and later ones may only read.
    void create(String name, PasswordHash password, UserEdit.Create how) {
        requireValid(name);
        Role role = roster.isEmpty() ? Role.ADMIN : Role.READER;
        if (how.replace()) {
            drop(name, true);
        }
        if (roster.named(name) == null) {
            put(name, new Account(name, password, Set.of(role), how.mustChangePassword(), how.suspended()));
        } else if (!how.ifAbsent()) {
            throw failed("create", name, "User already exists");
        }
    }

    void alter(String name, @Nullable PasswordHash password, UserEdit.Alter how) {
        Account account = find("alter", name, how.ifExists());
        if (account != null) {
            boolean suspended = Objects.requireNonNullElse(how.suspended(), account.suspended());
            if (suspended && isEditor(account)) {
                throw failed("alter", name, "Changing your own activation status is not allowed");
            }
            boolean mustChange = Objects.requireNonNullElse(how.mustChangePassword(), account.mustChangePassword());
            Account changed = password == null ? account : account.withPassword(password, editorId());
            put(name, changed.withMustChangePassword(mustChange).withSuspended(suspended));
        }
    }

    /// @param verified the account as it was when its old password was checked
    void changeOwnPassword(Account verified, PasswordHash password) {
        Account account = roster.withId(verified.id());
        if (account == null || !account.password().equals(verified.password())) {
            throw failed("alter", verified.name(), "Someone else has changed the user meanwhile");
        }
        put(account.name(), account.withPassword(password, editorId()).withMustChangePassword(false));
    }

    void drop(String name, boolean ifExists) {
        Account account = find("delete", name, ifExists);
        if (account != null) {
            if (isEditor(account)) {
                throw failed("delete", name, "Deleting yourself is not allowed");
            }
            put(name, null);
        }
    }

    void rename(String name, String newName, boolean ifExists) {
        requireValid(newName);
        Account account = find("rename", name, ifExists);
        if (account != null) {
            if (roster.named(newName) != null) {
                throw failed("rename", name, "User '" + newName + "' already exists");
            }
            put(name, account.withName(newName));
        }
    }

    void changeRole(String name, Role role, boolean grant) {
        Account account = requireNonNull(find("change the roles of", name, false));
        Set<Role> roles = new HashSet<>(account.roles());
        if (grant ? roles.add(role) : roles.remove(role)) {
            put(name, account.withRoles(roles));
        }
    }

    private @Nullable Account find(String verb, String name, boolean mayBeAbsent) {
        requireValid(name);
        Account account = roster.named(name);
        if (account == null && !mayBeAbsent) {
            throw failed(verb, name, "User does not exist");
        }
        return account;
    }

    private boolean isEditor(Account account) {
        Account own = editor == null ? null : editor.loggedInAs();
        return own != null && own.id() == account.id();
    }

    private long editorId() {
        return editor == null ? Login.NONE : editor.id();
    }

    private void put(String name, @Nullable Account successor) {
        roster = roster.replace(name, successor);
        updates++;
    }

    private static void requireValid(String name) {
        if (!NAME.matcher(name).matches()) {
            throw new WeftException(
                    ErrorCode.ARGUMENT,
                    "A user's name is 1 to 256 ASCII letters, digits or punctuation marks, without commas or colons.");
        }
    }

    private static WeftException failed(String verb, String name, String reason) {
        return new WeftException(
                ErrorCode.ARGUMENT, "Failed to %s the specified user '%s': %s.".formatted(verb, name, reason));
    }
}
