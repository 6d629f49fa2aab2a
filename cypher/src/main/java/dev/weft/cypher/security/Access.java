package dev.weft.cypher.security;

import dev.weft.api.Client;
import dev.weft.api.Summary;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.importer.source.Sources;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/// What one transaction may do, and what it has done to users. Other threads may ask [#isWithdrawn].
public final class Access {
    private final UserStore store;

    /// Null for the program that opened the database.
    private final @Nullable Login login;

    /// The highest right that the transaction has relied on.
    private volatile @Nullable Right used;

    private boolean writesGraph;
    private @Nullable PendingEdits edits;

    public Access(UserStore store, @Nullable Client client) {
        this.store = store;
        login =
                switch (client) {
                    case null -> null;
                    case Login own when own.store().equals(store) -> own;
                    default -> throw new IllegalArgumentException("The client has not logged in to this database.");
                };
    }

    public boolean has(Right right) {
        return login == null || login.has(right);
    }

    /// Fails unless the client has the right now.
    public void require(Right needed) {
        writesGraph |= needed == Right.WRITE || needed == Right.SCHEMA;
        requireOneKindOfChange();
        if (login != null) {
            login.require(needed);
            Right before = used;
            if (before == null || needed.compareTo(before) > 0) {
                used = needed;
            }
        }
    }

    /// What the client may read of the server's files and URLs: nothing, unless it may write.
    public Sources guard(Sources sources) {
        Login client = login;
        return client == null || client.has(Right.WRITE)
                ? sources
                : sources.guardedBy(() -> client.require(Right.WRITE));
    }

    /// Whether the client has lost a right that the transaction relies on.
    public boolean isWithdrawn() {
        Right relied = used;
        return relied != null && !has(relied);
    }

    /// Whether this client may see and stop the other's transaction.
    public boolean oversees(Access other) {
        return has(Right.ADMINISTER) || (login != null && other.login != null && login.isSameUserAs(other.login));
    }

    /// Takes effect at [#commit].
    public Summary edit(UserEdit edit, List<@Nullable Object> arguments) {
        if (edits == null) {
            edits = new PendingEdits(store, login);
        }
        require(edit.right());
        return edits.add(edit, arguments);
    }

    /// Comes before the graph's commit, and fails if the transaction may no longer do what it has done.
    public void commit() {
        PendingEdits pending = edits;
        if (pending != null) {
            store.update(
                    latest -> {
                        requireStill();
                        used = null; // The edits may take away the right that they needed.
                        return pending.applyTo(latest);
                    });
        } else if (writesGraph) {
            requireStill();
        }
    }

    /// The row of SHOW CURRENT USER, if anyone is logged in.
    public List<Map<String, Object>> showCurrentUser() {
        Account account = login == null ? null : login.accountIn(roster());
        return account == null ? List.of() : List.of(account.row());
    }

    public List<Map<String, Object>> showUsers() {
        require(Right.ADMINISTER);
        return roster().accounts().stream().map(Account::row).toList();
    }

    /// The rows of SHOW ROLES.
    ///
    /// @param populated leaves out the roles that nobody has
    /// @param withUsers gives a row for each member
    public List<Map<String, Object>> showRoles(boolean populated, boolean withUsers) {
        require(Right.ADMINISTER);
        List<Map<String, Object>> rows = new ArrayList<>();
        for (String role : Role.names()) {
            List<Account> members =
                    roster().accounts().stream().filter(account -> account.roleNames().contains(role)).toList();
            if (withUsers && !members.isEmpty()) {
                members.forEach(member -> rows.add(Map.of("role", role, "member", member.name())));
            } else if (!populated || !members.isEmpty()) {
                rows.add(Map.of("role", role));
            }
        }
        return rows;
    }

    private Roster roster() {
        return edits == null ? store.roster() : edits.roster();
    }

    private void requireStill() {
        Right relied = used;
        if (login != null && relied != null) {
            login.require(relied);
        }
    }

    /// Users and the graph are stored apart, so no commit could be atomic over both.
    private void requireOneKindOfChange() {
        if (writesGraph && edits != null) {
            throw new WeftException(
                    ErrorCode.MIXED_TRANSACTION,
                    "A transaction cannot change both users and the graph. Use one for each.");
        }
    }
}
