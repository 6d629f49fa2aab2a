package dev.weft.cypher.security;

import dev.weft.api.Client;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;

import org.jspecify.annotations.Nullable;

/// What one transaction may do.
public final class Access {
    private final UserStore store;

    /// Null for the program that opened the database.
    private final @Nullable Login login;

    public Access(UserStore store, @Nullable Client client) {
        this.store = store;
        login =
                switch (client) {
                    case null -> null;
                    case Login own when own.store().equals(store) -> own;
                    default -> throw new IllegalArgumentException("The client has not logged in to this database.");
                };
    }

    /// Fails unless the client has the right now.
    public void require(Right needed) {
        if (login == null) {
            return;
        }
        Roster roster = store.roster();
        Right held = login.rightIn(roster);
        if (held == null) {
            throw login.expired();
        }
        Account account = login.accountIn(roster);
        if (account == null || needed == Right.OWN_ACCOUNT) {
            return;
        }
        if (account.mustChangePassword()) {
            throw new WeftException(
                    ErrorCode.PASSWORD_EXPIRED,
                    "The credentials you provided were valid, but must be changed before you can use this instance. Run ALTER CURRENT USER SET PASSWORD FROM 'current password' TO 'new password'.");
        }
        if (held.compareTo(needed) < 0) {
            throw new WeftException(
                    ErrorCode.FORBIDDEN,
                    "%s is not allowed for user '%s' with roles %s. An admin can allow it: GRANT ROLE %s TO `%2$s`."
                            .formatted(
                                    needed.activity,
                                    account.name(),
                                    account.roleNames(),
                                    Role.weakestWith(needed).text()));
        }
    }
}
