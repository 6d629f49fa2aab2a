package dev.weft.api;

import org.jspecify.annotations.Nullable;

import java.net.InetSocketAddress;

/// Who may use a database from the network. Cypher's commands, such as `CREATE USER`, manage them. The program that
/// opened the database needs no login, and may do everything.
public interface Users {
    /// Whether there are any users. Once true, it stays so.
    boolean isPasswordRequired();

    /// Makes the administrator `neo4j`, unless there are users already, and says whether it did.
    boolean setFirstPassword(String password);

    /// Where no password is required, any credentials will do. Otherwise wrong ones fail with `UNAUTHORIZED`, or after
    /// several from one address with `TOO_MANY_LOGINS`. It may wait for a slow hash, so no event loop may call it. A
    /// password that was right before costs a microsecond.
    ///
    /// @param name null, like `password`, if the client gave none
    Client logIn(@Nullable String name, @Nullable String password, InetSocketAddress from, String connectionId);

    /// What every server asks before it listens.
    ///
    /// @throws IllegalArgumentException if other machines could reach the address, and would need no password
    default void requireSafeToListenOn(InetSocketAddress address) {
        if (!isPasswordRequired() && (address.isUnresolved() || !address.getAddress().isLoopbackAddress())) {
            throw new IllegalArgumentException(
                    address.getHostString()
                            + " is not a loopback address, so Weft needs a password to listen on it. Set one for the"
                            + " user neo4j with WEFT_PASSWORD or --password-file, or use 127.0.0.1.");
        }
    }
}
