package dev.weft.cypher.security;

import dev.weft.api.Client;
import dev.weft.api.Users;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.file.PrivateFile;

import org.jspecify.annotations.Nullable;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Set;
import java.util.function.UnaryOperator;

/// The users of one database. Any thread may use it.
public final class UserStore implements Users {
    /// What OWASP recommends for PBKDF2-HMAC-SHA256.
    public static final int ITERATIONS = 600_000;

    private static final String FIRST_USER = "neo4j";

    private final @Nullable PrivateFile file;
    private final int iterations;
    private volatile Roster roster;
    private @Nullable Checks checks;

    /// @param decoy stands in for the password of a name that can't log in
    private record Checks(LoginGuard guard, PasswordHash decoy) {}

    /// @param file null keeps the users in memory only
    /// @param iterations the cost of new hashes
    public UserStore(@Nullable PrivateFile file, int iterations) {
        this.file = file;
        this.iterations = iterations;
        byte[] stored = file == null ? null : file.read();
        roster = stored == null ? Roster.EMPTY : Roster.decode(stored);
    }

    @Override
    public boolean isPasswordRequired() {
        return !roster.isEmpty();
    }

    @Override
    public synchronized boolean setFirstPassword(String password) {
        if (isPasswordRequired()) {
            return false;
        }
        var first = new Account(FIRST_USER, hash(password), Set.of(Role.ADMIN), false, false);
        update(empty -> empty.replace(FIRST_USER, first));
        return true;
    }

    @Override
    public Client logIn(@Nullable String name, @Nullable String password, InetSocketAddress from, String connectionId) {
        if (!isPasswordRequired()) {
            return new Login(this, null, from, connectionId);
        }
        if (name == null || password == null) {
            throw new WeftException(ErrorCode.UNAUTHORIZED, "The server needs a user's name and password.");
        }
        Account found = roster.named(name);
        Account account = found == null || found.suspended() ? null : found;
        if (!verify(from.getAddress(), name, password, account) || account == null) {
            throw new WeftException(
                    ErrorCode.UNAUTHORIZED, "The client is unauthorized due to authentication failure.");
        }
        return new Login(this, account, from, connectionId);
    }

    Roster roster() {
        return roster;
    }

    /// One change at a time, each on the result of the last.
    synchronized void update(UnaryOperator<Roster> change) {
        Roster changed = change.apply(roster);
        if (file != null && !changed.equals(roster)) {
            file.write(changed.encode());
        }
        roster = changed;
    }

    PasswordHash hash(String password) {
        return PasswordHash.of(password, iterations);
    }

    /// Without an account it takes as long, and counts the same, as a wrong password.
    boolean verify(InetAddress from, String name, String password, @Nullable Account account) {
        Checks made = checks();
        return made.guard().verify(from, name, password, account == null ? made.decoy() : account.password());
    }

    /// Made at the first login, so that a start without users loads no cryptography.
    private synchronized Checks checks() {
        if (checks == null) {
            checks = new Checks(new LoginGuard(System::nanoTime), PasswordHash.decoy(iterations));
        }
        return checks;
    }
}
