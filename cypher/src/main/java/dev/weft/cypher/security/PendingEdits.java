package dev.weft.cypher.security;

import dev.weft.api.Counter;
import dev.weft.api.Notification;
import dev.weft.api.Summary;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/// The changes to users that one transaction has made. Each is kept as a step that can be taken again, so the commit
/// applies them to the roster as it is by then, and no transaction waits for another.
final class PendingEdits {
    private final UserStore store;
    private final @Nullable Login login;
    private final List<Consumer<Draft>> steps = new ArrayList<>();

    /// As the transaction sees it.
    private Roster roster;

    PendingEdits(UserStore store, @Nullable Login login) {
        this.store = store;
        this.login = login;
        roster = store.roster();
    }

    Roster roster() {
        return roster;
    }

    Summary add(UserEdit edit, List<@Nullable Object> arguments) {
        List<String> texts = arguments.stream().map(PendingEdits::text).toList();
        Consumer<Draft> step = prepare(edit, texts);
        boolean first = roster.isEmpty();
        Draft draft = new Draft(roster, login);
        step.accept(draft);
        roster = draft.finish();
        steps.add(step);
        if (draft.updates() == 0) {
            return new Summary(Summary.Effect.SCHEMA, Map.of(), List.of(), null);
        }
        return new Summary(
                Summary.Effect.SCHEMA,
                Map.of(Counter.SYSTEM_UPDATES, (long) draft.updates()),
                edit instanceof UserEdit.Create ? List.of(roleOfNewUser(texts.getFirst(), first)) : List.of(),
                null);
    }

    Roster applyTo(Roster latest) {
        Draft draft = new Draft(latest, login);
        steps.forEach(step -> step.accept(draft));
        return draft.finish();
    }

    /// Does the slow part, the hashing, once.
    private Consumer<Draft> prepare(UserEdit edit, List<String> arguments) {
        String first = arguments.getFirst();
        return switch (edit) {
            case UserEdit.Create how -> {
                PasswordHash password = store.hash(arguments.get(1));
                yield draft -> draft.create(first, password, how);
            }
            case UserEdit.Alter how -> {
                PasswordHash password = arguments.size() > 1 ? store.hash(arguments.get(1)) : null;
                yield draft -> draft.alter(first, password, how);
            }
            case UserEdit.ChangeOwnPassword _ -> changeOwnPassword(first, arguments.get(1));
            case UserEdit.Drop how -> draft -> draft.drop(first, how.ifExists());
            case UserEdit.Rename how -> draft -> draft.rename(first, arguments.get(1), how.ifExists());
            case UserEdit.ChangeRoles how -> {
                List<Role> roles = arguments.subList(0, how.roles()).stream().map(Role::named).toList();
                List<String> users = arguments.subList(how.roles(), arguments.size());
                yield draft -> users.forEach(user -> roles.forEach(role -> draft.changeRole(user, role, how.grant())));
            }
        };
    }

    private Consumer<Draft> changeOwnPassword(String old, String chosen) {
        Account account = login == null ? null : login.accountIn(roster);
        if (login == null || account == null) {
            throw new WeftException(
                    ErrorCode.ARGUMENT,
                    "Nobody is logged in, so there is no current user. Use CREATE USER or ALTER USER.");
        }
        String failed = "User '" + account.name() + "' failed to alter their own password: ";
        if (!store.verify(login.from().getAddress(), account.name(), old, account)) {
            throw new WeftException(ErrorCode.ARGUMENT, failed + "Invalid principal or credentials.");
        }
        if (old.equals(chosen)) {
            throw new WeftException(ErrorCode.ARGUMENT, failed + "Old password and new password cannot be the same.");
        }
        PasswordHash password = store.hash(chosen);
        return draft -> draft.changeOwnPassword(account, password);
    }

    /// The error does not show the value, which may be a password.
    private static String text(@Nullable Object argument) {
        if (argument instanceof String text) {
            return text;
        }
        throw new WeftException(ErrorCode.TYPE, "The name of a user or a role, and a password, must be a string.");
    }

    private static Notification roleOfNewUser(String name, boolean first) {
        return new Notification(
                "Weft.ClientNotification.Security.RoleOfNewUser",
                "03N42",
                Notification.Severity.INFORMATION,
                "SECURITY",
                "The new user has a role.",
                first
                        ? "As the first user, '%s' has the role admin. From now on every client must log in."
                                .formatted(name)
                        : "'%s' has the role reader. To let it write, run GRANT ROLE publisher TO `%1$s`."
                                .formatted(name));
    }
}
