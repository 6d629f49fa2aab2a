package dev.weft.cypher.security;

import dev.weft.api.Client;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;

import org.jspecify.annotations.Nullable;

import java.net.Inet6Address;
import java.net.InetSocketAddress;

/// A client of one [UserStore].
///
/// @param loggedInAs the account as it was then; null if no password was required
record Login(UserStore store, @Nullable Account loggedInAs, InetSocketAddress from, String connectionId)
        implements Client {
    @Override
    public String address() {
        String host = from.getAddress().getHostAddress();
        return (from.getAddress() instanceof Inet6Address ? "[" + host + "]" : host) + ":" + from.getPort();
    }

    @Override
    public String userName() {
        Account now = accountIn(store.roster());
        return now != null ? now.name() : loggedInAs != null ? loggedInAs.name() : "";
    }

    @Override
    public boolean mustChangePassword() {
        Account now = accountIn(store.roster());
        return now != null && now.mustChangePassword();
    }

    @Override
    public void requireLoggedIn() {
        Roster roster = store.roster();
        if (rightIn(roster) == null) {
            throw expired();
        }
    }

    @Nullable Account accountIn(Roster roster) {
        return loggedInAs == null ? null : roster.withId(loggedInAs.id());
    }

    /// The highest. Null if the login has ended.
    @Nullable Right rightIn(Roster roster) {
        if (roster.isEmpty()) {
            return Right.ADMINISTER;
        }
        Account account = accountIn(roster);
        return account == null ? null : account.right();
    }

    WeftException expired() {
        return new WeftException(
                ErrorCode.LOGIN_EXPIRED,
                loggedInAs == null
                        ? "The database has users now. Log in with a name and a password."
                        : "The login has ended, because its user was dropped or suspended. Log in again.");
    }
}
