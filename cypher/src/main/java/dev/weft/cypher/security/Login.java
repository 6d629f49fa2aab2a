package dev.weft.cypher.security;

import dev.weft.api.Client;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;

import org.jspecify.annotations.Nullable;

import java.net.Inet6Address;
import java.net.InetSocketAddress;
import java.util.concurrent.atomic.AtomicLong;

/// A client of one [UserStore], with the rights that its user has at each moment.
///
/// @param loggedInAs the account as it was then; null if no password was required
record Login(long id, UserStore store, @Nullable Account loggedInAs, InetSocketAddress from, String connectionId)
        implements Client {
    /// The id of no login.
    static final long NONE = 0;

    private static final AtomicLong LAST_ID = new AtomicLong();

    Login(UserStore store, @Nullable Account loggedInAs, InetSocketAddress from, String connectionId) {
        this(LAST_ID.incrementAndGet(), store, loggedInAs, from, connectionId);
    }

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
    public boolean mayWrite() {
        return has(Right.WRITE);
    }

    @Override
    public boolean mayAdminister() {
        return has(Right.ADMINISTER);
    }

    @Override
    public boolean mustChangePassword() {
        Account now = accountIn(store.roster());
        return now != null && now.mustChangePassword();
    }

    @Override
    public void requireLoggedIn() {
        require(Right.OWN_ACCOUNT);
    }

    /// Null once the login has ended.
    @Nullable Account accountIn(Roster roster) {
        if (loggedInAs == null) {
            return null;
        }
        Account now = roster.withId(loggedInAs.id());
        return now != null && (now.password().equals(loggedInAs.password()) || now.passwordSetBy() == id) ? now : null;
    }

    boolean isSameUserAs(Login other) {
        return loggedInAs != null && other.loggedInAs != null && loggedInAs.id() == other.loggedInAs.id();
    }

    /// While there are no users, everyone may do everything.
    boolean has(Right right) {
        Roster roster = store.roster();
        Account account = accountIn(roster);
        return roster.isEmpty() || (account != null && account.has(right));
    }

    void require(Right needed) {
        if (!has(needed)) {
            throw refusal(needed);
        }
    }

    private WeftException refusal(Right needed) {
        Account account = accountIn(store.roster());
        if (account == null) {
            return new WeftException(
                    ErrorCode.LOGIN_EXPIRED,
                    loggedInAs == null
                            ? "The database has users now. Log in with a name and a password."
                            : "The login has ended, because its user was dropped or suspended, or has a new password. Log in again.");
        }
        if (account.mustChangePassword()) {
            return new WeftException(
                    ErrorCode.PASSWORD_EXPIRED,
                    "The credentials you provided were valid, but must be changed before you can use this instance. Run ALTER CURRENT USER SET PASSWORD FROM 'current password' TO 'new password'.");
        }
        return new WeftException(
                ErrorCode.FORBIDDEN,
                "%s is not allowed for user '%s' with roles %s. An admin can allow it: GRANT ROLE %s TO `%2$s`."
                        .formatted(
                                needed.activity, account.name(), account.roleNames(), Role.weakestWith(needed).text()));
    }
}
